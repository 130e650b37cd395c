/** Reads a text file a line at a time, holding only a small piece of it. */
import type { LocalFile } from '../containers/localFile.ts';
import { decodeText } from '../containers/text.ts';
import { DataError } from '../errors.ts';
import { reportProgress, stopIfUnwanted } from '../supervision.ts';
import { MAX_LINE_BYTES, pastLimit } from './limits.ts';

export interface Line {
  /** The line's place in the file, counted from 1. */
  number: number;
  text: string;
}

const LINE_END = /\r\n?|\n/;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** A quoted cell may go on over this many lines. */
const MAX_LINES_PER_ROW = 50;

/** A spreadsheet's errors, such as `#N/A`, begin like a comment but are cells. */
const COMMENT_MARK = /^\s*(?:#(?![A-Z/0]{3,5}[!?]|N\/A)[#!]*|%+|!+|\/\/+|```)/;
/** Blank lines, rules and rows of bare delimiters say nothing. */
const BLANK = /^(?:[\s,;|:=_*~+-]|"")*$/;

export const isComment = ({ text }: Line): boolean => COMMENT_MARK.test(text);
export const uncommented = ({ text }: Line): string => text.replace(COMMENT_MARK, '');
export const isBlank = (text: string): boolean => BLANK.test(text);

export const hasOpenQuote = (text: string): boolean =>
  text.includes('"') && text.split('"').length % 2 === 0 && /(^|[,;|\t]) *"/.test(text);

/** A copy does not keep the large piece of the file in memory that the text was cut from. */
export const detached = (text: string): string => Buffer.from(text).toString();

export const quoted = (text: string): string =>
  `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;

export const ambiguous = (line: number, problem: string): DataError =>
  new DataError('ambiguous_file', `The table cannot be read safely. Line ${line} ${problem}`);

/** Yields the file in pieces that end with a line. */
export function* piecesOf(file: LocalFile): Iterable<string> {
  for (let position = 0; position < file.size;) {
    stopIfUnwanted();
    reportProgress();
    const bytes = file.read(position, MAX_LINE_BYTES);
    const isLast = position + MAX_LINE_BYTES >= file.size;
    // A carriage return in the last byte may have its line feed in the next piece.
    const end = isLast
      ? bytes.length
      : 1 + Math.max(bytes.lastIndexOf(LINE_FEED), bytes.lastIndexOf(CARRIAGE_RETURN, -2));
    if (end === 0) throw pastLimit(`${MAX_LINE_BYTES / 1024} KiB in one line`);
    yield decodeText(bytes.subarray(0, end));
    position += end;
  }
}

/** Yields the lines that say something. The lines of a quoted cell are joined into one. */
export function* linesOf(pieces: Iterable<string>): Iterable<Line> {
  let number = 0;
  let open: Line[] = [];
  for (const piece of pieces) {
    const texts = piece.split(piece.includes('\r') ? LINE_END : '\n');
    if (texts.at(-1) === '') texts.pop();
    for (const text of texts) {
      const line = { number: ++number, text };
      if (open.length === 0 && (!hasOpenQuote(text) || isComment(line))) {
        if (!isBlank(text)) yield line;
        continue;
      }
      open.push(line);
      if (open.length > 1 && text.split('"').length % 2 === 0) {
        yield { number: open[0].number, text: open.map((part) => part.text).join(' ') };
        open = [];
      } else if (open.length > MAX_LINES_PER_ROW) {
        yield* open.splice(0).filter((part) => !isBlank(part.text));
      }
    }
  }
  yield* open.filter((part) => !isBlank(part.text));
}
