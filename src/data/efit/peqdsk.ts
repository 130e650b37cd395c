/** Reads a P-file, which holds kinetic profiles against ψ_N, each in a section with its own grid. */
import { DataError } from '../errors.ts';
import { checkSectionCount } from './limits.ts';
import { NumberReader } from './numberReader.ts';
import { areEqual, columnsOf, emptySlice, type Slice } from './slice.ts';

/** A profile is headed by `201 psinorm te(KeV) dte/dpsiN`. */
const PROFILE = /(\d+)[ \t]+psinorm[ \t]+([a-z]\w*)[ \t]*(?:\(([^\r\n]{0,40})\)(?=\s))?.*/iy;
/** The ions are headed by `3 N Z A of ION SPECIES`. */
const SPECIES = /(\d+)[ \t]+N[ \t]+Z[ \t]+A\b.*/iy;
const COMMENTS = /(?:\s*[#!].*){0,1000}\s*/y;

/** Tells from the start of a text whether it is a P-file. */
export function isPeqdsk(head: string): boolean {
  const reader = new NumberReader(head);
  reader.match(COMMENTS);
  return (reader.match(PROFILE) ?? reader.match(SPECIES)) !== null;
}

/** Returns the columns of a section. Some writers leave out the last, which is the derivative. */
function readRows(text: string, reader: NumberReader, rows: number, part: string): Float64Array[] {
  reader.skipSpace();
  const firstRow = new NumberReader(new NumberReader(text, reader.position).line());
  const width = [0, 1, 2].filter(() => firstRow.next() !== undefined).length === 2 ? 2 : 3;
  const values = reader.take(rows * width, part);
  // A missing value would move all later ones, and take the count of the next heading for the last.
  if (!reader.match(/[ \t,]*(?=[\r\n]|$)/y)) throw reader.fault(`the last row of ${part}`);
  return columnsOf(values, width);
}

/** The file has no time and no shot. Only its name gives them. */
export function readPeqdsk(text: string): Slice {
  const reader = new NumberReader(text);
  const slice = emptySlice();
  const { values, units } = slice;
  for (let count = 1; reader.match(COMMENTS) && reader.position < text.length; count++) {
    checkSectionCount(count);
    const species = reader.match(SPECIES);
    if (species) {
      const columns = readRows(text, reader, Number(species[1]), 'the ion species');
      columns.forEach((column, i) => (values[`ion_${'NZA'[i]}`] = column));
      continue;
    }
    const heading = reader.match(PROFILE);
    if (!heading) throw reader.fault('a heading such as "201 psinorm te(keV) dte/dpsiN"');
    const name = heading[2].toLowerCase();
    const [grid, profile, slope] = readRows(
      text,
      reader,
      Number(heading[1]),
      `the profile ${name}`,
    );
    if (name in values && !areEqual(values[name] as Float64Array, profile)) {
      throw new DataError('ambiguous_file', `The file has two profiles of ${name}. Remove one.`);
    }
    values[name] = profile;
    values[`psinorm_${name}`] = grid;
    units[`psinorm_${name}`] = '1';
    if (slope) values[`d${name}_dpsiN`] = slope;
    if (heading[3]?.trim()) units[name] = Buffer.from(heading[3].trim()).toString();
  }
  return slice;
}
