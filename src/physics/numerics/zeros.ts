/** The values in one shared block of memory. */
const BLOCK_LENGTH = 2048;

let block = new ArrayBuffer(0);
let used = BLOCK_LENGTH;

/**
 * A new array of zeros. A transport step makes about a hundred short arrays, and memory of their own
 * would take half of its time, so they are cut from shared blocks. No part of a block is used twice.
 * An array that is sent to another thread must be copied first, or its whole block goes with it.
 */
export function zeros(length: number): Float64Array {
  if (length > BLOCK_LENGTH) return new Float64Array(length);
  if (used + length > BLOCK_LENGTH) {
    block = new ArrayBuffer(8 * BLOCK_LENGTH);
    used = 0;
  }
  used += length;
  return new Float64Array(block, 8 * (used - length), length);
}

/** A copy of `values`, in the memory of `zeros`. */
export function copyOf(values: Float64Array): Float64Array {
  const copy = zeros(values.length);
  copy.set(values);
  return copy;
}
