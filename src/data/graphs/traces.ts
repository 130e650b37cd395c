/** The series of a 0D graph, by window in time. */
import type { Interval, Series } from '../../model/graphs/arrays.ts';
import { DataError } from '../errors.ts';
import { formatCount, MAX_UNSORTED_SAMPLES } from '../limits.ts';
import { cached } from './cache.ts';
import { Decimator } from './decimate.ts';
import { evenField, type Field } from './field.ts';
import { ascendsOnDisk, longTrace, type ReadRun, type TraceStore } from './longTrace.ts';
import { ascendingOrder, bisect, reordered } from './order.ts';
import type { Signal } from './signals.ts';

export interface TraceWindow {
  min?: number;
  max?: number;
  limit: number;
  /** Adds the nearest sample outside each end, so that a line runs to the edge of the plot. */
  margin: boolean;
}

export interface Trace {
  name: string;
  span(): Interval | undefined;
  count(window: TraceWindow): number;
  /** A run of the window's samples, none left out. `start` counts from the window's first. */
  samples(window: TraceWindow, start: number, count: number): Series;
  read(window: TraceWindow): Series;
}

/** Traces up to this length are held in memory. */
const shortSamples = 2 ** 17;
/** A family up to this size is read at once: each read of a column would unpack all the chunks. */
const shortFamilyValues = 2 ** 21;

/** A value without a time stands at zero. */
const timeOf = ({ fields }: Signal): Field => fields.x ?? evenField('x', 1, () => 0);
const lengthOf = ({ lead }: Signal): number => lead.length('x') ?? 1;

const fromDisk =
  (field: Field, row: number): ReadRun =>
  (start, count) =>
    field.read(['x'], { x: [start, count], series: [row, 1] });

/** Whether the long traces among these can be searched on disk. Undefined if none is long. */
export function checkLongTraces(signals: Signal[]): boolean | undefined {
  const long = signals.filter((signal) => lengthOf(signal) > shortSamples);
  const seen = new Set<Field>();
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

function rowReader(field: Field, length: number): (row: number) => Float64Array {
  const rows = field.length('series');
  if (rows === undefined || rows * length > shortFamilyValues) {
    return (row) => fromDisk(field, row)(0, length);
  }
  const all = cached(
    () => field.read(['series', 'x']),
    (values) => values.byteLength,
  );
  return (row) => all().slice(row * length, (row + 1) * length);
}

function shortTrace(columns: () => Float64Array[]): [TraceStore, ...ReadRun[]] {
  const sorted = cached(
    () => {
      const stored = columns();
      const order = ascendingOrder(stored[0]);
      return stored.map((column) => reordered(column, order));
    },
    (all) => all.length * all[0].byteLength,
  );
  const [times, values, above, below] = [0, 1, 2, 3].map(
    (column): ReadRun =>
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

function traceOf(name: string, store: TraceStore, above?: ReadRun, below = above): Trace {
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

export function openTraces(signals: Signal[], ascending: boolean): Trace[] {
  return signals.flatMap((signal) => {
    const { y_err: above, y_err_below: below } = signal.fields;
    const length = lengthOf(signal);
    const fields = [timeOf(signal), signal.lead, ...(above ? [above, below ?? above] : [])];
    const readers = fields.map((field) => rowReader(field, length));
    return signal.rows.map(({ index, name }) => {
      if (ascending && length > shortSamples) {
        const [times, values, ...errors] = fields.map((field) => fromDisk(field, index));
        return traceOf(name, longTrace(times, values, length), ...errors);
      }
      const [store, ...errors] = shortTrace(() => readers.map((read) => read(index)));
      return traceOf(name, store, ...(above ? errors : []));
    });
  });
}
