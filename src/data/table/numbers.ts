/** Reads one cell as people and programs write numbers, gaps and times. */
import { parseUnit } from '../../model/units/parse.ts';

export type DecimalMark = '.' | ',';

export interface Reading {
  /** A gap is NaN. A date counts whole seconds since 1970, and has the rest in `fraction`. */
  value: number;
  fraction?: number;
  /** The unit that is written beside the number, or one of the notations of time below. */
  notation?: string;
  /** The decimal mark that the cell shows. */
  mark?: DecimalMark;
  /** The mark may separate thousands instead, as in `1,234`. */
  isDoubtful?: boolean;
}

export const ZONED_DATE = 'a date with a time zone';
export const LOCAL_DATE = 'a date without a time zone';
export const TIME_OF_DAY = 'a time of day';

const MAX_NUMBER_LENGTH = 400;
const GAP =
  /^(|[+-]?(nan(\(\w*\))?|inf(inity)?|∞|1\.#(inf|ind|qnan)\d*)|nat|n\/?a|n\.a\.|<na>|null|none|missing|[-–—?.]|-+|\*+|#N\/A|#[A-Z/0]{3,5}[!?])$/i;
/** Fortran writes D for the exponent, and drops the letter when the exponent has three digits. */
const DECIMAL =
  /^([+-]?(?:\d+(?:([.,])\d*)?|([.,])\d+))(?:[ed]([+-]?\d+)|(?<=\.\d{3,})([+-]\d{3}))?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const THOUSANDS =
  /^([+-]?[1-9]\d{0,2}([.,'’\u00a0\u2009\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
const DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:[.,](\d+))?)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;
const CLOCK = /^(?:(\d+) days? )?(\d{1,2}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;
const WITH_UNIT = /^(\S*\d)(?:\s*(%)| (\D.{0,20}))$/;

function readNumber(text: string): Reading | undefined {
  const decimal = DECIMAL.exec(text);
  if (decimal) {
    const [, digits, mark = decimal[3], , exponent = decimal[5] ?? '0'] = decimal;
    const value = Number(`${digits.replace(',', '.')}e${exponent}`);
    return { value, mark: mark as DecimalMark, isDoubtful: MAYBE_THOUSANDS.test(text) };
  }
  const [, whole, separator, mark, fraction = '0'] = THOUSANDS.exec(text) ?? [];
  if (!whole) return undefined;
  const value = Number(`${whole.replaceAll(separator, '')}.${fraction}`);
  return { value, mark: (mark ?? { '.': ',', ',': '.' }[separator]) as DecimalMark };
}

function readTime(text: string): Reading | undefined {
  const clock = CLOCK.exec(text);
  if (clock) {
    const [, days = '0', hours, minutes, seconds] = clock;
    const whole = (Number(days) * 24 + Number(hours)) * 60 + Number(minutes);
    return { value: whole * 60 + Number(seconds.replace(',', '.')), notation: TIME_OF_DAY };
  }
  const [, day, minute = '00:00', second = ':00', digits = '0', zone] = DATE.exec(text) ?? [];
  const offset = /\d/.test(zone ?? '')
    ? zone.replace(/^(...):?(..)?$/, '$1:$2').padEnd(6, '0')
    : 'Z';
  const value = day ? Date.parse(`${day}T${minute}${second}${offset}`) / 1000 : NaN;
  if (Number.isNaN(value)) return undefined;
  return { value, fraction: Number(`0.${digits}`), notation: zone ? ZONED_DATE : LOCAL_DATE };
}

/** Replaces the typographic minus and full-width digits. Superscripts stay, so that 10² is not 102. */
const inAscii = (text: string): string =>
  text.replaceAll(/[−–]/g, '-').replaceAll(/[＋-９]/g, (character) => character.normalize('NFKC'));

/** Returns undefined for a cell that is text. */
export function readCell(cell: string): Reading | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  const plain = readNumber(cell);
  if (plain) return plain;
  const text = inAscii(cell);
  if (GAP.test(text)) return { value: NaN };
  if (!/^[\d+.,-]/.test(text)) {
    return /^(true|false)$/i.test(text) ? { value: Number(text.length === 4) } : undefined;
  }
  const reading = readTime(text) ?? readNumber(text);
  if (reading) return reading;
  const [, digits, percent, unit = percent] = WITH_UNIT.exec(text) ?? [];
  const measured = digits && parseUnit(unit) ? readNumber(digits) : undefined;
  return measured && { ...measured, notation: unit };
}

export type CellKind = 'number' | 'word' | 'gap';

export function kindOfCell(cell: string): CellKind {
  const reading = readCell(cell);
  if (!reading) return 'word';
  return Number.isNaN(reading.value) ? 'gap' : 'number';
}

/** Reads the usual notation quickly, and returns NaN for any other. */
export function plainNumber(cell: string): number {
  // `Number` also reads 0x1F, 0b1 and Infinity, all of which have a letter as their second character.
  return cell === '' || cell.charCodeAt(1) > 57 ? NaN : Number(cell);
}
