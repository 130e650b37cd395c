/** Computes differences between data on different grids, and their root mean squares. */
import type { Interval, MapFrame, Series } from '../../model/graphs/arrays.ts';
import { sampleAtIndex } from '../maps/field.ts';
import { memoise } from '../memo.ts';
import { fractionalIndex, indicesWithin, valueAt } from '../search.ts';

/** The points of a series that have a coordinate, in ascending order of it. */
const ascending = memoise((series: Series): Series => {
  const { x, y } = series;
  if (x.every((value, i) => value >= (i === 0 ? -Infinity : x[i - 1]))) return series;
  const order = Array.from(x.keys())
    .filter((i) => Number.isFinite(x[i]))
    .sort((i, j) => x[i] - x[j]);
  return {
    name: series.name,
    x: Float64Array.from(order, (i) => x[i]),
    y: Float64Array.from(order, (i) => y[i]),
  };
});

/**
 * Combines two series wherever both exist. Each is taken as linear between its samples, and the
 * result has a point at every sample of either, so that nothing between them is lost.
 */
export function combined(
  first: Series,
  second: Series,
  combine: (a: number, b: number) => number,
): Series {
  const a = ascending(first);
  const b = ascending(second);
  const overlap: Interval = [
    Math.max(a.x[0], b.x[0]),
    Math.min(a.x[a.x.length - 1], b.x[b.x.length - 1]),
  ];
  const [own, other] = [a, b].map(({ x }) =>
    x.subarray(...(overlap[0] <= overlap[1] ? indicesWithin(x, overlap) : [0, 0])),
  );
  const merged = new Float64Array(own.length + other.length);
  merged.set(own);
  merged.set(other, own.length);
  const x = merged.sort().filter((value, i) => value !== merged[i - 1]);
  const y = x.map((at) =>
    combine(valueAt(a.y, fractionalIndex(a.x, at)), valueAt(b.y, fractionalIndex(b.x, at))),
  );
  return { name: first.name, x, y };
}

export const seriesDifference = memoise((series: Series, reference: Series): Series =>
  combined(series, reference, (own, other) => own - other),
);

/**
 * The root mean square of a difference d is √(∫ d² dx / ∫ dx), over the part of the window where d
 * exists, so that dense sampling adds no weight.
 * On a linear piece, ∫ d² dx = Δx (d₀² + d₀d₁ + d₁²) / 3. Lone points count equally.
 */
export function seriesRms({ x, y }: Series, [min, max]: Interval = [-Infinity, Infinity]): number {
  const [first, end] = indicesWithin(x, [min, max]);
  let integral = 0;
  let length = 0;
  for (let i = Math.max(first, 1); i <= Math.min(end, x.length - 1); i++) {
    const from = Math.max(x[i - 1], min);
    const to = Math.min(x[i], max);
    const slope = (y[i] - y[i - 1]) / (x[i] - x[i - 1]);
    if (!(to > from) || !Number.isFinite(slope)) continue;
    const d0 = y[i - 1] + slope * (from - x[i - 1]);
    const d1 = y[i - 1] + slope * (to - x[i - 1]);
    integral += ((to - from) * (d0 * d0 + d0 * d1 + d1 * d1)) / 3;
    length += to - from;
  }
  return length > 0 ? Math.sqrt(integral / length) : rms(y.subarray(first, end));
}

/** The root mean square of the finite values. It is NaN if there are none. */
export function rms(values: Iterable<number>): number {
  let sum = 0;
  let count = 0;
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    sum += value * value;
    count++;
  }
  return Math.sqrt(sum / count);
}

/**
 * Subtracts the reference from a map, on the map's nodes. The reference is interpolated bilinearly.
 */
export const mapDifference = memoise((map: MapFrame, reference: MapFrame): MapFrame => {
  const columns = map.r.map((r) => fractionalIndex(reference.r, r));
  const rows = map.z.map((z) => fractionalIndex(reference.z, z));
  const width = columns.length;
  const values = map.values.map(
    (value, node) =>
      map.offset +
      value -
      sampleAtIndex(reference, columns[node % width], rows[Math.floor(node / width)]),
  );
  return { ...map, values, offset: 0 };
});

/**
 * The place on a curve that is nearest to (px, py). Unless the points are `joined`, it is one of
 * them.
 */
export function nearestOnCurve(
  px: number,
  py: number,
  { x, y }: Series,
  joined: boolean,
): { x: number; y: number; distance: number } {
  let nearest = { x: NaN, y: NaN, distance: Infinity };
  for (let i = 0; i < x.length; i++) {
    const [dx, dy] = joined ? [x[i + 1] - x[i] || 0, y[i + 1] - y[i] || 0] : [0, 0];
    const along = Math.min(
      Math.max(((px - x[i]) * dx + (py - y[i]) * dy) / (dx * dx + dy * dy) || 0, 0),
      1,
    );
    const distance = Math.hypot(x[i] + along * dx - px, y[i] + along * dy - py);
    if (distance < nearest.distance)
      nearest = { x: x[i] + along * dx, y: y[i] + along * dy, distance };
  }
  return nearest;
}

/** The RMS distance from each point to the reference's curve or, if not `joined`, to its nearest point. */
export const distanceRms = memoise((points: Series, reference: Series, joined: boolean): number =>
  rms(points.x.map((x, i) => nearestOnCurve(x, points.y[i], reference, joined).distance)),
);
