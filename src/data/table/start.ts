/** Tells from the start of a file whether it is a table, how it is split, and where its rows begin. */
import type { LocalFile } from '../containers/localFile.ts';
import { headOf } from '../containers/text.ts';
import { attempt, DataError } from '../errors.ts';
import { DELIMITERS, splitterFor, usedWidth, type Delimiter } from './cells.ts';
import { headerIn, type Header, type RowShape } from './header.ts';
import { isUnitRow } from './headings.ts';
import { MAX_HEADING_LINES, MAX_LINE_BYTES } from './limits.ts';
import { ambiguous, isComment, linesOf, type Line } from './lines.ts';
import { kindOfCell, type CellKind } from './numbers.ts';

export interface TableStart {
  shape: RowShape;
  /** The number of the line that holds the first row. */
  firstLine: number;
  /** An error says why the lines above the rows do not fit them. */
  header: Header | DataError | undefined;
}

interface Row {
  line: Line;
  cells: string[];
  kinds: CellKind[];
  /** The row has numbers, and they came apart cleanly. */
  isData: boolean;
}

/** The sample holds a header and two rows of the greatest length. */
const SAMPLE_BYTES = 3 * MAX_LINE_BYTES;
/** The sample ends after this many lines that begin like a number, or after this much text. */
const MAX_SAMPLE_ROWS = 200;
const MAX_SAMPLE_CHARACTERS = 2 ** 16;
/** This many rows that are alike begin a table. Fewer may be notes above it. */
const MIN_RUN_LENGTH = 3;
/** A file with more sentences than this, and than it has rows, is a document. */
const MAX_SENTENCES = 10;
const SENTENCE = /(?: \p{L}+,?){6}/u;
/** Excel reads this line as the delimiter. The rows themselves show it too. */
const DELIMITER_LINE = /^"?sep=."?[\s,;]*$/i;

const count = ({ kinds }: Row, kind: CellKind): number =>
  kinds.filter((own) => own === kind).length;

function sampleOf(file: LocalFile): Line[] {
  const head = headOf(file, SAMPLE_BYTES);
  const end = Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r'));
  const lines: Line[] = [];
  let rows = 0;
  let characters = 0;
  for (const line of linesOf([file.size > SAMPLE_BYTES && end > 0 ? head.slice(0, end) : head])) {
    if (!DELIMITER_LINE.test(line.text)) lines.push(line);
    if (/^[\s"+−-]*\d/.test(line.text)) rows++;
    if (!isComment(line)) characters += line.text.length;
    const isEnough =
      rows > MAX_SAMPLE_ROWS || (characters > MAX_SAMPLE_CHARACTERS && lines.length > 8);
    if (isEnough || lines.length > MAX_HEADING_LINES + MIN_RUN_LENGTH) break;
  }
  return lines;
}

/** Numbers that another delimiter separates stay together in one cell. */
function holdsSeveralNumbers(cell: string): boolean {
  return [/[\s;|]+/, /[\s;|,]+/].some((delimiter) => {
    const parts = cell.split(delimiter, 4);
    return parts.length > 1 && parts.every((part) => kindOfCell(part) !== 'word');
  });
}

function rowsOf(lines: Line[], delimiter: Delimiter): Row[] {
  const split = splitterFor(delimiter);
  return lines
    .filter((line) => !isComment(line))
    .map((line) => {
      const cells = split(line.text);
      const kinds = cells.map(kindOfCell);
      const row = { line, cells, kinds, isData: false };
      const numbers = count(row, 'number');
      // A sentence has numbers among its words too.
      const isSplit = delimiter === ' ' ? numbers >= count(row, 'word') : cells.length > 1;
      const isClean = cells.every((cell, i) => kinds[i] !== 'word' || !holdsSeveralNumbers(cell));
      return { ...row, isData: numbers > 0 && isSplit && isClean && !isUnitRow(cells) };
    });
}

const areAlike = (a: Row, b: Row): boolean =>
  a.kinds.length === b.kinds.length &&
  a.kinds.every((kind, i) => kind === b.kinds[i] || kind === 'gap' || b.kinds[i] === 'gap');

function runsIn(rows: Row[]): Row[][] {
  const runs: Row[][] = [];
  rows.forEach((row, i) => {
    if (!row.isData) return;
    if (rows[i - 1]?.isData && areAlike(rows[i - 1], row)) runs.at(-1)!.push(row);
    else runs.push([row]);
  });
  return runs;
}

const longestOf = (runs: Row[][]): number => Math.max(0, ...runs.map(({ length }) => length));

/** Returns the first rows of the table. Notes such as `Shot,4101` form a table only if nothing else does. */
function firstRun(runs: Row[][]): Row[] {
  const isNote = ([{ kinds, cells }]: Row[]): boolean =>
    kinds[0] === 'word' && usedWidth(cells) <= 3;
  const others = runs.filter((run) => !isNote(run));
  const candidates = others.length > 0 ? others : runs;
  const enough = Math.min(MIN_RUN_LENGTH, longestOf(candidates));
  return candidates.find(({ length }) => length >= enough)!;
}

function shapeOf(run: Row[], delimiter: Delimiter): RowShape {
  const [first] = run;
  const start = Number(first.cells[0] || NaN);
  return {
    delimiter,
    width: first.cells.length,
    used: Math.max(...run.map(({ cells }) => usedWidth(cells))),
    hasIndex: start <= 1 && run.every(({ cells }, i) => cells[0] === String(start + i)),
    isQuoted: first.line.text.startsWith('"') && !first.line.text.endsWith('"'),
  };
}

/** Moves the start up over rows that are faulty, so that they are reported and not taken for titles. */
function firstRow(rows: Row[], run: Row[]): Row {
  const [model] = run;
  const isNames = (row: Row | undefined): boolean =>
    row !== undefined &&
    row.cells.length === model.cells.length &&
    count(row, 'number') === 0 &&
    count(row, 'word') > 1;
  const isFaultyRow = (at: number): boolean => {
    const row = rows[at];
    if (isUnitRow(row.cells)) return false;
    if (count(row, 'word') === 0) {
      // A line of counts may stand above a table, and so may a title.
      const isCounts =
        row.cells.length !== model.cells.length && row.cells.every((cell) => /^\d+$/.test(cell));
      return !isCounts || rows.slice(0, at).some(isNames);
    }
    if (count(row, 'number') === 0) return false;
    const first = model.kinds.indexOf('number');
    return (
      (row.kinds[first] === 'number' &&
        row.kinds[0] === model.kinds[0] &&
        row.cells.length === model.cells.length) ||
      (isNames(rows[at - 1]) && row.cells.length === model.cells.length)
    );
  };
  let at = rows.indexOf(model);
  while (at > 0 && isFaultyRow(at - 1)) at--;
  return rows[at];
}

const isNamed = ({ header }: TableStart): boolean =>
  header !== undefined && !(header instanceof DataError);

function startWith(
  lines: Line[],
  delimiter: Delimiter,
  rows: Row[],
  runs: Row[][],
): TableStart | undefined {
  const run = firstRun(runs);
  const shape = shapeOf(run, delimiter);
  const first = firstRow(rows, run);
  const above = lines.slice(0, lines.indexOf(first.line));
  const header = attempt(() => headerIn(above, shape));
  const start = { shape, firstLine: first.line.number, header };
  const below = rows.slice(rows.indexOf(first));
  const dataCount = below.filter(({ isData }) => isData).length;
  // A few numbers within prose or code are no table.
  const sentences = rows.filter(
    ({ line, isData }) => !isData && SENTENCE.test(line.text.slice(0, 500)),
  );
  const isProse = sentences.length > Math.max(MAX_SENTENCES, dataCount);
  if (isProse || (run.length < MIN_RUN_LENGTH && 2 * dataCount < below.length)) return undefined;
  const isOneRow = isNamed(start) && shape.used > 1 && 2 * count(run[0], 'number') > shape.used;
  return dataCount > 1 || isOneRow ? start : undefined;
}

/** Returns undefined if the file does not begin like a table. */
export function findStart(file: LocalFile): TableStart | undefined {
  const lines = sampleOf(file);
  const options = DELIMITERS.map((delimiter) => {
    const rows = rowsOf(lines, delimiter);
    return { delimiter, rows, runs: runsIn(rows) };
  });
  const longest = Math.max(1, ...options.map(({ runs }) => longestOf(runs)));
  const starts = options
    .filter(({ runs }) => longestOf(runs) === longest)
    .flatMap(({ delimiter, rows, runs }) => startWith(lines, delimiter, rows, runs) ?? []);
  const start = starts.find(isNamed) ?? starts[0];
  if (starts.length < 2 || start.shape.width > 1) return start;
  const problem =
    'may hold either two columns or one with decimal commas. Name each column in a header.';
  return { ...start, header: starts[0].header ?? ambiguous(start.firstLine, problem) };
}
