/** Linear interpolation that never reaches across a gap or beyond the data. */
import type { Series } from '../../model/graphs/arrays.ts';
import { invalidFormula } from '../errors.ts';
import type { ExactFrame, Grid } from '../graphs/frames.ts';
import { ascends, SAME_PLACE } from '../graphs/order.ts';

/**
 * Returns the fractional index of each place along ascending nodes, or NaN outside them. A place
 * that differs from a node only by rounding is that node, so that it is not lost at an end or a gap.
 */
export function indicesAlong(nodes: Float64Array, places: Float64Array): Float64Array {
  const indices = new Float64Array(places.length);
  const last = nodes.length - 1;
  let k = 0;
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    while (k < last - 1 && nodes[k + 1] <= place) k++;
    while (k > 0 && nodes[k] > place) k--;
    const step = last > 0 ? nodes[k + 1] - nodes[k] : Infinity;
    const slack = Math.min(SAME_PLACE * Math.abs(place), step / 100);
    if (Math.abs(place - nodes[k]) <= slack) indices[i] = k;
    else if (Math.abs(place - nodes[k + 1]) <= slack) indices[i] = k + 1;
    else if (place > nodes[k] && place < nodes[k + 1]) indices[i] = k + (place - nodes[k]) / step;
    else indices[i] = NaN;
  }
  return indices;
}

export function atIndex(values: Float64Array, index: number, offset = 0): number {
  if (Number.isNaN(index)) return NaN;
  const k = Math.floor(index);
  const below = values[offset + k];
  return k === index ? below : below + (values[offset + k + 1] - below) * (index - k);
}

export function areSame(a: Float64Array, b: Float64Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function interpolate(x: Float64Array, y: Float64Array, places: Float64Array): Float64Array {
  if (areSame(x, places)) return y;
  const values = indicesAlong(x, places);
  for (let i = 0; i < values.length; i++) values[i] = atIndex(y, values[i]);
  return values;
}

/** A custom graph's profile may be padded, or be a loop. */
export function ascendingPart({ name, x, y }: Series): Series {
  const hasPlace = (_: number, i: number): boolean => !Number.isNaN(x[i]);
  const part = ascends(x) ? { name, x, y } : { name, x: x.filter(hasPlace), y: y.filter(hasPlace) };
  if (ascends(part.x)) return part;
  throw invalidFormula(`The coordinate of ${name} turns back, so it has no one value at a place.`);
}

export function profileAt(series: Series, places: Float64Array): Float64Array {
  if (areSame(series.x, places)) return series.y;
  const { x, y } = ascendingPart(series);
  return interpolate(x, y, places);
}

function atNode({ r, values }: Grid, column: number, row: number): number {
  if (Number.isNaN(row)) return NaN;
  const j = Math.floor(row);
  const below = atIndex(values, column, j * r.length);
  return j === row
    ? below
    : below + (atIndex(values, column, (j + 1) * r.length) - below) * (row - j);
}

/** Interpolates a map bilinearly at the points (r[i], z[i]). */
export function mapAt(grid: Grid, r: Float64Array, z: Float64Array): Float64Array {
  const rows = indicesAlong(grid.z, z);
  return indicesAlong(grid.r, r).map((column, i) => atNode(grid, column, rows[i]));
}

function mapOn(grid: Grid, { r, z }: Grid): Float64Array {
  if (areSame(grid.r, r) && areSame(grid.z, z)) return grid.values;
  const columns = indicesAlong(grid.r, r);
  const values = new Float64Array(r.length * z.length);
  indicesAlong(grid.z, z).forEach((row, j) =>
    values.set(
      columns.map((column) => atNode(grid, column, row)),
      j * r.length,
    ),
  );
  return values;
}

/** Returns the values of one signal of a frame at the nodes of a signal of another. */
export function onNodesOf(
  target: ExactFrame,
  targetIndex: number,
  source: ExactFrame,
  sourceIndex: number,
): Float64Array {
  if (target.kind === 'map' || source.kind === 'map') return mapOn(source as Grid, target as Grid);
  return profileAt(source.series[sourceIndex], target.series[targetIndex].x);
}

/** Makes a frame on the nodes of `frame`, with a signal for each of `parts`. Error bars are dropped. */
export function withValues(
  frame: ExactFrame,
  parts: { name: string; index: number; values: Float64Array }[],
): ExactFrame {
  if (frame.kind === 'map') return { ...frame, values: parts[0].values };
  const series = parts.map(({ name, index, values }) => ({
    name,
    x: frame.series[index].x,
    y: values,
  }));
  return { kind: 'lines', series };
}
