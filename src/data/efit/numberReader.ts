/** Reads numbers from text as Fortran writes them, where one number can touch the next. */
import { DataError } from '../errors.ts';

const code = (character: string): number => character.charCodeAt(0);
const SPACE = code(' ');
const COMMA = code(',');
const PLUS = code('+');
const MINUS = code('-');
const POINT = code('.');
const ZERO = code('0');
const EXPONENT_LETTERS = Array.from('EeDd', code);

/** A whole number times or over one of these rounds correctly, since float64 holds both exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A value that overflows its field is written as asterisks. */
const NOT_FINITE = /[+-]?(?:nan(?:\(\w*\))?|inf(?:inity)?)(?![a-z])|\*{4,}/iy;
/** An exponent of three digits takes the place of the letter, as in `0.123456789-100`. */
const BARE_EXPONENT = /[+-]\d{3}(?![\d.ed])/iy;
const REST_OF_LINE = /([^\r\n]*)(?:\r{0,2}\n|\r|$)/y;

/** After this many numbers with an exponent, a last one without it has been cut short. */
const MIN_SCIENTIFIC_RUN = 2;

const isDigit = (character: number): boolean => character >= ZERO && character <= ZERO + 9;

export class NumberReader {
  readonly #text: string;
  #position: number;
  /** The width of the widest field so far tells how many values a run of asterisks stands for. */
  #fieldWidth = 0;
  #scientificRun = 0;

  constructor(text: string, position = 0) {
    this.#text = text;
    this.#position = position;
  }

  get position(): number {
    return this.#position;
  }

  /** Returns the next number, or undefined where the text ends or something else follows. */
  next(): number | undefined {
    const before = this.#position;
    this.skipSpace();
    const start = this.#position;
    const value = this.#finite();
    if (value === undefined) return this.#notFinite();
    this.#fieldWidth = Math.max(this.#fieldWidth, this.#position - Math.max(before, start - 1));
    return value;
  }

  /** Reads `count` numbers, or throws an error that names the `part` of the file that they are. */
  take(count: number, part: string): Float64Array {
    // A count is only the file's word, and each number needs at least one character.
    const values = new Float64Array(Math.min(count, this.#text.length - this.#position));
    for (let i = 0; i < count; i++) {
      const value = this.next();
      if (value === undefined) throw this.fault(part);
      values[i] = value;
    }
    return values;
  }

  /** Moves past blanks, commas and the ends of lines. */
  skipSpace(): void {
    let at = this.#position;
    while (this.#text.charCodeAt(at) <= SPACE || this.#text.charCodeAt(at) === COMMA) at++;
    this.#position = at;
  }

  /** Returns the rest of the current line, and moves to the next. */
  line(): string {
    const line = this.#matchAt(REST_OF_LINE, this.#position)!;
    this.#position += line[0].length;
    return line[1];
  }

  /** Moves past the text that a sticky pattern matches here, if it does. */
  match(pattern: RegExp): RegExpExecArray | null {
    const found = this.#matchAt(pattern, this.#position);
    this.#position += found?.[0].length ?? 0;
    return found;
  }

  /** Says why `part` of the file cannot be read from here. */
  fault(part: string): DataError {
    const rest = this.#text.slice(this.#position);
    if (/^[\w.+-]*[\s\0]*$/.test(rest)) {
      return new DataError(
        'incomplete_file',
        `The file is cut short: it ends within ${part}. Copy or write it again.`,
      );
    }
    const lines = new NumberReader(this.#text);
    let line = 0;
    for (; lines.position <= this.#position; line++) lines.line();
    const found = /^[^\r\n]{0,20}/.exec(rest)![0].trim();
    return new DataError(
      'damaged_file',
      `The file is damaged: line ${line} has "${found}" in place of ${part}.`,
    );
  }

  #matchAt(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#text);
  }

  #notFinite(): number | undefined {
    const word = this.#matchAt(NOT_FINITE, this.#position)?.[0];
    if (!word) return undefined;
    const fields = word[0] === '*' ? Math.round(word.length / Math.max(this.#fieldWidth, 12)) : 1;
    this.#position += Math.ceil(word.length / Math.max(fields, 1));
    return NaN;
  }

  /** A map has up to millions of numbers, so their digits are summed without making strings. */
  #finite(): number | undefined {
    const text = this.#text;
    const sign = text.charCodeAt(this.#position);
    const first = this.#position + Number(sign === MINUS || sign === PLUS);
    let at = first;
    let digits = 0;
    let point = -1;
    for (; ; at++) {
      const character = text.charCodeAt(at);
      if (isDigit(character)) digits = digits * 10 + (character - ZERO);
      else if (character === POINT && point < 0) point = at;
      else break;
    }
    if (at - first === Number(point >= 0)) return undefined;
    const mantissaEnd = at;

    const hasLetter = EXPONENT_LETTERS.includes(text.charCodeAt(at));
    const hasExponent = hasLetter || (point >= 0 && this.#matchAt(BARE_EXPONENT, at) !== null);
    let exponent = 0;
    let exponentDigits = 0;
    if (hasExponent) {
      const exponentSign = text.charCodeAt(hasLetter ? ++at : at);
      if (exponentSign === MINUS || exponentSign === PLUS) at++;
      for (; isDigit(text.charCodeAt(at)); at++, exponentDigits++) {
        // In `1.5E+002.5E+00`, the digit before the point belongs to the next number.
        if (exponentDigits >= 2 && point > first && text.charCodeAt(at + 1) === POINT) break;
        exponent = exponent * 10 + (text.charCodeAt(at) - ZERO);
      }
      if (exponentDigits === 0) return undefined;
      if (exponentSign === MINUS) exponent = -exponent;
    } else if (text.charCodeAt(at) === POINT) {
      // Nothing tells where `1.251.5` divides.
      return undefined;
    }
    const isScientific = exponentDigits >= 2;
    if (!isScientific && at === text.length && this.#scientificRun >= MIN_SCIENTIFIC_RUN) {
      return undefined;
    }
    // Whole numbers, such as those of rows, do not end the run.
    if (isScientific) this.#scientificRun++;
    else if (point >= 0) this.#scientificRun = 0;
    this.#position = at;

    const power = exponent - (point < 0 ? 0 : mantissaEnd - point - 1);
    const scale = POWERS_OF_TEN[Math.abs(power)];
    let size = power < 0 ? digits / scale : digits * scale;
    if (scale === undefined || digits > Number.MAX_SAFE_INTEGER) {
      size = Number(`${text.slice(first, mantissaEnd)}e${exponent}`);
    }
    if (!Number.isFinite(size)) return NaN;
    return sign === MINUS && size > 0 ? -size : size;
  }
}
