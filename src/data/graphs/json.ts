/** Graph data as JSON. It is written in pieces, so that no tree of arrays is ever built. */
import type { Series } from '../../model/graphs/arrays.ts';
import type { DataQuery, GraphData } from '../../model/graphs/data.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { Variable } from '../../model/graphs/template.ts';
import { DataError } from '../errors.ts';
import { grouped, limits } from '../limits.ts';
import { framesAtOnce } from './arrays.ts';
import type { ExactFrame, Frames, Grid } from './frames.ts';
import type { OpenGraph } from './open-graph.ts';
import { bisect } from './order.ts';
import { isCurve } from './signals.ts';
import type { Trace } from './traces.ts';

/** JSON text, in pieces that lie outside the JavaScript heap. */
type Json = Buffer[];

interface Body {
  shape: number[];
  timeCount: number;
  data: Record<string, Json>;
}

const text = (value: unknown): Json => [Buffer.from(JSON.stringify(value))];
const [opening, comma, closing] = ['[', ',', ']'].map((mark) => Buffer.from(mark));
const list = (items: Json[]): Json => [
  opening,
  ...items.flatMap((item, i) => (i > 0 ? [comma, ...item] : item)),
  closing,
];

function numbers(values: Float64Array): Json {
  const pieces: Json[] = [];
  for (let at = 0; at < values.length; at += 2 ** 16) {
    pieces.push([text([...values.subarray(at, at + 2 ** 16)])[0].subarray(1, -1)]);
  }
  return list(pieces);
}

function checkSize(values: number): void {
  if (values <= limits.valuesPerReply) return;
  throw new DataError(
    'too_large',
    `The reply would hold ${grouped(values)} values; the limit is ${grouped(limits.valuesPerReply)}. Ask for less with limit, first_frame, x_min or x_max.`,
  );
}

function errorBars(series: Series[], write: (rows: Float64Array[]) => Json): Body['data'] {
  const bars = series.flatMap(({ error }) => error ?? []);
  if (bars.length === 0) return {};
  const [above, below] = [bars.map((bar) => bar.above), bars.map((bar) => bar.below)];
  const isEven = above.every((row, i) => isSame(row, below[i]));
  return { y_err: write(above), ...(!isEven && { y_err_below: write(below) }) };
}

const isSame = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

function traceBody(trace: Trace, query: DataQuery): Body {
  const window = {
    min: query.x_min,
    max: query.x_max,
    limit: query.limit ?? Infinity,
    margin: false,
  };
  const timeCount = trace.count({ limit: Infinity, margin: false });
  if (!query.first_frame) checkSize(Math.min(trace.count(window), window.limit));
  const series = query.first_frame ? trace.first(window) : trace.read(window);
  const errors = errorBars([series], ([row]) => numbers(row));
  const data = { x: numbers(series.x), y: numbers(series.y), ...errors };
  return { shape: [series.y.length], timeCount, data };
}

function chosenFrames(frames: Frames, query: DataQuery): number[] {
  const { x_min: min = -Infinity, x_max: max = Infinity, limit = Infinity } = query;
  const times = frames.times();
  const from = times ? bisect(times, (time) => time >= min) : 0;
  const count = Math.max(0, (times ? bisect(times, (time) => time > max) : 1) - from);
  const length = Math.min(count, query.first_frame ? 1 : limit);
  const step = length > 1 ? (count - 1) / (length - 1) : 0;
  return Array.from({ length }, (_, i) => from + Math.round(i * step));
}

function* eachFrame(frames: Frames, indices: number[], slice?: number): Iterable<ExactFrame> {
  const isRun = indices.length === (indices.at(-1) ?? 0) - indices[0] + 1;
  const step = isRun ? framesAtOnce(frames) : 1;
  for (let i = 0; i < indices.length; i += step) {
    yield* frames.read(indices[i], Math.min(step, indices.length - i), slice);
  }
}

/** One array if the coordinate stands still, and one for each time if it moves. */
const coordinate = (rows: Float64Array[]): Json =>
  rows.length > 0 && rows.every((row) => isSame(row, rows[0]))
    ? numbers(rows[0])
    : list(rows.map(numbers));

const longest = (rows: Float64Array[]): number =>
  rows.reduce((most, { length }) => Math.max(most, length), 0);

function mapBody(frames: Frames, indices: number[]): Omit<Body, 'timeCount'> {
  const slices = frames.slices();
  const [r, z]: Float64Array[][] = [[], []];
  const bySlice = Array.from({ length: slices?.length ?? 1 }, (_, slice) =>
    Array.from(eachFrame(frames, indices, slice) as Iterable<Grid>, (grid, t) => {
      [r[t], z[t]] = [grid.r, grid.z];
      const row = (j: number) => grid.values.subarray(j * grid.r.length, (j + 1) * grid.r.length);
      return [Buffer.concat(list(Array.from(grid.z, (_, j) => numbers(row(j)))))];
    }),
  );
  const y = indices.map((_, t) => (slices ? list(bySlice.map((maps) => maps[t])) : bySlice[0][t]));
  return {
    shape: [indices.length, ...(slices ? [slices.length] : []), longest(z), longest(r)],
    data: {
      y: list(y),
      ...(slices && { extra_dimension: numbers(slices) }),
      extra_dimension1: coordinate(r),
      extra_dimension2: coordinate(z),
    },
  };
}

function lineBody(series: Series[], curve: boolean): Omit<Body, 'timeCount'> {
  const across = series.map(({ x }) => x);
  const shape = [series.length, longest(across)];
  if (curve) {
    const points = series.map(({ x, y }) => text(Array.from(x, (r, i) => [r, y[i]])));
    return { shape: [...shape, 2], data: { y: list(points) } };
  }
  const rows = (all: Float64Array[]): Json => list(all.map(numbers));
  const y = rows(series.map(({ y }) => y));
  return { shape, data: { y, extra_dimension: coordinate(across), ...errorBars(series, rows) } };
}

function framesBody(open: OpenGraph & { kind: 'frames' }, query: DataQuery): Body {
  const { frames, graph } = open;
  const indices = chosenFrames(frames, query);
  const isMap = ['2D', '3D'].includes(graph.type.name);
  const share = graph.type.name === '1D' ? 2 * open.names.length : 1;
  checkSize(
    Math.ceil(frames.valuesPerFrame / share) * indices.length * (frames.slices()?.length ?? 1),
  );
  const pick = (frame: ExactFrame): Series => {
    const series = (frame as { series: Series[] }).series[query.series ?? 0];
    // A view would keep the values of all the other series alive.
    return { ...series, y: series.y.slice() };
  };
  const { shape, data } = isMap
    ? mapBody(frames, indices)
    : lineBody(Array.from(eachFrame(frames, indices), pick), isCurve(graph));
  const times = frames.times();
  const x = numbers(Float64Array.from(indices, (index) => times?.[index] ?? NaN));
  return { shape, timeCount: frames.count(), data: { x, ...data } };
}

export function graphJson(open: OpenGraph, mapping: MappingItem[], query: DataQuery): Uint8Array {
  const { series = 0 } = query;
  if (series >= open.names.length) {
    const last = open.names.length - 1;
    throw new DataError('invalid_query', `series is ${series}, but they run from 0 to ${last}.`);
  }
  const { shape, timeCount, data } =
    open.kind === 'traces' ? traceBody(open.traces[series], query) : framesBody(open, query);
  const notes = Object.entries(open.axes);
  const units = Object.fromEntries(notes.map(([variable, { unit }]) => [variable, unit]));
  const head: Omit<GraphData, 'data'> = {
    graph: open.graph,
    mapping,
    shape,
    time_count: timeCount,
    units: { y: units.y1, ...units },
    assumed_units: notes.filter(([, { assumed }]) => assumed).map(([name]) => name as Variable),
    labels: Object.fromEntries(
      notes.flatMap(([name, { label }]) => (label ? [[name, label]] : [])),
    ),
    series_names: open.names,
  };
  const pieces = [
    Buffer.from(`${JSON.stringify(head).slice(0, -1)},"data":{`),
    ...Object.entries(data).flatMap(([name, json], i) => [
      Buffer.from(`${i > 0 ? ',' : ''}"${name}":`),
      ...json,
    ]),
    Buffer.from('}}'),
  ];
  // Not Buffer.concat, whose small results share a pool that cannot be handed to another thread.
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
