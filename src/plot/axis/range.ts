import { nice } from 'd3-array';
import type { Interval } from '../../model/graphs/arrays.ts';
import { isDrawable } from './scale.ts';

export const EMPTY: Interval = [Infinity, -Infinity];

export function union(intervals: Iterable<Interval | null | undefined>): Interval {
  let [min, max] = EMPTY;
  for (const interval of intervals) {
    if (interval && interval[0] < min) min = interval[0];
    if (interval && interval[1] > max) max = interval[1];
  }
  return [min, max];
}

export function intersection(intervals: Interval[]): Interval {
  return [Math.max(...intervals.map(([min]) => min)), Math.min(...intervals.map(([, max]) => max))];
}

/** The least and the greatest of the finite values above `floor`. */
export function extentOf(
  values: ArrayLike<number>,
  floor = -Infinity,
  from = 0,
  to = values.length,
): Interval {
  let [min, max] = EMPTY;
  for (let i = from; i < to; i++) {
    const value = values[i];
    if (value < min && value > floor) min = value;
    if (value > max && value > floor && value < Infinity) max = value;
  }
  return [min, max];
}

/** Gives some width to an empty range, or to one of a single value. */
export function drawable([min, max]: Interval, log = false): Interval {
  if (isDrawable([min, max], log)) return [min, max];
  if (!(max >= min) || !isDrawable([max - Math.abs(max), max + Math.abs(max)], false))
    return log ? [1, 10] : [-1, 1];
  if (log) return max > 0 ? [max / 2, max * 2] : [1, 10];
  return [max - Math.abs(max) / 10, max + Math.abs(max) / 10];
}

/**
 * Widens a range to round numbers with room around the data, so that an axis seldom moves during
 * play.
 */
export function padded(extent: Interval, log = false): Interval {
  const [min, max] = drawable(extent, log);
  if (log) return [min / (max / min) ** 0.04, max * (max / min) ** 0.04];
  const room = (max - min) * 0.03;
  return nice(min - room, max + room, 20);
}

/** The range of an ascending axis. */
export const ends = (axis: Float64Array): Interval => [axis[0], axis[axis.length - 1]];
