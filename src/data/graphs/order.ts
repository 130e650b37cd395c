/** Puts samples in ascending order of a coordinate. */

/** Two times or places are the same within this share of their size, which float32 keeps. */
export const SAME_PLACE = 2e-7;

export function ascends(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (!(values[i] >= values[i - 1])) return false;
  return !Number.isNaN(values[0]);
}

/**
 * Returns the length without the padding at the end. Padding is missing values, or zeros that
 * follow ascending values which had already passed zero.
 */
export function writtenLength(values: Float64Array): number {
  let end = values.length;
  while (end > 0 && Number.isNaN(values[end - 1])) end--;
  let beforeZeros = end;
  while (beforeZeros > 0 && values[beforeZeros - 1] === 0) beforeZeros--;
  const rose =
    beforeZeros > 1 && values[beforeZeros - 1] > 0 && ascends(values.subarray(0, beforeZeros));
  return rose ? beforeZeros : end;
}

/**
 * Returns the indices of the samples that have a coordinate, in its ascending order. It returns
 * undefined if they all have one and are in order already.
 */
export function ascendingOrder(values: Float64Array): Uint32Array | undefined {
  if (ascends(values)) return undefined;
  const order = Uint32Array.from({ length: writtenLength(values) }, (_, i) => i).filter(
    (i) => !Number.isNaN(values[i]),
  );
  const sorted = (indices: Uint32Array): boolean =>
    indices.every((index, i) => i === 0 || values[index] >= values[indices[i - 1]]);
  if (sorted(order)) return order;
  return sorted(order.toReversed())
    ? order.reverse()
    : order.sort((a, b) => values[a] - values[b] || a - b);
}

export function reordered(
  values: Float64Array,
  order: ArrayLike<number> | undefined,
): Float64Array {
  if (!order) return values;
  const result = new Float64Array(order.length);
  for (let i = 0; i < order.length; i++) result[i] = values[order[i]];
  return result;
}

/** Returns the first index at which `isPast` holds. The test must hold for all later values too. */
export function bisect(values: Float64Array, isPast: (value: number) => boolean): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(values[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
