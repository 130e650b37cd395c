/**
 * pandas stores a frame as a group, with its columns packed into blocks of one type each. Here they
 * become the group's own members, so the column `ip` of the frame `/shot` is `/shot/ip`.
 */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import { asPathName } from '../containers/treeContainer.ts';
import { attempt, DataError } from '../errors.ts';
import { lazy, memoised, perObject } from '../memo.ts';
import { matrixColumn } from './columns.ts';
import { datasetSource, fieldSource } from './dataset.ts';
import { readAll, readFirst, unreadable, type SourceArray } from './sourceArray.ts';
import { splitBracketedUnit } from './statedUnit.ts';

interface Column {
  name: string;
  /** The type as NumPy names it, such as `timedelta64[ns]`. */
  type?: string;
  open(): SourceArray | undefined;
}

const TIME_TYPE = /^(datetime|timedelta)64(?:\[(\w+))?/;
const TICKS_PER_SECOND: Record<string, number> = { s: 1, ms: 1e3, us: 1e6, ns: 1e9 };
/** "Not a time" is the least 64-bit integer, −9.2e18. It stays below this when an origin is subtracted. */
const NOT_A_TIME = -9e18;

const unescaped = (text: string): string =>
  text.replaceAll(/\\u([\da-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Reads a list of names that was pickled in protocol 0. A list of anything else gives none. */
function pickledNames(pickle = ''): string[] {
  const items = pickle.split('\n').filter((line) => !/^(\(lp|p)\d+$|^a?\.$/.test(line));
  const names = items.map((line) => /^a?(?:V(.*)|S'(.*)'|I(-?\d+))$/.exec(line));
  if (!names.every((name) => name !== null)) return [];
  return names.map(([, text, bytes, integer]) => unescaped(text ?? bytes ?? integer));
}

/** A name that is absent is stored as a pickled None. An index of times needs none to be the time. */
function indexName(stored: string | undefined, type = ''): string {
  if (stored && stored !== 'N.') return stored;
  return TIME_TYPE.test(type) ? 'time' : 'index';
}

/** A level of a MultiIndex is stored as its distinct values, and a code for each row. */
function decoded(codes: SourceArray, levels: SourceArray): SourceArray {
  if (levels.problem) return levels;
  return {
    ...levels,
    shape: codes.shape,
    shifted: levels.shifted && ((origin) => decoded(codes, levels.shifted!(origin))),
    read(slab) {
      const values = readAll(levels);
      return codes.read(slab).map((code) => values[code] ?? NaN);
    },
  };
}

function fixedColumns(container: Container, group: string): Column[] {
  const path = (name: string): string => posix.join(group, name);
  const open = (name: string): SourceArray => datasetSource(container, path(name));
  const names = container.children(group);
  return [...names].flatMap((name): Column[] => {
    if (container.entry(path(name))?.kind !== 'dataset') return [];
    const attributes = container.attributes(path(name));
    if (/^(axis1|index)(_level\d+)?$/.test(name)) {
      const type = attributes.text('kind');
      const codes = name.replace('_level', '_label');
      if (!names.has(codes)) return [];
      const values = () => (codes === name ? open(name) : decoded(open(codes), open(name)));
      return [{ name: indexName(attributes.text('name'), type), type, open: values }];
    }
    const type = attributes.text('value_type');
    if (name === 'values') {
      const own = container.attributes(group).text('name');
      return [{ name: own && own !== 'N.' ? own : name, type, open: () => open(name) }];
    }
    const items = /^block\d+_values$/.test(name)
      ? container.texts(path(name.replace('values', 'items')))
      : undefined;
    const [, width] = container.shape(path(name));
    // A block of Python objects, such as texts, is one pickle and has no second axis.
    if (!items || items.length !== width) return [];
    return items.map((item, i) => ({
      name: item,
      type,
      open: () => matrixColumn(open(name), 1, i),
    }));
  });
}

function tableColumns(container: Container, group: string): Column[] {
  const table = posix.join(group, 'table');
  if (container.entry(table)?.kind !== 'dataset') return [];
  const attributes = container.attributes(table);
  return container.fields(table).flatMap(([field]): Column[] => {
    const open = () => fieldSource(container, table, [field]);
    if (field === 'index') {
      const info = container.attributes(group).text('info') ?? '';
      const name = /Vindex_name\np\d+\nV(.*)/.exec(info)?.[1];
      const type = attributes.text('index_kind');
      return [{ name: indexName(name && unescaped(name), type), type, open }];
    }
    const isCategory = attributes.text(`${field}_meta`) === 'category';
    return pickledNames(attributes.text(`${field}_kind`)).map((name, i) => ({
      name,
      type: attributes.text(`${field}_dtype`),
      open() {
        if (isCategory) return unreadable('', 'text', 'it holds categories, which count as text');
        const block = open();
        if (block?.shape.length !== 2) return block;
        return i < block.shape[1] ? matrixColumn(block, 1, i) : undefined;
      },
    }));
  });
}

/** Gives times their unit. Dates are counted from the whole second before the first of them. */
function asTimes(ticks: SourceArray, isDate: boolean, tick = 'ns'): SourceArray {
  const start = lazy(() => {
    const first = isDate ? attempt(() => readFirst(ticks)) : NaN;
    if (first instanceof DataError || first < NOT_A_TIME) return undefined;
    const date = new Date(Math.floor(first / TICKS_PER_SECOND[tick]) * 1000);
    return Number.isNaN(date.getTime()) || !ticks.shifted ? undefined : date;
  });
  const counted = lazy(() => {
    const seconds = (start()?.getTime() ?? 0) / 1000;
    return ticks.shifted?.(BigInt(seconds) * BigInt(TICKS_PER_SECOND[tick] ?? 0)) ?? ticks;
  });
  return {
    ...ticks,
    shifted: undefined,
    unit() {
      const since = start()?.toISOString().replace('.000', '');
      return { text: since ? `${tick} since ${since}` : tick };
    },
    read: (slab) =>
      counted()
        .read(slab)
        .map((value) => (value < NOT_A_TIME ? NaN : value)),
  };
}

const columnsByGroup = perObject((container: Container) =>
  memoised((group: string): Map<string, Column> => {
    const kind = container.attributes(group).text('pandas_type') ?? '';
    const list = kind.endsWith('_table') ? tableColumns : fixedColumns;
    const columns = /^(frame|series)(_table)?$/.test(kind) ? list(container, group) : [];
    return new Map(columns.map((column) => [asPathName(column.name), column]));
  }),
);

/** Returns the names of a frame's index and columns. Any other path has none. */
export function pandasColumns(container: Container, group: string): string[] {
  return container.entry(group)?.kind === 'group'
    ? [...columnsByGroup(container)(group).keys()]
    : [];
}

export function pandasSource(container: Container, path: string): SourceArray | undefined {
  const group = posix.dirname(path);
  if (container.entry(group)?.kind !== 'group') return undefined;
  const column = columnsByGroup(container)(group).get(posix.basename(path));
  const stored = column?.open();
  if (!column || !stored) return undefined;
  const text = splitBracketedUnit(column.name)[1];
  const source = { ...stored, path, unit: () => (text ? { text } : undefined) };
  const [, kind, tick] = TIME_TYPE.exec(column.type ?? '') ?? [];
  return kind && !source.problem ? asTimes(source, kind === 'datetime', tick) : source;
}
