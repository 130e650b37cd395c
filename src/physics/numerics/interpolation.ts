import { clamp } from './vectors.ts';

/** The k for which xs[k] ≤ x < xs[k + 1], kept within the table. `xs` ascends. */
function intervalOf(xs: ArrayLike<number>, x: number): number {
  let low = 0;
  let high = xs.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (xs[middle] <= x) low = middle;
    else high = middle;
  }
  return low;
}

/** Interpolates linearly between the points of a table, and is constant beyond its ends. */
export function interpolateLinear(xs: ArrayLike<number>, ys: ArrayLike<number>, x: number): number {
  if (x <= xs[0]) return ys[0];
  if (x >= xs[xs.length - 1]) return ys[xs.length - 1];
  const k = intervalOf(xs, x);
  return ys[k] + ((x - xs[k]) / (xs[k + 1] - xs[k])) * (ys[k + 1] - ys[k]);
}

/** A smooth curve through three or more points: cubic pieces with the slopes of local parabolas. */
export function smoothCurve(xs: Float64Array, ys: Float64Array): (x: number) => number {
  const last = xs.length - 1;
  const slopes = new Float64Array(xs.length);
  for (let k = 0; k <= last; k++) {
    const middle = Math.min(Math.max(k, 1), last - 1);
    const before = (ys[middle] - ys[middle - 1]) / (xs[middle] - xs[middle - 1]);
    const after = (ys[middle + 1] - ys[middle]) / (xs[middle + 1] - xs[middle]);
    const curvature = (after - before) / (xs[middle + 1] - xs[middle - 1]);
    slopes[k] = before + curvature * (2 * xs[k] - xs[middle] - xs[middle - 1]);
  }
  return (x) => {
    const k = intervalOf(xs, x);
    const width = xs[k + 1] - xs[k];
    const t = (x - xs[k]) / width;
    const rise = ys[k + 1] - ys[k];
    const bow = (1 - t) * (slopes[k] * width - rise) + t * (rise - slopes[k + 1] * width);
    return ys[k] + t * (rise + (1 - t) * bow);
  };
}

/**
 * A smooth curve that stays between the two points on either side, and is constant beyond the ends.
 */
export function boundedCurve(xs: Float64Array, ys: Float64Array): (x: number) => number {
  const curve = smoothCurve(xs, ys);
  return (x) => {
    const k = intervalOf(xs, x);
    const value = curve(clamp(x, xs[0], xs[xs.length - 1]));
    return clamp(value, Math.min(ys[k], ys[k + 1]), Math.max(ys[k], ys[k + 1]));
  };
}
