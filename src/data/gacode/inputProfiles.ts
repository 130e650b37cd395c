/** Reads `input.profiles`, the form before 2019. It has settings, and then blocks of five columns. */
import { checkSectionCount } from '../efit/limits.ts';
import { columnsOf, emptySlice } from '../efit/slice.ts';
import { incomplete, numbersAt, type Profiles } from './sections.ts';

/** A block is headed by names with units, such as `#rho(-)  rmin(m)`, or by `[null]`. */
const HEADING = /^#[ \t]*((?:\w+ ?\(|\[null\]).{0,200})$(?=\s*[\d+.-])/gm;
/** A name that fills its columns loses its closing bracket. */
const COLUMN = /\[null\]|([a-z]\w*) ?\(([^)\s]*)\)?/gi;
const ION = /^#[ \t]+(\w+)[ \t]+[\d.]+[ \t]+[\d.]+[ \t]+\[(therm|fast)\]/gm;

export const isInputProfiles = (head: string): boolean =>
  /^N_EXP[ \t]*=/m.test(head) && /^#[ \t]*rho ?\(/m.test(head);

export function readInputProfiles(text: string): Profiles {
  const setting = (name: string): number =>
    Number(new RegExp(String.raw`^${name}[ \t]*=[ \t]*(\S+)`, 'm').exec(text)?.[1]);
  const slice = emptySlice();
  const { values, units } = slice;
  const current = setting('IP_EXP');
  Object.assign(values, { current, bcentr: setting('BT_EXP'), rbt: setting('RVBV') });
  // Versions differ in the unit of the current, and no tokamak has 1,000 MA or less than 1 kA.
  units.current = Math.abs(current) < 1000 ? 'MA' : 'A';

  Object.assign(units, { bcentr: 'T', rbt: 'T m' });

  const rows = setting('N_EXP');
  let count = 0;
  for (const { 0: line, 1: heading, index } of text.matchAll(HEADING)) {
    const names = [...heading.matchAll(COLUMN)];
    checkSectionCount((count += names.length));
    const part = names[0]?.[1] ?? 'a block';
    const numbers = numbersAt(text, index + line.length, part);
    if (numbers.length !== rows * names.length) throw incomplete(part);
    columnsOf(numbers, names.length).forEach((column, i) => {
      const [, written, unit] = names[i];
      if (!written) return;
      const name = written.toLowerCase().replace('zeff', 'z_eff');
      values[name] = column;
      if (unit) units[name] = unit === '-' ? '1' : unit;
    });
  }
  if (!values.rho) throw incomplete('rho');
  const ions = [...text.slice(0, 2 ** 14).matchAll(ION)];
  return { slice, ions: ions.map(([, name, type]) => ({ name, isFast: type === 'fast' })) };
}
