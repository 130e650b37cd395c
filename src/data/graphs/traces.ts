/** Reads the series of a graph without frames, a window of time at once. */
import type { Interval, Series } from '../../model/graphs/arrays.ts';
import { DataError } from '../errors.ts';
import { formatCount, MAX_UNSORTED_SAMPLES } from '../limits.ts';
import { cached } from './cache.ts';
import { Decimator } from './decimate.ts';
import { ascendsOnDisk, longTrace, type ReadRange, type TraceStore } from './longTrace.ts';
import { evenArray, type MappedArray } from './mappedArray.ts';
import { ascendingOrder, bisect, reordered } from './order.ts';
import type { Signal } from './signals.ts';

export interface TraceWindow {
  min?: number;
  max?: number;
  limit: number;
  /** The nearest sample outside each end is added, so that a line runs to the edge of the plot. */
  margin: boolean;
}

export interface Trace {
  name: string;
  store: TraceStore;
  /** Traces of one file that have the same key have the same times. */
  timeKey?: string;
  span(): Interval | undefined;
  count(window: TraceWindow): number;
  /** Returns consecutive samples of the window. `start` counts from the window's first sample. */
  samples(window: TraceWindow, start: number, count: number): Series;
  /** Returns the window's samples, decimated if they are more than its limit. */
  read(window: TraceWindow): Series;
}

/** Traces up to this length are held in memory. */
const MAX_SAMPLES_IN_MEMORY = 2 ** 17;
/** The rows of an array up to this size are read at once, since each alone would unpack every chunk. */
const MAX_VALUES_READ_AT_ONCE = 2 ** 21;

/** A value that has no time is drawn at time zero. */
const timeOf = ({ arrays }: Signal): MappedArray => arrays.time ?? evenArray('time', 1, () => 0);
const lengthOf = ({ main }: Signal): number => main.length('time') ?? 1;

const fromDisk =
  (array: MappedArray, row: number): ReadRange =>
  (start, count) =>
    array.read(['time'], { time: [start, count], series: [row, 1] });

/** Tells whether the times of all long traces ascend. It returns undefined if no trace is long. */
export function checkLongTraces(signals: Signal[]): boolean | undefined {
  const long = signals.filter((signal) => lengthOf(signal) > MAX_SAMPLES_IN_MEMORY);
  const seen = new Set<MappedArray>();
  const unsorted = long.find((signal) => {
    const time = timeOf(signal);
    if (time.isEven) return !ascendsOnDisk(fromDisk(time, 0), 2);
    if (seen.has(time)) return false;
    if (time.length('series') === undefined) seen.add(time);
    const rows = seen.has(time) ? [{ index: 0 }] : signal.rows;
    return !rows.every(({ index }) => ascendsOnDisk(fromDisk(time, index), lengthOf(signal)));
  });
  if (unsorted && lengthOf(unsorted) > MAX_UNSORTED_SAMPLES) {
    throw new DataError(
      'too_large',
      `The times of this trace do not ascend, and it has ${formatCount(lengthOf(unsorted))} samples; the limit for sorting is ${formatCount(MAX_UNSORTED_SAMPLES)}.`,
    );
  }
  return long.length > 0 ? !unsorted : undefined;
}

function rowReader(array: MappedArray, length: number): (row: number) => Float64Array {
  const rows = array.length('series');
  if (rows === undefined || rows * length > MAX_VALUES_READ_AT_ONCE) {
    return (row) => fromDisk(array, row)(0, length);
  }
  const all = cached(
    () => array.read(['series', 'time']),
    (values) => values.byteLength,
  );
  return (row) => all().slice(row * length, (row + 1) * length);
}

function shortTrace(columns: () => Float64Array[]): [TraceStore, ...ReadRange[]] {
  const sorted = cached(
    () => {
      const stored = columns();
      const order = ascendingOrder(stored[0]);
      return stored.map((column) => reordered(column, order));
    },
    (all) => all.length * all[0].byteLength,
  );
  const [times, values, above, below] = [0, 1, 2, 3].map(
    (column): ReadRange =>
      (start, count) =>
        sorted()[column].subarray(start, start + count),
  );
  const store: TraceStore = {
    times,
    values,
    length: () => sorted()[0].length,
    search: (time, strictly) => bisect(sorted()[0], (t) => (strictly ? t > time : t >= time)),
    scan: (from, to) => [{ x: times(from, to - from), y: values(from, to - from) }],
  };
  return [store, above, below];
}

function traceOf(name: string, store: TraceStore, above?: ReadRange, below = above): Trace {
  const timeAt = (index: number): number => store.times(index, 1)[0];
  function range({ min = -Infinity, max = Infinity, margin }: TraceWindow): [number, number] {
    const extra = margin ? 1 : 0;
    const from = Math.max(0, store.search(min, false) - extra);
    const to = max === Infinity ? store.length() : store.search(max, true) + extra;
    return [from, Math.max(from, Math.min(to, store.length()))];
  }
  function exact(from: number, count: number): Series {
    if (count === 0) return { name, x: new Float64Array(), y: new Float64Array() };
    const series = { name, x: store.times(from, count), y: store.values(from, count) };
    if (!above || !below) return series;
    return { ...series, error: { above: above(from, count), below: below(from, count) } };
  }
  return {
    name,
    store,
    samples: (window, start, count) => exact(range(window)[0] + start, count),
    span: () => (store.length() > 0 ? [timeAt(0), timeAt(store.length() - 1)] : undefined),
    count(window) {
      const [from, to] = range(window);
      return to - from;
    },
    read(window) {
      const [from, to] = range(window);
      const count = to - from;
      if (count <= window.limit) return exact(from, count);
      const { min = -Infinity, max = Infinity, limit } = window;
      const span: Interval = [Math.max(min, timeAt(from)), Math.min(max, timeAt(to - 1))];
      const decimator = new Decimator(span, limit);
      for (const samples of store.scan(from, to, (2 * count) / limit)) decimator.add(samples);
      return { name, ...decimator.finish() };
    },
  };
}

/** Makes a trace of samples whose times ascend. */
export function ascendingTrace(
  name: string,
  times: ReadRange,
  values: ReadRange,
  length: number,
): Trace {
  if (length > MAX_SAMPLES_IN_MEMORY) return traceOf(name, longTrace(times, values, length));
  return traceOf(name, shortTrace(() => [times(0, length), values(0, length)])[0]);
}

export function openTraces(signals: Signal[], ascending: boolean): Trace[] {
  return signals.flatMap((signal) => {
    const { errorAbove: above, errorBelow: below } = signal.arrays;
    const length = lengthOf(signal);
    const arrays = [timeOf(signal), signal.main, ...(above ? [above, below ?? above] : [])];
    const readers = arrays.map((array) => rowReader(array, length));
    const timeKey = arrays[0].length('series') === undefined ? signal.timeKey : undefined;
    return signal.rows.map(({ index, name }) => {
      if (ascending && length > MAX_SAMPLES_IN_MEMORY) {
        const [times, values, ...errors] = arrays.map((array) => fromDisk(array, index));
        return { ...traceOf(name, longTrace(times, values, length), ...errors), timeKey };
      }
      const [store, ...errors] = shortTrace(() => readers.map((read) => read(index)));
      return { ...traceOf(name, store, ...(above ? errors : [])), timeKey };
    });
  });
}
