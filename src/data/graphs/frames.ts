/** The frames of a profile, map, curve or set of points, in ascending time. */
import { apiAxes } from '../../model/graphs/apiNames.ts';
import type { Series } from '../../model/graphs/arrays.ts';
import { isCustom } from '../../model/graphs/catalogue.ts';
import { hasSlices, isGeometry, isMap, kindOf } from '../../model/graphs/kinds.ts';
import type { AxisRole } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { DataError } from '../errors.ts';
import { lazy } from '../memo.ts';
import { product } from '../slabs.ts';
import { cached } from './cache.ts';
import type { Field } from './field.ts';
import { ascendingOrder, ascends, reordered } from './order.ts';
import type { Signal } from './signals.ts';

/** A map in full precision, with both axes ascending and R running fastest. */
export interface Grid {
  kind: 'map';
  r: Float64Array;
  z: Float64Array;
  values: Float64Array;
}

export type ExactFrame = { kind: 'lines'; series: Series[] } | Grid;

export interface Frames {
  count(): number;
  /** Undefined where the graph has no time. */
  times(): Float64Array | undefined;
  slices(): Float64Array | undefined;
  valuesPerFrame: number;
  read(start: number, count: number, slice?: number): ExactFrame[];
}

type Run = [start: number, count: number];

/** Reads a run of frames, and picks a frame and row out of it; a field without them repeats. */
function readRun(field: Field, inner: AxisRole[], x: Run, slice?: number) {
  const window = { x, ...(slice !== undefined && { extra_dimension: [slice, 1] as Run }) };
  const values = field.read(['x', 'series', ...inner], window);
  const size = product(inner.map((role) => field.length(role) ?? 1));
  const rows = field.length('series') ?? 1;
  const moves = field.length('x') !== undefined;
  return (frame: number, row = 0): Float64Array => {
    const at = ((moves ? frame * rows : 0) + (rows > 1 ? row : 0)) * size;
    return values.subarray(at, at + size);
  };
}

/** A profile runs along its coordinate. A custom graph may be a loop, so it is only ever turned round. */
function profileOrder(x: Float64Array, graph: GraphTemplate): Uint32Array | undefined {
  if (!isCustom(graph)) return ascendingOrder(x);
  return ascends(x.toReversed()) ? ascendingOrder(x) : undefined;
}

function profiles({ lead, fields, rows }: Signal, run: Run, graph: GraphTemplate) {
  const { extra_dimension: coordinate, y_err, y_err_below = y_err } = fields;
  const [x, y, above, below] = [coordinate, lead, y_err, y_err_below].map(
    (field) => field && readRun(field, ['extra_dimension'], run),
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

/** Joins the parts of a curve, with one NaN between them and their padding taken off. */
function curves({ lead, fields, rows: [{ name }] }: Signal, run: Run, graph: GraphTemplate) {
  const [r, z] = [lead, fields.y2 as Field].map((field) => readRun(field, ['point'], run));
  const isPoints = kindOf(graph).drawnAs === 'points';
  // No machine has a point at R = 0: codes write (0, 0), or a negative R, for "none".
  const isNone = (r: number, z: number): boolean =>
    Number.isNaN(r + z) || (!isCustom(graph) && (isPoints ? r <= 0 : r === 0 && z === 0));
  return (frame: number): Series[] => {
    const [x, y]: number[][] = [[], []];
    const lift = (): void => {
      if (!isPoints && (x.length === 0 || Number.isNaN(x.at(-1)))) return;
      x.push(NaN);
      y.push(NaN);
    };
    for (let part = 0; part < (lead.length('series') ?? 1); part++) {
      const heights = z(frame, part);
      r(frame, part).forEach((radius, i) => {
        if (isNone(radius, heights[i])) return lift();
        x.push(radius);
        y.push(heights[i]);
      });
      if (!isPoints) lift();
    }
    const end = isPoints ? x.length : -1;
    return [{ name, x: Float64Array.from(x.slice(0, end)), y: Float64Array.from(y.slice(0, end)) }];
  };
}

function maps({ lead, fields }: Signal, run: Run, slice?: number) {
  const values = readRun(lead, ['extra_dimension2', 'extra_dimension1'], run, slice);
  const [radii, heights] = (['extra_dimension1', 'extra_dimension2'] as const).map((role) =>
    readRun(fields[role] as Field, [role], run),
  );
  return (frame: number): Grid => {
    const [r, z, stored] = [radii(frame), heights(frame), values(frame)];
    const [across, up] = [ascendingOrder(r), ascendingOrder(z)];
    if (!across && !up) return { kind: 'map', r, z, values: stored };
    const grid = { r: reordered(r, across), z: reordered(z, up) };
    // A time slice that the file leaves out has no grid either.
    if (grid.r.length < 2 || grid.z.length < 2) {
      const unit = Float64Array.of(0, 1);
      return { kind: 'map', r: unit, z: unit, values: new Float64Array(4).fill(NaN) };
    }
    const sorted = new Float64Array(grid.r.length * grid.z.length);
    for (let j = 0; j < grid.z.length; j++) {
      const row = (up?.[j] ?? j) * r.length;
      sorted.set(reordered(stored.subarray(row, row + r.length), across), j * grid.r.length);
    }
    return { kind: 'map', ...grid, values: sorted };
  };
}

export function valuesPerFrame(graph: GraphTemplate, signals: Signal[]): number {
  const kind = kindOf(graph);
  const roles = apiAxes(isMap(kind) ? ['r', 'z'] : ['series', 'radial', 'point']);
  const sizes = signals.map(({ lead }) => product(roles.map((role) => lead.length(role) ?? 1)));
  return sizes.reduce((sum, size) => sum + size * (isMap(kind) ? 1 : 2), 0);
}

export function openFrames(graph: GraphTemplate, signals: Signal[]): Frames {
  const [{ fields }] = signals;
  const kind = kindOf(graph);
  const clock = cached(
    () => {
      const stored = fields.x?.read(['x']);
      const order = stored && ascendingOrder(stored);
      // One slice whose time was left empty is still a slice.
      if (!stored || (stored.length === 1 && order)) return { times: undefined, order: undefined };
      if (order?.length === 0) throw new DataError('unreadable_dataset', 'Every time is missing.');
      return { times: reordered(stored, order), order };
    },
    ({ times }) => 2 * (times?.byteLength ?? 0),
  );
  const stack = lazy(() => {
    const stored = hasSlices(kind) ? fields.extra_dimension?.read(['extra_dimension']) : undefined;
    const order = stored && ascendingOrder(stored);
    return { slices: stored && reordered(stored, order), order };
  });

  function readStored(run: Run, slice: number): ExactFrame[] {
    const length = run[1];
    if (isMap(kind)) {
      const at = hasSlices(kind) ? (stack().order?.[slice] ?? slice) : undefined;
      const frame = maps(signals[0], run, at);
      return Array.from({ length }, (_, i) => frame(i));
    }
    const parts = signals.map((signal) =>
      (isGeometry(kind) ? curves : profiles)(signal, run, graph),
    );
    return Array.from({ length }, (_, i) => ({
      kind: 'lines',
      series: parts.flatMap((frame) => frame(i)),
    }));
  }

  return {
    count: () => clock().times?.length ?? 1,
    times: () => clock().times,
    slices: () => stack().slices,
    valuesPerFrame: valuesPerFrame(graph, signals),
    read(start, count, slice = 0) {
      const wanted = clock().order?.subarray(start, start + count);
      if (!wanted) return readStored([start, count], slice);
      const first = wanted.reduce((a, b) => Math.min(a, b));
      const span = wanted.reduce((a, b) => Math.max(a, b)) - first + 1;
      if (span > 2 * count) return [...wanted].flatMap((index) => readStored([index, 1], slice));
      const stored = readStored([first, span], slice);
      return Array.from(wanted, (index) => stored[index - first]);
    },
  };
}
