/** Edits of the list of steps, through one block's table. None touches another block's fields. */
import { MAX_STEPS } from '../../../model/simulation/limits.ts';
import { readTypedNumber } from '../../../model/typedNumber.ts';
import { readColumn } from '../input/cellText.ts';
import { inStepOrder, type DraftStep } from '../input/draft.ts';
import type { Block, Column } from './blocks.ts';

/** No power, deposited around the axis. */
const IDLE_HEATER = [0, 0, 0.3, 2];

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

const asList = (value: unknown): unknown[] | undefined =>
  Array.isArray(value)
    ? value.length > 0
      ? value
      : undefined
    : typeof value === 'number'
      ? [value]
      : undefined;

export const cellValue = (step: DraftStep, { field, index }: Column): unknown =>
  index === undefined ? step[field] : asList(step[field])?.[index];

/** For each step, the array that the solver would use there: linear between those given, and held beyond. */
function arraysInEffect(
  steps: readonly DraftStep[],
  field: string,
  length: number,
): (place: number) => unknown[] {
  const given = steps.flatMap((step, place) => (asList(step[field]) ? [place] : []));
  const fallback = field === 'signals' ? Array<number>(length).fill(0) : IDLE_HEATER;
  let next = 0;
  return (place) => {
    while (given[next] < place) next++;
    const [before, after] = [steps[given[next - 1]], steps[given[next]]];
    if (given[next] === place) return asList(after[field])!;
    if (!before || !after) return asList((before ?? after)?.[field]) ?? fallback;
    const fraction =
      (Number(steps[place].step) - Number(before.step)) /
      (Number(after.step) - Number(before.step));
    const [from, to] = [asList(before[field]), asList(after[field])] as number[][];
    return from.map(
      (value, i) => Number((value + fraction * (to[i] - value)).toPrecision(10)) || 0,
    );
  };
}

/** @param rows Ascending places in `steps`, one for each of `values`. */
export function withCells(
  steps: readonly DraftStep[],
  rows: readonly number[],
  column: Column,
  values: readonly unknown[],
  circuits: number,
): DraftStep[] {
  const { field, index } = column;
  const length = field === 'signals' ? circuits : IDLE_HEATER.length;
  const inEffect = index === undefined ? undefined : arraysInEffect(steps, field, length);
  const changed = [...steps];
  for (const [row, place] of rows.entries()) {
    let value = values[row];
    if (inEffect) {
      const others = inEffect(place);
      const list = Array.from({ length }, (_, i) => (i === index ? value : (others[i] ?? null)));
      const isCleared =
        field === 'signals' ? list.every((item) => item === null) : list[0] === null;
      value = isCleared ? null : list;
    }
    changed[place] = { ...steps[place], [field]: value };
  }
  return changed;
}

/** Throws the message for the user. */
export function withPastedColumn(
  steps: readonly DraftStep[],
  block: Block,
  column: Column,
  text: string,
  circuits: number,
): DraftStep[] {
  const values = readColumn(text);
  const rows = rowsOf(steps, block);
  if (values.length !== rows.length) {
    throw new Error(
      `Pasted array length (${values.length}) does not match the existing steps length (${rows.length}) for ${block.name}`,
    );
  }
  return withCells(steps, rows, column, values, circuits);
}

const belongsTo = ({ fields }: Block, key: string): boolean =>
  (fields as readonly string[]).includes(key.replace(/_comment$/, ''));

const partOf = (step: DraftStep, keeps: (key: string) => boolean): DraftStep =>
  Object.fromEntries(Object.entries(step).filter(([key]) => keeps(key)));

/** A step that is left with only its number goes too. */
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

/** A new row of signals starts from the values in effect there, so that adding it changes nothing. */
export function withNewRow(
  steps: readonly DraftStep[],
  block: Block,
  number: number,
  isNull: boolean,
  circuits: number,
  heater?: string,
): DraftStep[] {
  const added = withFieldsAt(
    steps,
    number,
    Object.fromEntries(block.fields.map((field) => [field, null])),
  );
  const field = block.name === 'signals' ? 'signals' : heater;
  if (isNull || !field) return added;
  const place = added.findIndex(({ step }) => step === number);
  return added.with(place, {
    ...added[place],
    [field]: arraysInEffect(added, field, circuits)(place),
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
