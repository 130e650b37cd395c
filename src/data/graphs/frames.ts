/** The frames of a profile, map, curve or set of points, in ascending time. */
import type { Region, Series } from '../../model/graphs/arrays.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import { hasSlices, isGeometry, isMap, kindOf, type DataAxis } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { DataError } from '../errors.ts';
import { lazy } from '../memo.ts';
import { product } from '../slabs.ts';
import { cached } from './cache.ts';
import type { IndexRange, MappedArray } from './mappedArray.ts';
import { ascendingOrder, ascends, reordered } from './order.ts';
import type { Signal } from './signals.ts';

/** A map in full precision, with both axes ascending and R running fastest. */
export interface Grid {
  kind: 'map';
  r: Float64Array;
  z: Float64Array;
  values: Float64Array;
}

/** A frame in float64, before the values of a map are narrowed for sending. */
export type ExactFrame = { kind: 'lines'; series: Series[] } | Grid;

export interface Frames {
  count(): number;
  /** Returns undefined where the graph has no time. */
  times(): Float64Array | undefined;
  slices(): Float64Array | undefined;
  valuesPerFrame: number;
  /** Only a map has nodes. They are counted along R and along Z. */
  nodes?: [r: number, z: number];
  /** Frames that take long to compute are read at most this many at a time. */
  maxAtOnce?: number;
  /** The coordinate of a profile, if it is known to be the same in all frames. */
  fixedCoordinate?: Float64Array;
  /** Returns the whole curve that the frames' points lie on. */
  path?(): Series[];
  read(start: number, count: number, slice?: number, region?: Region): ExactFrame[];
}

type Part = Partial<Record<DataAxis, IndexRange>>;

/**
 * Reads a range of frames, and returns a function that picks one frame and row out of them. An
 * array that does not depend on time, or has no rows, gives the same values for each.
 */
function readRange(array: MappedArray, inner: DataAxis[], time: IndexRange, part: Part = {}) {
  const values = array.read(['time', 'series', ...inner], { ...part, time });
  const size = product(inner.map((axis) => part[axis]?.[1] ?? array.length(axis) ?? 1));
  const rows = array.length('series') ?? 1;
  const dependsOnTime = array.length('time') !== undefined;
  return (frame: number, row = 0): Float64Array => {
    const at = ((dependsOnTime ? frame * rows : 0) + (rows > 1 ? row : 0)) * size;
    return values.subarray(at, at + size);
  };
}

/** A profile is sorted along its coordinate. A custom graph may be a loop, so it is at most reversed. */
function profileOrder(x: Float64Array, graph: GraphTemplate): Uint32Array | undefined {
  if (!isCustom(graph)) return ascendingOrder(x);
  return ascends(x.toReversed()) ? ascendingOrder(x) : undefined;
}

function profileReader({ main, arrays, rows }: Signal, range: IndexRange, graph: GraphTemplate) {
  const { radial, errorAbove, errorBelow = errorAbove } = arrays;
  const [x, y, above, below] = [radial, main, errorAbove, errorBelow].map(
    (array) => array && readRange(array, ['radial'], range),
  );
  return (frame: number): Series[] =>
    rows.map(({ index, name }) => {
      const order = x && profileOrder(x(frame, index), graph);
      const pick = (values: typeof x): Float64Array =>
        reordered(values?.(frame, index) ?? new Float64Array(), order);
      const error = above && { above: pick(above), below: pick(below) };
      return { name, x: pick(x), y: pick(y), ...(error && { error }) };
    });
}

/** Joins the parts of a curve with one NaN between them, and drops their padding. */
function curveReader(
  { main, arrays, rows: [{ name }] }: Signal,
  range: IndexRange,
  graph: GraphTemplate,
) {
  const [r, z] = [main, arrays.z as MappedArray].map((array) => readRange(array, ['point'], range));
  const isPoints = kindOf(graph).drawnAs === 'points';
  // No machine has a point at R = 0: codes write (0, 0), or a negative R, for "none".
  const isMissing = (r: number, z: number): boolean =>
    Number.isNaN(r + z) || (!isCustom(graph) && (isPoints ? r <= 0 : r === 0 && z === 0));
  return (frame: number): Series[] => {
    const x: number[] = [];
    const y: number[] = [];
    const breakLine = (): void => {
      if (!isPoints && (x.length === 0 || Number.isNaN(x.at(-1)))) return;
      x.push(NaN);
      y.push(NaN);
    };
    for (let part = 0; part < (main.length('series') ?? 1); part++) {
      const heights = z(frame, part);
      r(frame, part).forEach((radius, i) => {
        if (isMissing(radius, heights[i])) return breakLine();
        x.push(radius);
        y.push(heights[i]);
      });
      if (!isPoints) breakLine();
    }
    const end = isPoints ? x.length : -1;
    return [{ name, x: Float64Array.from(x.slice(0, end)), y: Float64Array.from(y.slice(0, end)) }];
  };
}

/** Finds the nodes whose cells reach into an interval in any of these frames. */
function nodesWithin(
  array: MappedArray,
  axis: 'r' | 'z',
  time: IndexRange,
  [min, max]: number[],
): IndexRange {
  const length = array.length(axis) ?? 1;
  const places = array.read(['time', axis], { time });
  let first = length;
  let last = 0;
  for (let at = 0; at + 1 < places.length; at++) {
    const node = at % length;
    const isOutside =
      Math.max(places[at], places[at + 1]) < min || Math.min(places[at], places[at + 1]) > max;
    if (node === length - 1 || isOutside) continue;
    first = Math.min(first, node);
    last = Math.max(last, node + 1);
  }
  return last > first ? [first, last - first + 1] : [0, Math.min(2, length)];
}

function mapReader({ main, arrays }: Signal, range: IndexRange, slice?: number, region?: Region) {
  const part: Part = region
    ? {
        r: nodesWithin(arrays.r!, 'r', range, region.slice(0, 2)),
        z: nodesWithin(arrays.z!, 'z', range, region.slice(2)),
      }
    : {};
  const values = readRange(main, ['z', 'r'], range, {
    ...part,
    radial: slice === undefined ? undefined : [slice, 1],
  });
  const [radii, heights] = (['r', 'z'] as const).map((axis) =>
    readRange(arrays[axis] as MappedArray, [axis], range, part),
  );
  return (frame: number): Grid => {
    const r = radii(frame);
    const z = heights(frame);
    const stored = values(frame);
    const rOrder = ascendingOrder(r);
    const zOrder = ascendingOrder(z);
    if (!rOrder && !zOrder) return { kind: 'map', r, z, values: stored };
    const grid = { r: reordered(r, rOrder), z: reordered(z, zOrder) };
    // A time slice that the file leaves out has no grid either.
    if (grid.r.length < 2 || grid.z.length < 2) {
      const ends = Float64Array.of(0, 1);
      return { kind: 'map', r: ends, z: ends, values: new Float64Array(4).fill(NaN) };
    }
    const sorted = new Float64Array(grid.r.length * grid.z.length);
    for (let j = 0; j < grid.z.length; j++) {
      const row = (zOrder?.[j] ?? j) * r.length;
      sorted.set(reordered(stored.subarray(row, row + r.length), rOrder), j * grid.r.length);
    }
    return { kind: 'map', ...grid, values: sorted };
  };
}

export function valuesPerFrame(graph: GraphTemplate, signals: Signal[]): number {
  const kind = kindOf(graph);
  const axes: DataAxis[] = isMap(kind) ? ['r', 'z'] : ['series', 'radial', 'point'];
  const sizes = signals.map(({ main }) => product(axes.map((axis) => main.length(axis) ?? 1)));
  return sizes.reduce((sum, size) => sum + size * (isMap(kind) ? 1 : 2), 0);
}

export function openFrames(graph: GraphTemplate, signals: Signal[]): Frames {
  const [{ main, arrays }] = signals;
  const kind = kindOf(graph);
  const timeBase = cached(
    () => {
      const stored = arrays.time?.read(['time']);
      const order = stored && ascendingOrder(stored);
      // One slice whose time was left empty is still a slice.
      if (!stored || (stored.length === 1 && order)) return { times: undefined, order: undefined };
      if (order?.length === 0) throw new DataError('unreadable_dataset', 'Every time is missing.');
      return { times: reordered(stored, order), order };
    },
    ({ times }) => 2 * (times?.byteLength ?? 0),
  );
  const stack = lazy(() => {
    const stored = hasSlices(kind) ? arrays.radial?.read(['radial']) : undefined;
    const order = stored && ascendingOrder(stored);
    return { slices: stored && reordered(stored, order), order };
  });

  function readStored(range: IndexRange, slice: number, region?: Region): ExactFrame[] {
    const length = range[1];
    if (isMap(kind)) {
      const at = hasSlices(kind) ? (stack().order?.[slice] ?? slice) : undefined;
      const frame = mapReader(signals[0], range, at, region);
      return Array.from({ length }, (_, i) => frame(i));
    }
    const parts = signals.map((signal) =>
      (isGeometry(kind) ? curveReader : profileReader)(signal, range, graph),
    );
    return Array.from({ length }, (_, i) => ({
      kind: 'lines',
      series: parts.flatMap((frame) => frame(i)),
    }));
  }

  return {
    count: () => timeBase().times?.length ?? 1,
    times: () => timeBase().times,
    slices: () => stack().slices,
    valuesPerFrame: valuesPerFrame(graph, signals),
    nodes: isMap(kind) ? [main.length('r') ?? 1, main.length('z') ?? 1] : undefined,
    read(start, count, slice = 0, region) {
      const wanted = timeBase().order?.subarray(start, start + count);
      if (!wanted) return readStored([start, count], slice, region);
      // The file's times are out of order. Frames that lie close together are still read at once.
      const first = wanted.reduce((a, b) => Math.min(a, b));
      const span = wanted.reduce((a, b) => Math.max(a, b)) - first + 1;
      if (span > 2 * count)
        return [...wanted].flatMap((index) => readStored([index, 1], slice, region));
      const stored = readStored([first, span], slice, region);
      return Array.from(wanted, (index) => stored[index - first]);
    },
  };
}
