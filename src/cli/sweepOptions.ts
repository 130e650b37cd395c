/** Reads a sweep's plan from the command line. */
import type { SweepPlan, Variation } from '../model/api/sweeps.ts';
import { MAX_SWEEP_PARAMETERS, MAX_SWEEP_POINTS } from '../model/sweep/limits.ts';
import { readTypedNumber } from '../model/typedNumber.ts';

export interface PlanOptions {
  vary: string[];
  samples?: string;
  seed?: string;
  time?: string;
}

function numberIn(text: string, option: string): number {
  const value = readTypedNumber(text);
  if (value === undefined)
    throw new Error(`In ${option}, ${JSON.stringify(text)} is not a number.`);
  return value;
}

function wholeIn(
  text: string | undefined,
  option: string,
  least: number,
  most: number,
): number | undefined {
  if (text === undefined) return undefined;
  const value = numberIn(text, option);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Error(`In ${option}, ${text} must be a whole number from ${least} to ${most}.`);
}

function variationOf(text: string): Variation {
  const option = `--vary ${text}`;
  const [, name, list] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  const [from, to, count, ...rest] = list?.split(':') ?? [];
  if (!name || rest.length > 0)
    throw new Error(`${option} must be name=1,2,3 or name=from:to:count.`);
  if (to === undefined)
    return { name, values: list.split(',').map((value) => numberIn(value, option)) };
  return {
    name,
    from: numberIn(from, option),
    to: numberIn(to, option),
    count: wholeIn(count, option, 2, MAX_SWEEP_POINTS),
  };
}

export function planFrom({ vary, samples, seed, time }: PlanOptions): SweepPlan {
  if (vary.length > MAX_SWEEP_PARAMETERS)
    throw new Error(`A sweep varies at most ${MAX_SWEEP_PARAMETERS} numbers.`);
  return {
    parameters: vary.map(variationOf),
    samples: wholeIn(samples, '--samples', 2, MAX_SWEEP_POINTS),
    seed: wholeIn(seed, '--seed', 0, 2 ** 32 - 1),
    time: time === undefined ? undefined : numberIn(time, '--time'),
  };
}
