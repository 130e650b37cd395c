/** Index arithmetic for arrays of any number of axes that are stored flat, with the last axis fastest. */

/** A rectangular part of an array, given by its first index and its length along each axis. */
export interface Slab {
  start: number[];
  count: number[];
}

export const product = (lengths: number[]): number => lengths.reduce((a, b) => a * b, 1);

export const wholeOf = (shape: number[]): Slab => ({ start: shape.map(() => 0), count: shape });

export function stridesOf(shape: number[]): number[] {
  return shape.map((_, axis) => product(shape.slice(axis + 1)));
}

/**
 * Calls `visit` for each row along the last axis of `count`. It passes where the row starts in a
 * packed array of that shape, and where it starts in an array with the given `strides`.
 */
export function forEachRow(
  count: number[],
  strides: number[],
  visit: (packedAt: number, stridedAt: number) => void,
): void {
  const total = product(count);
  const rowLength = count.at(-1) ?? 1;
  const index = count.map(() => 0);
  for (let packedAt = 0, stridedAt = 0; packedAt < total; packedAt += rowLength) {
    visit(packedAt, stridedAt);
    for (let axis = count.length - 2; axis >= 0; axis--) {
      stridedAt += strides[axis];
      if (++index[axis] < count[axis]) break;
      stridedAt -= strides[axis] * count[axis];
      index[axis] = 0;
    }
  }
}

/** Copies the values that lie `strides` apart from `first` on, which can both slice and transpose. */
export function gatherStrided(
  values: Float64Array,
  first: number,
  count: number[],
  strides: number[],
): Float64Array {
  const result = new Float64Array(product(count));
  const rowLength = count.at(-1) ?? 1;
  const step = strides.at(-1) ?? 1;
  forEachRow(count, strides, (to, from) => {
    for (let i = 0, at = first + from; i < rowLength; i++, at += step) result[to + i] = values[at];
  });
  return result;
}

/** Copies a slab out of an array that is in memory. */
export function sliceOf(values: Float64Array, shape: number[], slab: Slab): Float64Array {
  const strides = stridesOf(shape);
  const first = slab.start.reduce((sum, start, axis) => sum + start * strides[axis], 0);
  return gatherStrided(values, first, slab.count, strides);
}
