/** Reads `input.gacode`, whose sections are headed `# name | unit`. */
import { checkSectionCount } from '../efit/limits.ts';
import { NumberReader } from '../efit/numberReader.ts';
import { emptySlice } from '../efit/slice.ts';
import { DataError } from '../errors.ts';
import { incomplete, numberedColumns, numbersAt, type Profiles } from './sections.ts';

/** A comment has the same form, but no values follow it. */
const HEADING = /^[ \t]*#[ \t]*([a-z]\w*)[ \t]*(?:\|(.{0,80}))?$(?=\s*[^#\s])/gim;
const SCALARS = /^(nexp|nion|shot|time|masse|ze|torfluxa|rcentr|bcentr|current)$/;
const ONE_FOR_EACH_ION = /^(mass|z)$/;
const PROFILE_FOR_EACH_ION = /^(ni|ti|vtor|vpol)$/;

/** People also pass on some of the profiles alone, without the counts that come before them. */
export const isInputGacode = (head: string): boolean =>
  /^#[ \t]*nexp\s+\d+\s+#/m.test(head) ||
  (/^#[ \t]*rho[ \t]*\|.*\s+1\s/m.test(head) && /^#[ \t]*polflux[ \t]*\|/m.test(head));

function sectionsOf(text: string): Map<string, { unit?: string; position: number }> {
  const sections: ReturnType<typeof sectionsOf> = new Map();
  for (const { 0: line, 1: written, 2: unit, index } of text.matchAll(HEADING)) {
    const name = written.toLowerCase();
    if (sections.has(name)) {
      throw new DataError('ambiguous_file', `The file has two sections of ${name}. Remove one.`);
    }
    sections.set(name, { unit: unit?.trim(), position: index + line.length });
    checkSectionCount(sections.size);
  }
  return sections;
}

/** GACODE writes whole milliseconds, and 0 for no time. A fraction comes from a code with other habits. */
const secondsOf = (time: number): number | undefined =>
  Number.isInteger(time) && time !== 0 ? time / 1000 : undefined;

export function readInputGacode(text: string): Profiles {
  const sections = sectionsOf(text);
  function wordsOf(name: string): string[] {
    const reader = new NumberReader(text, sections.get(name)?.position ?? text.length);
    reader.skipSpace();
    return reader.line().slice(0, 1000).match(/\S+/g) ?? [];
  }
  const rho = sections.get('rho');
  if (!rho) throw incomplete('rho');
  const rows = Number(wordsOf('nexp')[0] ?? numbersAt(text, rho.position, 'rho').length / 2);
  const types = wordsOf('type');
  const ions = wordsOf('name').map((name, i) => ({ name, isFast: /fast/i.test(types[i] ?? '') }));

  const slice = emptySlice();
  function add(name: string, value: number | Float64Array, unit?: string): void {
    slice.values[name] = value;
    if (unit) slice.units[name] = unit === '-' ? '1' : unit;
  }
  for (const [name, { unit, position }] of sections) {
    if (name === 'name' || name === 'type') continue;
    const numbers = numbersAt(text, position, name);
    if (SCALARS.test(name) && numbers.length !== 1) {
      throw new DataError('damaged_file', `The file is damaged: ${name} must be one number.`);
    }
    if (name === 'shot') slice.shot = numbers[0] || undefined;
    else if (name === 'time') slice.time = secondsOf(numbers[0]);
    else if (ONE_FOR_EACH_ION.test(name)) add(name, numbers, unit);
    else if (SCALARS.test(name) || (numbers.length === 1 && position < rho.position))
      add(name, numbers[0], unit);
    else {
      const columns = numberedColumns(numbers, rows, name);
      const isPerIon = columns.length > 1 || PROFILE_FOR_EACH_ION.test(name);
      columns.forEach((column, i) => add(isPerIon ? `${name}_${i + 1}` : name, column, unit));
    }
  }
  return { slice, ions };
}
