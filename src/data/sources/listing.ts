/** Lists the sources of a file, as a tree and by search. Only the page that is asked for is opened. */
import { posix } from 'node:path';
import type { SourceEntry, SourcePage, SourceQuery } from '../../model/graphs/editing.ts';
import { withAncestors } from '../containers/paths.ts';
import { attempt, DataError, unlessDamaged } from '../errors.ts';
import { lazy, memoised, perObject } from '../memo.ts';
import { originOf } from './computedPaths.ts';
import type { OpenFile } from './openFile.ts';
import { pandasColumns } from './pandas.ts';
import { readAll, readLine, sizeOf, type SourceArray } from './sourceArray.ts';
import { expandFirst } from './stack.ts';
import { columnsAt, withColumns } from './tables.ts';

const PREVIEW_LENGTH = 6;
/** In a file of more datasets than this, a search does not look into tables. */
const MAX_OPENED_DATASETS = 5000;
/** A stack of more members than this is described by its first one. */
const MAX_OPENED_MEMBERS = 50;

const compareNaturally = new Intl.Collator('en', { numeric: true }).compare;

/** Returns the first path that a pattern with `*` stands for. */
function firstMember(file: OpenFile, path: string): string {
  const [first] =
    !path.includes('*') || file.container.entry(path) ? [] : expandFirst(file.container, path);
  return first ? firstMember(file, first) : path;
}

function previewOf(file: OpenFile, source: SourceArray): SourceEntry['preview'] {
  if (!file.container.isCheapToPreview(firstMember(file, source.path))) return [];
  const longest = source.shape.indexOf(Math.max(...source.shape));
  const origin = source.shape.map(() => 0);
  const values =
    sizeOf(source) === 1 ? readAll(source) : readLine(source, longest, origin, PREVIEW_LENGTH);
  return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
}

function groupProblem({ container }: OpenFile, path: string): string | null {
  const identity = container.identity(path);
  const sameGroup = withAncestors(posix.dirname(path)).find(
    (above) => container.identity(above) === identity,
  );
  if (sameGroup) return `it is a link back to ${sameGroup}`;
  return container.children(path).size === 0 && container.attributes(path).names.length === 0
    ? 'it is empty'
    : null;
}

/** A stack is described by its first member, since opening them all can take seconds. */
function describeStack(file: OpenFile, path: string, members: string[]): SourceEntry {
  const first = describeSource(file, members[0]);
  const shape = first.kind === 'group' ? [] : [members.length, ...first.shape];
  const stacked = { shape, dimension: shape.length, is_special: true };
  return { ...first, ...stacked, path, name: posix.basename(path) };
}

export function describeSource(file: OpenFile, path: string): SourceEntry {
  const members = file.container.entry(path) ? [] : expandFirst(file.container, path);
  if (members.length > MAX_OPENED_MEMBERS) return describeStack(file, path, members);
  const stored = firstMember(file, path);
  const entry = file.container.entry(stored);
  const blank: SourceEntry = {
    path,
    name: path
      .slice((entry ? path : originOf(path)).lastIndexOf('/') + 1)
      .replace(/^.*@/, entry ? '$&' : '@'),
    kind: 'values',
    shape: [],
    dimension: 0,
    type: '',
    unit: null,
    unit_assumed: false,
    is_special: !entry || stored !== path,
    preview: [],
    problem: null,
  };
  if (entry?.kind === 'group') {
    return { ...blank, kind: 'group', problem: groupProblem(file, stored) };
  }
  const source = file.find(path);
  if (!source) return { ...blank, problem: 'it holds no values' };
  const { shape, type } = source;
  const known = { ...blank, shape, type, dimension: shape.length };
  if (columnsAt(file.container, stored).length > 0) return { ...known, kind: 'table' };
  if (source.problem) {
    const texts = file.container.texts(stored)?.slice(0, PREVIEW_LENGTH) ?? [];
    return { ...known, problem: source.problem, preview: texts.map((text) => text.slice(0, 80)) };
  }
  const [unit] = unlessDamaged(() => [source.unit()]);
  const preview = attempt(() => previewOf(file, source));
  return {
    ...known,
    unit: unit?.text ?? null,
    unit_assumed: unit?.assumed ?? false,
    ...(preview instanceof DataError
      ? { problem: preview.message.replace(`${path} cannot be read: `, '').slice(0, -1) }
      : { preview }),
  };
}

/** Returns a pattern such as `slice_*` for each set of names that differ only in their number. */
function patternsAmong(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) {
    const pattern = name.replace(/\d+$/, '*');
    if (pattern !== name && !name.startsWith('dim'))
      counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count > 2).map(([pattern]) => pattern);
}

const listingOf = perObject((file: OpenFile) => {
  const isShown = (path: string): boolean => !file.layout.isBookkeeping?.(path);
  return {
    inside: memoised((group: string): string[] => {
      const stored = firstMember(file, group);
      const names = [...file.container.children(stored)].sort(compareNaturally);
      const columns = columnsAt(file.container, stored);
      // The datasets of a frame only store its columns, but it may hold further frames.
      const isFrame = (name: string): boolean =>
        pandasColumns(file.container, posix.join(stored, name)).length > 0;
      const members =
        columns.length > 0
          ? [...columns, ...names.filter(isFrame)]
          : [...patternsAmong(names), ...names];
      const attributes =
        file.container.entry(stored)?.kind === 'group' && file.container.attributes(stored);
      const numbers = unlessDamaged(() =>
        attributes ? attributes.names.filter((name) => attributes.numbers(name)) : [],
      );
      return [
        ...members.map((name) => posix.join(group, name)).filter(isShown),
        ...numbers.map((name) => `${group}@${name}`),
      ];
    }),
    leaves: lazy((): string[] => {
      const paths = file.container.paths();
      const parents = new Set(paths.map((path) => path.slice(0, path.lastIndexOf('/'))));
      const leaves = paths.filter((path) => !parents.has(path) && isShown(path));
      if (leaves.length > MAX_OPENED_DATASETS) return leaves;
      return withColumns(file.container, leaves.sort(compareNaturally));
    }),
  };
});

/** Lists every dataset, field and unresolved link, each under one path. */
export const allSources = (file: OpenFile): string[] => listingOf(file).leaves();

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();
const searchTexts = perObject((file: OpenFile) => allSources(file).map(folded));

function search(file: OpenFile, text: string): string[] {
  const words = folded(text).split(/\s+/).filter(Boolean);
  const texts = searchTexts(file);
  const found = allSources(file).filter((_, i) => words.every((word) => texts[i].includes(word)));
  const stacked = found
    .map((path) => path.replaceAll(/\/\d+(?=\/|$)/g, '/*'))
    .filter((pattern, i) => pattern !== found[i]);
  const stacks = new Set(stacked).size < stacked.length ? [...new Set(stacked)] : [];
  const isExact = (path: string): boolean =>
    words.includes(path.slice(path.lastIndexOf('/') + 1).toLowerCase());
  const all = [...stacks, ...found];
  return [...all.filter(isExact), ...all.filter((path) => !isExact(path))];
}

export function listSources(file: OpenFile, query: SourceQuery): SourcePage {
  const { group = '/', offset, limit } = query;
  const paths = query.search ? search(file, query.search) : listingOf(file).inside(group);
  const results = paths.slice(offset, offset + limit).map((path) => describeSource(file, path));
  return { count: paths.length, results };
}
