/** Finds the 20 numbers that start a G-EQDSK, and tells such a file from a table of numbers. */
import { sizesIn } from './geqdskTitle.ts';
import { NumberReader } from './numberReader.ts';

export const HEADER_LENGTH = 20;
/** Blank lines or comments may come before the title. */
const MAX_LEADING_LINES = 10;
const MAX_TITLE_LENGTH = 400;

/** The position of the magnetic axis [m], and the flux there and at the boundary. */
export type Levels = Record<'rmaxis' | 'zmaxis' | 'simag' | 'sibry', number>;

/** The header has the levels twice, and five slots that are unused. */
export interface Header extends Record<'rcentr' | 'bcentr' | 'current', number> {
  box: Record<'rdim' | 'zdim' | 'rleft' | 'zmid', number>;
  first: Levels;
  second: Levels;
  unused: number[];
}

export function headerOf(numbers: ArrayLike<number>): Header {
  const [rdim, zdim, rcentr, rleft, zmid, rmaxis, zmaxis, simag, sibry, bcentr, current] =
    Array.from(numbers);
  return {
    box: { rdim, zdim, rleft, zmid },
    rcentr,
    bcentr,
    current,
    first: { rmaxis, zmaxis, simag, sibry },
    second: { rmaxis: numbers[13], zmaxis: numbers[15], simag: numbers[11], sibry: numbers[17] },
    unused: [12, 14, 16, 18, 19].map((slot) => numbers[slot]),
  };
}

function headerAt(text: string, position: number): Header | undefined {
  const reader = new NumberReader(text, position);
  const numbers = Array.from({ length: HEADER_LENGTH }, () => reader.next());
  return numbers.every((number) => number !== undefined) ? headerOf(numbers) : undefined;
}

/** Counts the signs of a header that the first numbers of a table seldom show. */
function countSigns({ box, first, second, unused }: Header): number {
  if (!(box.rdim > 0 && box.zdim > 0)) return 0;
  const isAxisInBox =
    first.rmaxis > box.rleft &&
    first.rmaxis < box.rleft + box.rdim &&
    Math.abs(first.zmaxis - box.zmid) < box.zdim / 2;
  const isAxisRepeated =
    first.rmaxis > 0 && second.rmaxis === first.rmaxis && second.zmaxis === first.zmaxis;
  const areSlotsUnused = unused.every((value) => value === 0 || value === -1);
  return [isAxisInBox, isAxisRepeated, areSlotsUnused].filter(Boolean).length;
}

/** These are the title as EFIT writes it, `(6a8, 3i4)`, and the start of a line of `(5e16.9)`. */
const TITLE_IN_COLUMNS = /^(?=.*[a-z]).{48} {3}\d([ \d]{3}\d){2}\s*$/i;
const NUMBERS_IN_COLUMNS = /^[ +-]\d\.\d{9}[ed][+-]\d\d(?:[ +-]\d\.|$)/i;
/** Other writers keep the three integers and the five numbers of a line, but not the columns. */
const TITLE = /[a-z].*\s\d+\s+\d+\s+\d+\s*$/i;
const FIVE_NUMBERS = /^([ +-]\d\.\d{9}[ed][+-]\d\d){5} *$/i;

/** A header that is damaged or unusual is known by its form, so that it is never read as a table. */
const hasUsualForm = (title: string, next: string, mayBeHeader: boolean): boolean =>
  (TITLE_IN_COLUMNS.test(title) && NUMBERS_IN_COLUMNS.test(next)) ||
  (mayBeHeader && TITLE.test(title) && FIVE_NUMBERS.test(next));

/** Returns the title, and the position of the numbers that follow it. */
export function findStart(text: string): { title: string; position: number } | undefined {
  const lines = new NumberReader(text);
  let title = '';
  for (let count = 0; count <= MAX_LEADING_LINES; count++) {
    const { position } = lines;
    const line = lines.line();
    if (line.trim() === '') continue;
    const header = headerAt(text, position);
    const signs = header ? countSigns(header) : 0;
    const hasSizes = sizesIn(title).length > 0;
    const isHeader = hasSizes
      ? signs >= 2 || hasUsualForm(title, line, !header || signs > 0)
      : signs === 3;
    if (isHeader) return { title, position };
    title = line.slice(-MAX_TITLE_LENGTH);
  }
  return undefined;
}

/** Tells from the start of a text whether it is a G-EQDSK. Its first 4,096 characters suffice. */
export const isGeqdsk = (head: string): boolean => findStart(head) !== undefined;
