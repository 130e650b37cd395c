/** Finds the sources whose names mean something. */
import { posix } from 'node:path';
import { conversion } from '../../../model/units/convert.ts';
import { unlessDamaged } from '../../errors.ts';
import { displayName } from '../../graphs/signals.ts';
import { describedAs } from '../../mapping/coordinates.ts';
import { meaningsOf, type Meaning } from '../../mapping/names.ts';
import { isFamily } from '../../mapping/vocabulary.ts';
import { memoised } from '../../memo.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { isGenericName } from '../../sources/statedUnit.ts';
import { withColumns } from '../../sources/tables.ts';

export interface NamedSource extends Meaning {
  path: string;
}

/** The index returns the sources whose names have a given meaning. */
export type NameIndex = (meaning: string) => NamedSource[];

/** In a file of more objects than this, only names are read, and not attributes or tables' fields. */
const MAX_INSPECTED_OBJECTS = 5000;

/** This is added to the rank of a name that comes from an attribute. */
const ATTRIBUTE_PENALTY = 300;

/** Returns the names along a path, without a last one like `data` that only says "the values". */
export function meaningfulParts(path: string): string[] {
  const parts = path.split('/').slice(1);
  return parts.length > 1 && (isGenericName(parts.at(-1) ?? '') || /^\d+$/.test(parts.at(-1) ?? ''))
    ? parts.slice(0, -1)
    : parts;
}

function familyMeanings(
  [grandparent, parent, name]: string[],
  lookUp: typeof meaningsOf,
): Meaning[] {
  const guesses = [
    `${parent} ${name}`,
    name,
    name.replace(/[\s_-]*\d+$/, ''),
    `${grandparent} ${name}`,
  ];
  if (lookUp(name).length === 0) guesses.push(parent);
  return (
    guesses
      .map((guess) => lookUp(guess).filter(({ meaning }) => isFamily(meaning)))
      .find((found) => found.length > 0) ?? []
  );
}

function meaningsOfPath(path: string, lookUp: typeof meaningsOf): Meaning[] {
  const last = ['', '', ...meaningfulParts(path)].slice(-3);
  const [grandparent, parent, name] = last;
  // `boundary/r` is not the R of a grid, and `ions/density` is not the electrons'.
  const isQualified = (found: Meaning[]): boolean => found.some(({ rank }) => rank < 100);
  const qualified = [`${grandparent} ${parent} ${name}`, `${parent} ${name}`]
    .map(lookUp)
    .find(isQualified);
  const own = (qualified ?? lookUp(name)).filter(({ meaning }) => !isFamily(meaning));
  return [...own, ...familyMeanings(last, lookUp)];
}

/** Each pair of quantities is easily confused, and a description with these words settles it. */
const CONFUSABLE: [named: string, words: RegExp, described: string][] = [
  ['BETA_T', /^(?!.*toroidal).*poloidal/is, 'BETA_P'],
  ['BETA_P', /^(?!.*poloidal).*toroidal/is, 'BETA_T'],
  ['NE_AVG', /\bvol(ume)?\b/i, 'NE_VOLUME'],
  ['NE_AVG', /\b(line|chord)\b/i, 'NE_AVG'],
  ['VLOOP', /resistive/i, 'V_RESISTIVE'],
];

function asDescribed(found: Meaning, descriptions: () => string[]): Meaning {
  const settled = CONFUSABLE.find(
    ([named, words]) =>
      named === found.meaning &&
      words.test(descriptions().join(' ').slice(0, 1000).replaceAll('_', ' ')),
  );
  return settled ? { ...found, meaning: settled[2], weakness: undefined } : found;
}

/** Numbered groups that all hold the same thing are one source, stacked along a new axis. */
function stackNumbered(entries: NamedSource[]): NamedSource[] {
  const patternOf = ({ path }: NamedSource): string =>
    path.replace(/^(.*\D)\d+(?=\/)|^(.*\/)\d+$/, '$1$2*');
  const sizes = new Map<string, number>();
  for (const entry of entries) sizes.set(patternOf(entry), (sizes.get(patternOf(entry)) ?? 0) + 1);
  const stacked = entries.map((entry) =>
    (sizes.get(patternOf(entry)) ?? 0) > 1 ? { ...entry, path: patternOf(entry) } : entry,
  );
  return [...new Map(stacked.map((entry) => [entry.path, entry])).values()];
}

/** Several links to one dataset are one source. */
function distinct(file: OpenFile, entries: NamedSource[]): NamedSource[] {
  const byIdentity = new Map<string, NamedSource>();
  for (const entry of entries.toSorted((a, b) => a.rank - b.rank)) {
    const isDataset = file.container.entry(entry.path)?.kind === 'dataset';
    const identity = isDataset ? file.container.identity(entry.path) : entry.path;
    if (!byIdentity.has(identity)) byIdentity.set(identity, entry);
  }
  return [...byIdentity.values()];
}

/** A capital T is a temperature if its unit says so, or if its group has another time. */
function withoutTemperatures(file: OpenFile, times: NamedSource[]): NamedSource[] {
  const isCapital = ({ path }: NamedSource): boolean => displayName(path) === 'T';
  const timed = new Set(
    times.filter((time) => !isCapital(time)).map(({ path }) => posix.dirname(path)),
  );
  return times.filter((time) => {
    if (!isCapital(time)) return true;
    const [unit] = unlessDamaged(() => [file.usable(time.path)?.unit()?.text]);
    return unit ? !conversion(unit, 'eV') : !timed.has(posix.dirname(time.path));
  });
}

export function indexByName(file: OpenFile): NameIndex {
  // MATLAB keeps the members of its cells in groups such as `#refs#`, under meaningless names.
  const links = file.container.paths().filter((path) => !path.startsWith('/#'));
  const isSmall = links.length <= MAX_INSPECTED_OBJECTS;
  const lookUp = memoised(meaningsOf);
  const found = new Map<string, NamedSource[]>();
  const add = (path: string, meanings: Meaning[]): void => {
    for (const meaning of meanings) {
      if (!found.has(meaning.meaning)) found.set(meaning.meaning, []);
      found.get(meaning.meaning)?.push({ ...meaning, path });
    }
  };

  for (const path of isSmall ? withColumns(file.container, links) : links) {
    const own = meaningsOfPath(path, lookUp);
    if (!isSmall || file.container.entry(path)?.kind !== 'dataset') {
      add(path, own);
      continue;
    }
    const owners = isGenericName(posix.basename(path)) ? [path, posix.dirname(path)] : [path];
    const descriptions = (): string[] =>
      unlessDamaged(() => owners.flatMap((owner) => describedAs(file, owner)));
    add(
      path,
      own.map((meaning) => asDescribed(meaning, descriptions)),
    );
    if (own.length > 0) continue;
    const meanings =
      descriptions()
        .map(lookUp)
        .find((meanings) => meanings.length > 0) ?? [];
    add(
      path,
      meanings.map((meaning) => ({ ...meaning, rank: meaning.rank + ATTRIBUTE_PENALTY })),
    );
  }

  return memoised((meaning) => {
    const named = found.get(meaning) ?? [];
    const all = meaning === 'time' ? withoutTemperatures(file, named) : named;
    const entries = (isFamily(meaning) ? all : stackNumbered(all)).slice(0, MAX_INSPECTED_OBJECTS);
    return distinct(
      file,
      entries.filter(({ path }) => file.find(path)),
    );
  });
}
