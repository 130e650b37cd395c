/** Splits a file of GACODE into its sections, each of which is a heading that starts with `#`, and numbers. */
import { checkSectionCount } from '../efit/limits.ts';
import { NumberReader } from '../efit/numberReader.ts';
import { columnsOf, type Slice } from '../efit/slice.ts';
import { DataError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';

/** What either form of the file holds. The profiles of ion 1 are named `ni_1`, `ti_1` and so on. */
export interface Profiles {
  slice: Slice;
  ions: { name: string; isFast: boolean }[];
}

const MAX_SECTION_VALUES = 1_000_000;

export const incomplete = (part: string): DataError =>
  new DataError(
    'incomplete_file',
    `The file lacks some values of ${part}. Copy or write it again.`,
  );

/** Reads the numbers from a position up to the next heading. */
export function numbersAt(text: string, position: number, part: string): Float64Array {
  reportProgress();
  const reader = new NumberReader(text, position);
  const numbers: number[] = [];
  for (let value = reader.next(); value !== undefined; value = reader.next()) {
    if (numbers.push(value) > MAX_SECTION_VALUES) {
      throw new DataError('too_large', `${part} has more than a million values, the limit.`);
    }
  }
  if (!reader.match(/#|$/y)) throw reader.fault(`the values of ${part}`);
  return Float64Array.from(numbers);
}

/** Returns the columns of a section whose rows start with their number, without that column. */
export function numberedColumns(values: Float64Array, rows: number, part: string): Float64Array[] {
  const width = values.length / rows;
  if (!Number.isInteger(width) || width < 2) throw incomplete(part);
  checkSectionCount(width);
  const [numbers, ...columns] = columnsOf(values, width);
  if (numbers.some((number, row) => number !== numbers[0] + row)) throw incomplete(part);
  return columns;
}
