import { bisectCenter, bisectLeft, bisectRight } from 'd3-array';
import type { Interval } from '../model/graphs/arrays.ts';

export const nearestIndex: (ascending: Float64Array, value: number) => number = bisectCenter;

/** The index of the first point at or above a typed value, or else of the last point. */
export function indexAtOrAbove(ascending: Float64Array, value: number, tolerance = 0): number {
  return Math.min(bisectLeft(ascending, value - tolerance), ascending.length - 1);
}

/** The indices from the first inside the interval to one past the last. */
export function indicesWithin(ascending: Float64Array, [min, max]: Interval): [number, number] {
  return [bisectLeft(ascending, min), bisectRight(ascending, max)];
}

/** The position of a value along an axis, as a fractional index. It is NaN outside the axis. */
export function fractionalIndex(ascending: Float64Array, value: number): number {
  const last = ascending.length - 1;
  if (!(value >= ascending[0] && value <= ascending[last])) return NaN;
  const below = bisectRight(ascending, value) - 1;
  if (below === last) return last;
  return below + (value - ascending[below]) / (ascending[below + 1] - ascending[below]);
}

/**
 * Interpolates linearly at a fractional index. Exactly on a sample, its neighbour may be missing.
 */
export function valueAt(values: ArrayLike<number>, index: number): number {
  const below = Math.floor(index);
  const fraction = index - below;
  if (fraction === 0) return values[below];
  return values[below] + (values[below + 1] - values[below]) * fraction;
}

/** The first index in `[from, to)` at or above `value`, else `to`. A good `guess` spares most of the search. */
export function indexNear(
  sorted: Float64Array,
  value: number,
  from: number,
  to: number,
  guess: number,
): number {
  let low = Math.min(Math.max(guess, from), to);
  let high = low;
  for (let step = 1; low > from && sorted[low - 1] >= value; step *= 4)
    low = Math.max(from, low - step);
  for (let step = 1; high < to && sorted[high] < value; step *= 4) high = Math.min(to, high + step);
  return bisectLeft(sorted, value, low, high);
}
