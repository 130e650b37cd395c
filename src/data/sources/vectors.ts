/** Reads a source that has one long axis, as a column of a table has, whichever axis that is. */
import { sizeOf, type SourceArray } from './sourceArray.ts';

const VALUES_PER_BLOCK = 2 ** 17;

export const isVector = (source: SourceArray): boolean =>
  source.shape.filter((length) => length > 1).length === 1;

export function readVector(source: SourceArray, start: number, count: number): Float64Array {
  return source.read({
    start: source.shape.map((length) => (length > 1 ? start : 0)),
    count: source.shape.map((length) => (length > 1 ? count : 1)),
  });
}

/** Yields the values a block at a time, each with the index of its first. */
export function* blocksOf(
  source: SourceArray,
  from = 0,
  to = sizeOf(source),
): Iterable<[values: Float64Array, start: number]> {
  for (let start = from; start < to; start += VALUES_PER_BLOCK) {
    yield [readVector(source, start, Math.min(VALUES_PER_BLOCK, to - start)), start];
  }
}
