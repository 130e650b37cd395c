/** Draws a table that has a row for each combination of shot, time and position. */
import { posix } from 'node:path';
import { isGeometry, isMap, isProfile, kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { writtenLength } from '../../graphs/order.ts';
import { displayName } from '../../graphs/signals.ts';
import type { AxisUse, SignalItem } from '../../mapping/apiItems.ts';
import { isFamily } from '../../mapping/vocabulary.ts';
import { groupedPath } from '../../sources/computedPaths.ts';
import type { OpenFile, Proposal } from '../../sources/openFile.ts';
import { readLine, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { isVector } from '../../sources/vectors.ts';
import type { NameIndex } from './indexByName.ts';
import { recurs, recursIn } from './recurrence.ts';

/** The rows of a table are grouped by these keys, each of which becomes an axis. */
type Keys = [path: string, axis: AxisUse][];

/** The first rows of a group are enough to tell what varies within it. */
const MAX_INSPECTED_ROWS = 4096;
const MAX_INSPECTED_GROUPS = 16;

/** Finds a column beside `column` that has this meaning and more than one value. */
function varyingColumn(
  file: OpenFile,
  index: NameIndex,
  column: SourceArray,
  meaning: string,
): string | undefined {
  const named = index(meaning).map(({ path }) => path);
  return named
    .filter((path) => named.length === 1 || posix.dirname(path) === posix.dirname(column.path))
    .find((path) => {
      const key = file.longTables.key(path);
      if (!key || sizeOf(key) !== sizeOf(column)) return false;
      const [own, its] = [column, key].map((source) => JSON.stringify(source.dimensions()));
      const isOtherAxis = own !== its && ![own, its].includes('[{}]');
      return !isOtherAxis && (file.longTables.groups([path])?.shape[0] ?? 0) > 1;
    });
}

/** A column called `pulse` may instead be a waveform, a switch, or the count of a laser's pulses. */
function namesShots(file: OpenFile, path: string, timeRecurs: boolean): boolean {
  const groups = file.longTables.groups([path])!;
  const [labels = []] = groups.labels;
  if (labels.some((label) => /^-?\d+\.\d/.test(label))) return false;
  const isCounter = groups.shape[1] === 1 && labels[0] === '1';
  return timeRecurs || !(isCounter || labels.includes('0'));
}

/** Returns the first values of a few groups, spread over the table. */
function someGroups(source: SourceArray): Float64Array[] {
  const last = source.shape.length - 1;
  const count = last === 0 ? 1 : MAX_INSPECTED_GROUPS;
  return Array.from({ length: count }, (_, i) => {
    const at = source.shape.map((length) => Math.floor((length * i) / count));
    return readLine(source, last, at, MAX_INSPECTED_ROWS);
  });
}

const distinctCount = (values: Float64Array): number =>
  new Set(values.filter(Number.isFinite)).size;

function hasRepeats(stored: Float64Array): boolean {
  const values = stored.subarray(0, writtenLength(stored)).filter(Number.isFinite);
  return values.length >= 4 && 2 * distinctCount(values) <= values.length;
}

function grouped(item: SignalItem, keys: Keys, within: AxisUse): SignalItem {
  const paths = keys.map(([path]) => path);
  const axes = [...keys.map(([, axis]) => axis), within];
  return keys.length > 0 ? { ...item, source: groupedPath(item.source, paths), axes } : item;
}

/** The distinct values of a coordinate are the first of each group that it forms itself. */
const distinct = (item: SignalItem): SignalItem =>
  grouped(item, [[item.source, item.variable as AxisUse]], 0);

const recurrenceDoubt = (path: string): string =>
  `${path} takes the same values again and again, so the rows seem to hold several signals.`;

/** One proposal, seen as columns of a table. */
class Rows {
  readonly #file: OpenFile;
  readonly #values: SignalItem[];
  readonly #coordinates: SignalItem[];
  readonly #length: number;

  constructor(file: OpenFile, values: SignalItem[], coordinates: SignalItem[]) {
    this.#file = file;
    this.#values = values;
    this.#coordinates = coordinates;
    this.#length = sizeOf(file.source(values[0].source));
  }

  /** Returns a coordinate if it has a value for each row. */
  column(variable: string): SignalItem | undefined {
    const item = this.#coordinates.find((item) => item.variable === variable && !item.ramp);
    const source = item && this.#file.source(item.source);
    return source && isVector(source) && sizeOf(source) === this.#length ? item : undefined;
  }

  /** Returns the time if each of its values has several rows, within each value of the outer keys. */
  #sharedTime(outer: Keys): SignalItem | undefined {
    const time = this.column('time');
    if (!time || !recurs(this.#file.source(time.source))) return undefined;
    const groups = this.#file.longTables.groups([...outer.map(([path]) => path), time.source]);
    return groups && 2 * groups.filledCount <= this.#length ? time : undefined;
  }

  #groupsOf({ source }: SignalItem): Float64Array[] {
    const found = this.#file.usable(source);
    return found ? someGroups(found) : [];
  }

  trace(series: Keys): Omit<Proposal, 'graph'> | undefined {
    const time = this.column('time');
    const isShared = this.#sharedTime(series) !== undefined;
    if (!time || (series.length === 0 && !isShared)) return undefined;
    if (isShared) {
      // A table of profiles repeats a global quantity in each row of one time.
      const keys: Keys = [...series, [time.source, 'time']];
      const items = [time, ...this.#values].map((item) => grouped(item, keys, 0));
      if (this.#groupsOf(items[1]).every((values) => distinctCount(values) <= 1)) return { items };
    }
    const items = [time, ...this.#values].map((item) => grouped(item, series, 'time'));
    const isMixed = isShared || this.#groupsOf(items[0]).some((times) => recursIn([times]));
    return { items, doubt: isMixed ? recurrenceDoubt(time.source) : undefined };
  }

  profile(series: Keys): Omit<Proposal, 'graph'> | undefined {
    const radial = this.column('radial');
    const time = this.#sharedTime(series);
    if (!radial || (this.column('time') && !time)) return undefined;
    const keys: Keys = time ? [...series, [time.source, 'time']] : series;
    const columns = [radial, ...this.#values].map((item) => grouped(item, keys, 'radial'));
    const isMixed = this.#groupsOf(columns[0]).some(hasRepeats);
    if (keys.length === 0 && !isMixed) return undefined;
    return {
      items: [...this.#timeOfFrames(time), ...columns],
      doubt: isMixed ? recurrenceDoubt(radial.source) : undefined,
    };
  }

  map(): Omit<Proposal, 'graph'> | undefined {
    const r = this.column('r');
    const z = this.column('z');
    if (!r || !z) return undefined;
    const time = this.column('time');
    const coordinates = time ? [time, z, r] : [z, r];
    const keys: Keys = coordinates.map(({ source, variable }) => [source, variable as AxisUse]);
    const shape = this.#file.longTables.groups(keys.map(([path]) => path))?.shape ?? [];
    // Scattered points fill few of the cells that their coordinates span.
    const isGrid = shape.at(-1) === 1 && shape.reduce((a, b) => a * b) <= 2 * this.#length;
    if (!isGrid || r.source === z.source) return undefined;
    const frames = this.#timeOfFrames(time);
    return { items: [...frames, distinct(r), distinct(z), grouped(this.#values[0], keys, 0)] };
  }

  curve(): Omit<Proposal, 'graph'> | undefined {
    const time = this.#sharedTime([]);
    if (!time) return undefined;
    const points = this.#values.map((item) => grouped(item, [[time.source, 'time']], 'point'));
    return { items: [distinct(time), ...points] };
  }

  /** A table without a column of times may still have one time as a whole. */
  #timeOfFrames(column: SignalItem | undefined): SignalItem[] {
    if (column) return [distinct(column)];
    return this.#coordinates.filter(
      ({ variable, source, ramp }) =>
        variable === 'time' && !ramp && sizeOf(this.#file.source(source)) === 1,
    );
  }
}

/** Each signal of a family is named after both its column and its shot. */
function withFamilyNames(file: OpenFile, item: SignalItem): SignalItem {
  const shots = item.variable === 'value' ? file.find(item.source)?.namesAlong?.(0) : undefined;
  const name = displayName(item.source);
  return shots ? { ...item, series_names: shots.map((shot) => `${name} ${shot}`) } : item;
}

/**
 * Returns the items that draw a long table, or a doubt where its rows cannot be told apart. It
 * returns neither if the sources can be drawn as they are.
 */
export function asLongTable(
  file: OpenFile,
  index: NameIndex,
  graph: GraphTemplate,
  values: SignalItem[],
  coordinates: SignalItem[],
): Partial<Omit<Proposal, 'graph'>> {
  const source = file.source(values[0].source);
  const timeItem = coordinates.find(({ variable, ramp }) => variable === 'time' && !ramp);
  const time = timeItem && file.source(timeItem.source);
  const column = [source, time].find((found) => found && isVector(found));
  if (!column) return {};
  const timeRecurs = time !== undefined && isVector(time) && recurs(time);
  const named = varyingColumn(file, index, column, 'shot');
  const shot = named && namesShots(file, named, timeRecurs) ? named : undefined;
  const kind = kindOf(graph);

  function arranged(): Omit<Proposal, 'graph'> | undefined {
    const rows = new Rows(file, values, coordinates);
    if (isMap(kind)) return shot ? undefined : rows.map();
    if (isGeometry(kind)) return shot ? undefined : rows.curve();
    if (isProfile(kind)) return rows.profile(shot ? [[shot, 'series']] : []);
    const isOfChannels = !shot && timeRecurs && isFamily(graph.key);
    const key = isOfChannels ? varyingColumn(file, index, source, 'series') : shot;
    const trace = rows.trace(key ? [[key, 'series']] : []);
    if (!trace || !shot || !isFamily(graph.key)) return trace;
    return { ...trace, items: trace.items.map((item) => withFamilyNames(file, item)) };
  }

  const table = column === source ? arranged() : undefined;
  if (table) return table;
  if (timeRecurs) return { doubt: recurrenceDoubt(time.path) };
  // An array with an axis of shots has as many of them as of times only by chance.
  const isAxis = source.dimensions().some(({ scale }) => scale === shot);
  return shot && !isAxis ? { doubt: `The rows of ${source.path} belong to several shots.` } : {};
}
