/** A null among a step's signals, or among a heater's values, is interpolated on its own. */
import { HEATERS } from './stepFields.ts';

type Step = Record<string, unknown>;

const LIST_FIELDS = ['signals', ...HEATERS] as const;

interface Knot {
  step: number;
  value: number;
}

const hasGap = (list: unknown): list is unknown[] => Array.isArray(list) && list.includes(null);

/** A value is linear between two knots, and is held after the last one. */
function valueBetween(step: number, before?: Knot, after?: Knot): number | undefined {
  if (!before || !after) return before?.value;
  const fraction = (step - before.step) / (after.step - before.step || 1);
  return before.value + fraction * (after.value - before.value);
}

/**
 * Fills the gaps at one index of a field's lists, in place. `lists` has the field's value at each
 * of the ascending step `numbers`.
 */
function fillColumn(numbers: number[], lists: unknown[][], index: number, isShape: boolean): void {
  const knots: Knot[] = [];
  const gaps: { row: number; knotsBefore: number }[] = [];
  for (const [row, list] of lists.entries()) {
    const value = list[index];
    if (value === null) gaps.push({ row, knotsBefore: knots.length });
    // A heater that is off may have any shape, so its shape says nothing about its neighbours'.
    else if (typeof value === 'number' && !(isShape && list[0] === 0))
      knots.push({ step: numbers[row], value });
  }
  for (const { row, knotsBefore } of gaps) {
    const value = valueBetween(numbers[row], knots[knotsBefore - 1], knots[knotsBefore]);
    lists[row][index] = value ?? null;
  }
}

/**
 * Gives the steps with their gaps filled, in the same order, and leaves the originals as they are.
 * A gap that no earlier step gives a value for stays null.
 *
 * @param maxLength Gaps past this many values stay too, which bounds the work on a bad input.
 */
export function withGapsFilled<Item>(steps: Item[], maxLength: number): Item[] {
  const records = steps as (Step | null | undefined)[];
  const fields = LIST_FIELDS.filter((field) => records.some((step) => hasGap(step?.[field])));
  if (fields.length === 0) return steps;
  const filled = [...records];
  for (const field of fields) {
    const rows = filled
      .flatMap((step, place) => {
        const list = step?.[field];
        return Array.isArray(list) && typeof step!.step === 'number'
          ? { place, number: step!.step, list: [...list] as unknown[] }
          : [];
      })
      .sort((a, b) => a.number - b.number);
    const numbers = rows.map(({ number }) => number);
    const lists = rows.map(({ list }) => list);
    const length = Math.min(lists[0]?.length ?? 0, maxLength);
    for (let index = 0; index < length; index++)
      fillColumn(numbers, lists, index, field !== 'signals' && index > 0);
    for (const { place, list } of rows) filled[place] = { ...filled[place], [field]: list };
  }
  return filled as Item[];
}
