import type { Interval } from '../../model/graphs/arrays.ts';

/**
 * A scale maps `range`, in data units, to `pixels`. It works in float64, so deep zooms stay exact.
 */
export interface Scale {
  range: Interval;
  pixels: [start: number, end: number];
  log: boolean;
}

/**
 * Returns the function from a value to its pixel. It gives NaN where a log scale has no place for
 * the value.
 */
export function pixelMapper({ range, pixels, log }: Scale): (value: number) => number {
  const [start, end] = pixels;
  const [min, max] = log ? range.map(Math.log10) : range;
  const factor = (end - start) / (max - min);
  if (!log) return (value) => start + (value - min) * factor;
  return (value) => (value > 0 ? start + (Math.log10(value) - min) * factor : NaN);
}

export function toValue(
  { range: [min, max], pixels: [start, end], log }: Scale,
  pixel: number,
): number {
  const fraction = (pixel - start) / (end - start);
  return log ? min * (max / min) ** fraction : min + (max - min) * fraction;
}

/** Whether a range is wide enough for its ticks to be told apart in float64. */
export function isDrawable([min, max]: Interval, log: boolean): boolean {
  const size = Math.max(Math.abs(min), Math.abs(max));
  return max - min > size * 2e-15 && max - min > 1e-290 && size < 1e300 && (!log || min > 0);
}

/** The range between two pixels, or the present one where that would be too narrow or too wide. */
export function rangeBetween(scale: Scale, a: number, b: number): Interval {
  const first = toValue(scale, a);
  const second = toValue(scale, b);
  const range: Interval = [Math.min(first, second), Math.max(first, second)];
  return isDrawable(range, scale.log) ? range : scale.range;
}

export function panned(scale: Scale, pixels: number): Interval {
  return rangeBetween(scale, scale.pixels[0] - pixels, scale.pixels[1] - pixels);
}

/** The range after a zoom. A factor below 1 zooms in, and the value under `pivot` stays there. */
export function zoomed(scale: Scale, pivot: number, factor: number): Interval {
  const [start, end] = scale.pixels.map((pixel) => pivot + (pixel - pivot) * factor);
  return rangeBetween(scale, start, end);
}
