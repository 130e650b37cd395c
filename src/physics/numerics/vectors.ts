export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** Adds `factor` times `source` to `target`. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let k = 0; k < source.length; k++) target[k] += factor * source[k];
}

/** Multiplies `values` by `factor` in place. */
export function scale(values: Float64Array, factor: number): void {
  for (let k = 0; k < values.length; k++) values[k] *= factor;
}

export function scaled(values: Float64Array, factor: number): Float64Array {
  const result = new Float64Array(values.length);
  // Adding 0 turns a product of −0 into 0.
  for (let k = 0; k < values.length; k++) result[k] = factor * values[k] + 0;
  return result;
}

export function total(values: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < values.length; k++) sum += values[k];
  return sum;
}

export function tabulate(length: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let k = 0; k < length; k++) values[k] = valueAt(k);
  return values;
}

/** The integers from 0 to `length` − 1. */
export const indicesUpTo = (length: number): Int32Array => new Int32Array(length).map((_, k) => k);

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** The differences between neighbours, values[k + 1] − values[k]. */
export function differences(values: Float64Array): Float64Array {
  const result = new Float64Array(values.length - 1);
  for (let k = 0; k < result.length; k++) result[k] = values[k + 1] - values[k];
  return result;
}

/** The number that lies `fraction` of the way from one number to another. */
export const between = (from: number, to: number, fraction: number): number =>
  from + fraction * (to - from);

export function largestDifference(a: Float64Array, b: Float64Array): number {
  let largest = 0;
  for (let k = 0; k < a.length; k++) {
    const difference = Math.abs(a[k] - b[k]);
    // Math.max is slow, and is called only where it matters: for a larger difference, or NaN.
    if (!(difference <= largest)) largest = Math.max(largest, difference);
  }
  return largest;
}
