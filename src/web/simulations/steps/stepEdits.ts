/**
 * The edits that one table makes to the list of steps. None touches a field that the table does not
 * show.
 */
import { MAX_STEPS } from '../../../model/simulation/limits.ts';
import { readTypedNumber } from '../../../model/typedNumber.ts';
import { inStepOrder, type DraftStep } from '../input/draft.ts';
import type { Block, Column } from './blocks.ts';
import { asList, IDLE_HEATER, listsInEffect } from './listsInEffect.ts';

/** The places in `steps` of a block's rows. */
export function rowsOf(steps: readonly DraftStep[], { fields }: Block): number[] {
  const own = new Set<string>(fields);
  const rows: number[] = [];
  for (const [place, step] of steps.entries()) {
    for (const key in step) {
      if (!own.has(key)) continue;
      rows.push(place);
      break;
    }
  }
  return rows;
}

export const cellValue = (step: DraftStep, { field, index }: Column): unknown =>
  index === undefined ? step[field] : asList(step[field])?.[index];

/**
 * The first value in a null row gives the row's other cells the values in effect there.
 *
 * @param rows Ascending places in `steps`, one for each of `values`.
 */
export function withCells(
  steps: readonly DraftStep[],
  rows: readonly number[],
  { field, index }: Column,
  values: readonly unknown[],
  circuits: number,
): DraftStep[] {
  const length = field === 'signals' ? circuits : IDLE_HEATER.length;
  let inEffect: ReturnType<typeof listsInEffect> | undefined;

  function listWith(value: unknown, place: number): unknown[] | null {
    const own = asList(steps[place][field]);
    if (!own && value === null) return null;
    const others = own ?? (inEffect ??= listsInEffect(steps, field, length))(place);
    const list = Array.from({ length }, (_, i) => (i === index ? value : (others[i] ?? null)));
    return list.every((item) => item === null) ? null : list;
  }

  const changed = [...steps];
  for (const [row, place] of rows.entries()) {
    const value = index === undefined ? values[row] : listWith(values[row], place);
    changed[place] = { ...steps[place], [field]: value };
  }
  return changed;
}

/** Empties the given columns of some rows, which are then interpolated. */
export const withCellsCleared = (
  steps: readonly DraftStep[],
  rows: readonly number[],
  columns: readonly Column[],
  circuits: number,
): DraftStep[] =>
  columns.reduce(
    (before, column) =>
      withCells(
        before,
        rows,
        column,
        rows.map(() => null),
        circuits,
      ),
    [...steps],
  );

const belongsTo = ({ fields }: Block, key: string): boolean =>
  (fields as readonly string[]).includes(key.replace(/_comment$/, ''));

const partOf = (step: DraftStep, keeps: (key: string) => boolean): DraftStep =>
  Object.fromEntries(Object.entries(step).filter(([key]) => keeps(key)));

/** Removes rows from a table. A step that is left with only its number is removed too. */
export function withoutRows(
  steps: readonly DraftStep[],
  block: Block,
  isRemoved: (step: DraftStep, place: number) => boolean,
): DraftStep[] {
  return steps.flatMap((step, place) => {
    if (!isRemoved(step, place)) return [step];
    const rest = partOf(step, (key) => !belongsTo(block, key));
    return Object.keys(rest).some((key) => key !== 'step' && key !== 'step_comment') ? [rest] : [];
  });
}

function withFieldsAt(steps: readonly DraftStep[], number: number, fields: DraftStep): DraftStep[] {
  const place = steps.findIndex(({ step }) => step === number);
  return place < 0
    ? inStepOrder([...steps, { step: number, ...fields }])
    : steps.with(place, { ...steps[place], ...fields });
}

/** A new row starts from the values in effect there, so that adding it changes nothing. */
export function withNewRow(
  steps: readonly DraftStep[],
  block: Block,
  number: number,
  isNull: boolean,
  circuits: number,
): DraftStep[] {
  const added = withFieldsAt(
    steps,
    number,
    Object.fromEntries(block.fields.map((field) => [field, null])),
  );
  if (isNull || (block.name !== 'signals' && block.name !== 'heating')) return added;
  const [field] = block.fields;
  const place = added.findIndex(({ step }) => step === number);
  // Even a power of 0 before a heater's first step would start a ramp up to that step.
  if (block.name === 'heating' && added.findIndex((step) => asList(step[field])) > place)
    return added;
  const length = field === 'signals' ? circuits : IDLE_HEATER.length;
  return added.with(place, {
    ...added[place],
    [field]: listsInEffect(added, field, length)(place),
  });
}

export function withRowRenumbered(
  steps: readonly DraftStep[],
  block: Block,
  place: number,
  number: number,
): DraftStep[] {
  const fields = partOf(steps[place], (key) => belongsTo(block, key));
  return withFieldsAt(
    withoutRows(steps, block, (_, at) => at === place),
    number,
    fields,
  );
}

export function newStepFault(
  text: string,
  isTaken: (number: number) => boolean,
): string | undefined {
  const number = readTypedNumber(text);
  if (text.trim() === '') return 'Step number is required';
  if (number === undefined) return 'Step number must be a number';
  if (number < 0) return 'Step number must be positive';
  if (number >= MAX_STEPS) return `Step number must be less than ${MAX_STEPS}`;
  if (!Number.isInteger(number)) return 'Step number must be an integer';
  return isTaken(number) ? 'Step with this number already exists' : undefined;
}
