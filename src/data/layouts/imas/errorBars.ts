/**
 * The Dictionary's error fields hold the lengths of the bars, but some writers put the bounds of
 * the interval there. Only the numbers can tell which.
 */
import { attempt, DataError } from '../../errors.ts';
import { product, wholeOf, type Slab } from '../../slabs.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';

const MAX_COMPARED_VALUES = 2 ** 16;
/** Fewer positive samples than this could have errors of a little over 100 % by chance. */
const MIN_SAMPLES_FOR_BOUNDS = 5;

/** Returns the middle of a large array, and the whole of a small one. */
function middleOf(shape: number[]): Slab {
  const { start, count } = wholeOf([...shape]);
  while (product(count) > MAX_COMPARED_VALUES) {
    const axis = count.indexOf(Math.max(...count));
    start[axis] += Math.floor(count[axis] / 4);
    count[axis] = Math.ceil(count[axis] / 2);
  }
  return { start, count };
}

interface Sample {
  value: number;
  upper: number;
  /** This is NaN where the file has no lower error. */
  lower: number;
}

/** Returns the share by number or by magnitude, whichever is larger, since a long baseline is near 0. */
function shareOf(samples: Sample[], holds: (sample: Sample) => boolean): number {
  const weight = (some: Sample[]): number =>
    some.reduce((sum, { value }) => sum + Math.abs(value), 0);
  const chosen = samples.filter(holds);
  return Math.max(chosen.length / samples.length, weight(chosen) / weight(samples) || 0);
}

/** Returns undefined where the numbers fit neither reading, or both. */
export function kindOfErrors(
  quantity: SourceArray,
  above: SourceArray,
  below: SourceArray | undefined,
): 'lengths' | 'bounds' | undefined {
  const slab = middleOf(quantity.shape);
  const read = attempt(() => [quantity.read(slab), above.read(slab), below?.read(slab) ?? []]);
  if (read instanceof DataError) return undefined;
  const [values, uppers, lowers] = read;
  const samples = Array.from(values, (value, i) => ({
    value,
    upper: uppers[i],
    lower: lowers[i] ?? NaN,
  })).filter(({ value, upper }) => Number.isFinite(value + upper) && upper !== 0);
  const hasNegative = samples.some(({ upper, lower }) => upper < 0 || lower < 0);
  // An upper bound that is not negative lies below the magnitude only where it has crossed zero.
  if (!hasNegative && shareOf(samples, ({ value, upper }) => upper < Math.abs(value)) > 0.2) {
    return 'lengths';
  }
  const encloses = samples.every(({ value, upper, lower }) => upper >= value && !(lower > value));
  const closeShare = shareOf(
    samples,
    ({ value, upper }) => upper > value && upper - value < Math.abs(value) / 2,
  );
  const isTelling = hasNegative || samples.length >= MIN_SAMPLES_FOR_BOUNDS;
  return encloses && isTelling && closeShare > 0.5 ? 'bounds' : undefined;
}
