/** Reads the cells of one column, and keeps what is needed to tell whether they were read right. */
import { ambiguous, detached, quoted } from './lines.ts';
import {
  LOCAL_DATE,
  plainNumber,
  readCell,
  TIME_OF_DAY,
  ZONED_DATE,
  type DecimalMark,
  type Reading,
} from './numbers.ts';

interface Cell {
  line: number;
  text: string;
}

/** What the columns of one file share. */
export interface Shared {
  /** The first date in the file, from which all its dates are counted [s since 1970]. */
  origin?: number;
  /** The decimal marks of the cells that can be read in only one way. */
  marks: Set<DecimalMark>;
  labelCount: number;
}

/** The texts of a column are kept, to name shots or channels, only while they are few and short. */
const MAX_LABELS = 1000;
const MAX_LABELS_PER_FILE = 4096;
const MAX_LABEL_LENGTH = 100;

const cellAt = (line: number, text: string): Cell => ({ line, text: detached(text.slice(0, 50)) });

export class Column {
  numberCount = 0;
  wordCount = 0;
  /** The notation of the first number. That of a plain one is empty. */
  notation: string | undefined;
  firstWord: Cell | undefined;
  /** The code that is stored for each text. It is undefined once there are too many. */
  labels: Map<string, number> | undefined = new Map();
  readonly #shared: Shared;
  readonly #marks = new Set<DecimalMark>();
  readonly #doubtful = new Map<DecimalMark, Cell>();
  #onlyMark: DecimalMark | undefined;
  #hasInteger = false;
  #otherNotation: Cell | undefined;
  #otherMark: Cell | undefined;
  #lastTimeOfDay = 0;
  #passesMidnight = false;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  /** Returns the value to store. */
  add(text: string, line: number): number {
    const value = this.notation === '' ? this.#likeEarlier(text) : NaN;
    if (!Number.isNaN(value)) {
      this.numberCount++;
      return value;
    }
    const reading = readCell(text);
    if (!reading) return this.#addWord(text, line);
    return Number.isNaN(reading.value) ? NaN : this.#addNumber(reading, text, line);
  }

  /** Reads quickly a number that tells nothing new about the column, and returns NaN for any other. */
  #likeEarlier(text: string): number {
    if (this.#onlyMark === '.') return plainNumber(text);
    if (text.includes('.')) return NaN;
    if (this.#onlyMark === ',') return plainNumber(text.replace(',', '.'));
    return this.#hasInteger ? plainNumber(text) : NaN;
  }

  #addWord(text: string, line: number): number {
    this.wordCount++;
    this.firstWord ??= cellAt(line, text);
    const { labels } = this;
    if (!labels || labels.has(text)) return labels?.get(text) ?? NaN;
    const isFull = labels.size >= MAX_LABELS || this.#shared.labelCount >= MAX_LABELS_PER_FILE;
    if (isFull || text.length > MAX_LABEL_LENGTH) {
      this.#shared.labelCount -= labels.size;
      this.labels = undefined;
      return NaN;
    }
    this.#shared.labelCount++;
    return labels.set(detached(text), labels.size).size - 1;
  }

  #addNumber(reading: Reading, text: string, line: number): number {
    const { value, fraction = 0, notation = '', mark, isDoubtful } = reading;
    this.numberCount++;
    this.notation ??= detached(notation);
    if (notation !== this.notation) this.#otherNotation ??= cellAt(line, text);
    if (!mark) this.#hasInteger = true;
    else if (!isDoubtful) this.#marks.add(mark);
    else if (!this.#doubtful.has(mark)) this.#doubtful.set(mark, cellAt(line, text));
    if (this.#marks.size > 1) this.#otherMark ??= cellAt(line, text);
    if (mark && !isDoubtful) this.#onlyMark = this.#marks.size === 1 ? mark : undefined;

    if (notation === TIME_OF_DAY) {
      this.#passesMidnight ||= value < this.#lastTimeOfDay - 12 * 3600;
      this.#lastTimeOfDay = value;
    }
    if (notation !== ZONED_DATE && notation !== LOCAL_DATE) return value;
    this.#shared.origin ??= value;
    return value - this.#shared.origin + fraction;
  }

  get isText(): boolean {
    return this.wordCount > this.numberCount || this.#passesMidnight;
  }

  /** Adds this column's decimal marks to those of its file. */
  shareMarks(): void {
    for (const mark of this.isText ? [] : this.#marks) this.#shared.marks.add(mark);
  }

  /** Throws if any of the column's numbers may have been misread. All marks must be shared first. */
  check(name: string, usesSemicolons: boolean): void {
    if (this.isText) return;
    const fault = ({ line, text }: Cell, problem: string) =>
      ambiguous(line, `has ${quoted(text)} in the column ${quoted(name)}, ${problem}`);
    if (this.firstWord) {
      throw fault(this.firstWord, 'among numbers. Correct the cell, or leave it empty.');
    }
    if (this.#otherNotation) {
      throw fault(
        this.#otherNotation,
        'in another unit or notation than the cells above it. Write them all alike.',
      );
    }
    if (this.#otherMark) {
      throw fault(
        this.#otherMark,
        'with another decimal mark than the cells above it. Write them all alike.',
      );
    }
    const sure = this.#marks.size > 0 ? this.#marks : this.#shared.marks;
    for (const [mark, cell] of this.#doubtful) {
      // Where nothing settles it, a point is decimal, except in 900; 1.000; 1.100.
      const isUsual = mark === '.' && !(usesSemicolons && this.#hasInteger);
      if (sure.size === 0 ? isUsual : sure.size === 1 && sure.has(mark)) continue;
      throw fault(
        cell,
        `where the ${mark === '.' ? 'point' : 'comma'} may mark either decimals or thousands. Save the table with one decimal mark and no thousands separators.`,
      );
    }
  }
}
