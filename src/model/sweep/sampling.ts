/** Lists the values that a sweep's parameters have in each of its runs. */
import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { InputError } from '../../physics/errors.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import type { SweepPlan, Variation } from '../api/sweeps.ts';
import { MAX_SWEEP_POINTS } from './limits.ts';

/** Rounding to the first number of digits undoes the error of floats. A sample needs only the second. */
const DIGITS = { grid: 12, sample: 8 };

const isRange = ({ from, to, values }: Variation): boolean =>
  !values && from !== undefined && to !== undefined && Number.isFinite(to - from);

function listOf(variation: Variation): number[] {
  const { name, values, from, to, count } = variation;
  if (values && [from, to, count].every((part) => part === undefined)) return values;
  if (!isRange(variation) || !count)
    throw new InputError(name, 'needs either a list of values, or a range with a count');
  // Weighing both ends gives exactly 0 in the middle of a symmetric range.
  return Array.from({ length: count }, (_, k) =>
    toDigits(from! * ((count - 1 - k) / (count - 1)) + to! * (k / (count - 1)), DIGITS.grid),
  );
}

/** The last parameter changes fastest. */
function grid(variations: Variation[]): number[][] {
  const lists = variations.map(listOf);
  const size = lists.reduce((product, { length }) => product * length, 1);
  if (size > MAX_SWEEP_POINTS)
    throw new InputError('The sweep', `has ${size} runs, and the limit is ${MAX_SWEEP_POINTS}`);
  return lists.reduce<number[][]>(
    (points, list) => points.flatMap((point) => list.map((value) => [...point, value])),
    [[]],
  );
}

/** Each range is cut into as many equal parts as there are runs, and each part is sampled once. */
function latinHypercube(variations: Variation[], size: number, seed: number): number[][] {
  const random = randomLcg(seed);
  const columns = variations.map((variation) => {
    const { name, from, to, count } = variation;
    if (!isRange(variation) || count)
      throw new InputError(name, 'needs a range without a count in a Latin hypercube');
    return shuffler(random)(Array.from({ length: size }, (_, part) => part)).map((part) =>
      toDigits(from! + ((to! - from!) * (part + random())) / size, DIGITS.sample),
    );
  });
  return columns[0].map((_, run) => columns.map((column) => column[run]));
}

/** @throws InputError */
export function pointsOf({ parameters, samples, seed = 0 }: SweepPlan): number[][] {
  const repeated = parameters.find(
    ({ name }, k) => parameters.findIndex((other) => other.name === name) < k,
  );
  if (repeated) throw new InputError(repeated.name, 'is varied twice');
  return samples ? latinHypercube(parameters, samples, seed) : grid(parameters);
}
