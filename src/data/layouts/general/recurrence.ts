/** Tells whether a column of times covers the same span more than once, as several signals in one do. */
import { MAX_GROUPED_ROWS, MAX_KEY_VALUES } from '../../limits.ts';
import { perObject } from '../../memo.ts';
import { readFirst, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import { blocksOf } from '../../sources/vectors.ts';

/** Follows values that mostly rise, and notices when they fall back and cover old ground again. */
class Ascent {
  falls = 0;
  startsAgain = false;
  #previous = NaN;
  #least = Infinity;
  #most = -Infinity;
  /** The span that was covered before the last long fall. */
  #covered: [number, number] | undefined;

  add(value: number): void {
    if (value < this.#previous) {
      this.falls++;
      const isLong = this.#previous - value > (this.#most - this.#least) / 2;
      if (isLong) this.#covered = [this.#least, this.#most];
    } else if (value > this.#previous && this.#covered) {
      this.startsAgain ||= value > this.#covered[0] && this.#previous < this.#covered[1];
    }
    this.#previous = value;
    if (value < this.#least) this.#least = value;
    if (value > this.#most) this.#most = value;
  }
}

/** Shuffled times fall at every second step, and runs of three or more at most at every third. */
const MIN_RUN_LENGTH = 3;

export function recursIn(blocks: Iterable<Float64Array>): boolean {
  const upwards = new Ascent();
  const downwards = new Ascent();
  const distinct = new Set<number>();
  let count = 0;
  let repeats = 0;
  let lastRepeats = 0;
  let previous = NaN;
  for (const values of blocks) {
    for (const value of values) {
      if (Number.isNaN(value)) continue;
      count++;
      lastRepeats = value === previous ? lastRepeats + 1 : 0;
      if (value === previous) repeats++;
      if (distinct.size <= MAX_KEY_VALUES) distinct.add(value);
      previous = value;
      upwards.add(value);
      downwards.add(-value);
    }
  }
  // Zeros after the last time only pad the column.
  const padding = previous === 0 && lastRepeats + 1 < count ? lastRepeats : 0;
  const startsAgain = [upwards, downwards].some(
    ({ falls, startsAgain }) => startsAgain && MIN_RUN_LENGTH * (falls + 1) <= count,
  );
  // Where the values are too many to count, only those that repeat the one before are noticed.
  const repeated = (distinct.size > MAX_KEY_VALUES ? repeats : count - distinct.size) - padding;
  return startsAgain || (repeated > 0 && 2 * repeated >= count - padding);
}

function* valuesOf(times: SourceArray): Iterable<Float64Array> {
  // Close timestamps of 64 bits differ only once their origin is subtracted.
  const first = times.shifted ? readFirst(times) : NaN;
  const counted = first > 2 ** 53 ? times.shifted!(BigInt(first)) : times;
  for (const [values] of blocksOf(counted)) yield values;
}

/** A longer trace is refused anyway unless its times ascend. */
export const recurs = perObject(
  (times: SourceArray): boolean => sizeOf(times) <= MAX_GROUPED_ROWS && recursIn(valuesOf(times)),
);
