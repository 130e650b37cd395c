import { withGapsFilled } from '../../../model/simulation/gaps.ts';
import { mixLists } from '../../../model/simulation/mixLists.ts';
import type { DraftStep } from '../input/draft.ts';

/** A heater that is off has no power, and a shape around the axis. */
export const IDLE_HEATER = [0, 0, 0.3, 2];

const SHOWN_DIGITS = 10;

/** A lone number stands for a list of one, and an empty list for none. */
export function asList(value: unknown): unknown[] | undefined {
  if (typeof value === 'number') return [value];
  return Array.isArray(value) && value.length > 0 ? value : undefined;
}

const isUsable = (list?: unknown[]): list is number[] =>
  list?.every((item) => typeof item === 'number') ?? false;

/**
 * Gives the signals, or a heater's values, that the solver would use at each step: linear between
 * the steps that give them, and held after the last. A heater is off before its first step.
 * The function that is returned takes ascending places in `steps`.
 */
export function listsInEffect(
  steps: readonly DraftStep[],
  field: string,
  length: number,
): (place: number) => number[] {
  const given = withGapsFilled([...steps], length).flatMap((step, place) => {
    const list = asList(step[field]);
    return isUsable(list) ? { place, number: Number(step.step), list } : [];
  });
  let next = 0;
  return (place) => {
    while (given[next]?.place < place) next++;
    const before = given[next - 1];
    const after = given[next];
    if (!before && field !== 'signals') return (after?.list ?? IDLE_HEATER).with(0, 0);
    if (!before || !after) return (before ?? after)?.list ?? Array<number>(length).fill(0);
    const fraction = (Number(steps[place].step) - before.number) / (after.number - before.number);
    return mixLists(field, before.list, after.list, fraction).map(
      (value) => Number(value.toPrecision(SHOWN_DIGITS)) || 0,
    );
  };
}
