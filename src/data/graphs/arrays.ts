/** Builds the binary form of graph data, which the app draws from. */
import type {
  ArraysQuery,
  Frame,
  FrameArrays,
  GraphArrays,
  Interval,
  Region,
  TraceArrays,
} from '../../model/graphs/arrays.ts';
import { coarsen } from '../../model/maps/coarsen.ts';
import { DataError } from '../errors.ts';
import { MAX_VALUES_PER_REPLY } from '../limits.ts';
import { extremes } from './decimate.ts';
import type { ExactFrame, Frames } from './frames.ts';
import type { OpenGraph } from './openGraph.ts';
import type { Trace } from './traces.ts';

/** A reply gets further frames only while it stays under this size, which bounds a reader's memory. */
const MAX_VALUES_PER_WINDOW = 2 ** 21;
const MAX_FRAMES_PER_WINDOW = 4096;

export const framesAtOnce = (frames: Frames): number =>
  Math.max(
    1,
    Math.min(
      frames.maxAtOnce ?? MAX_FRAMES_PER_WINDOW,
      Math.floor(MAX_VALUES_PER_WINDOW / frames.valuesPerFrame),
    ),
  );

export function union(intervals: (Interval | null | undefined)[]): Interval | null {
  const [min, max] = intervals.reduce<Interval>(
    (all, next) => (next ? [Math.min(all[0], next[0]), Math.max(all[1], next[1])] : all),
    [Infinity, -Infinity],
  );
  return min <= max ? [min, max] : null;
}

export function spanOf(values: Float64Array): Interval | null {
  const [a, b] = extremes(values, 0, values.length).map((i) => values[i]);
  return Number.isFinite(a) ? [Math.min(a, b), Math.max(a, b)] : null;
}

export function toFloat32(exact: ExactFrame, maxNodes = Infinity): Frame {
  if (exact.kind === 'lines') return exact;
  const range = spanOf(exact.values);
  const [min, max] = range ?? [0, 0];
  const frame =
    exact.values.length > maxNodes ** 2
      ? {
          ...exact,
          ...coarsen(exact, [maxNodes, maxNodes], [min, max]),
          range: range ?? undefined,
          isCoarse: true,
        }
      : exact;
  // Values that lie far from zero would lose their differences in float32.
  const offset = Math.abs(min) > 256 * (max - min) ? min : 0;
  const values = offset === 0 ? frame.values : frame.values.map((value) => value - offset);
  return { ...frame, values: new Float32Array(values), offset };
}

function traceArrays(traces: Trace[], query: ArraysQuery): Omit<TraceArrays, 'axes'> {
  const share = Math.floor(MAX_VALUES_PER_REPLY / 2 / traces.length);
  const limit = Math.min(query.limit ?? share, share);
  const window = { min: query.x_min, max: query.x_max, limit, margin: true };
  const parts = traces.map((trace) => ({
    span: trace.span(),
    count: trace.count(window),
    series: trace.read(window),
  }));
  return {
    kind: 'traces',
    timeRange: union(parts.map(({ span }) => span)) ?? [0, 0],
    decimated: parts.some(({ count }) => count > limit),
    series: parts.map(({ series }) => series),
  };
}

function frameArrays(frames: Frames, query: ArraysQuery): Omit<FrameArrays, 'axes'> {
  const { start = 0, count = 1, slice = 0 } = query;
  const frameCount = frames.count();
  const times = frames.times();
  const slices = frames.slices();
  if (start >= frameCount) {
    throw new DataError('invalid_query', `start is ${start}, but there are ${frameCount} frames.`);
  }
  if (slices && slice >= slices.length) {
    throw new DataError('invalid_query', `slice is ${slice}, but there are ${slices.length}.`);
  }
  const { r_min = -Infinity, r_max = Infinity, z_min = -Infinity, z_max = Infinity } = query;
  const sides: Region = [r_min, r_max, z_min, z_max];
  const region = sides.some(Number.isFinite) ? sides : undefined;
  const length = Math.min(count, frameCount - start, framesAtOnce(frames));
  return {
    kind: 'frames',
    frameCount,
    ...(start === 0 && times && { times }),
    ...(start === 0 && frames.path && { path: frames.path() }),
    ...(slices && { slices }),
    ...(frames.nodes && { nodes: frames.nodes }),
    start,
    frames: frames
      .read(start, length, slice, region)
      .map((frame) => toFloat32(frame, query.max_nodes)),
  };
}

export function graphArrays(open: OpenGraph, query: ArraysQuery): GraphArrays {
  const arrays =
    open.kind === 'traces' ? traceArrays(open.traces, query) : frameArrays(open.frames, query);
  return { ...arrays, axes: open.axes };
}
