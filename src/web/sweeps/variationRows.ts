/** What the sweep's dialog holds for each varied number, in the units that it shows. */
import type { Parameter, Variation } from '../../model/api/sweeps.ts';
import { INPUT_FIELDS, type InputField } from '../../model/simulation/fields.ts';
import { DECIMAL_COMMA, hasDecimalComma } from '../../model/typedNumber.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { fromShown, toShown } from '../charts/shownUnits.ts';
import type { Reading } from '../components/fields/useEntry.ts';
import { readListCell } from '../simulations/input/cellText.ts';

export interface VariationRow {
  parameter: Parameter;
  isList: boolean;
  list: string;
  from: number;
  to: number;
  count: number;
}

const FIRST_COUNT = 5;

export const isHeating = ({ unit }: Parameter): boolean => unit === 'W' || unit === 'MW';

/** A new row ranges around the present value, or lists the choices of a field that has them. */
export function rowFor(parameter: Parameter): VariationRow {
  const value = toShown(parameter, parameter.value ?? 0);
  const spread = isHeating(parameter) ? 0.5 : 0.1;
  const [from, to] = value
    ? [1 - spread, 1 + spread].map((share) => toDigits(share * value, 3))
    : [0, 1];
  const choices = INPUT_FIELDS[parameter.name as InputField]?.options?.map(
    (option) => option.value,
  );
  return {
    parameter,
    isList: choices !== undefined,
    list: (choices ?? [from, to]).join(', '),
    from,
    to,
    count: FIRST_COUNT,
  };
}

export function readList(text: string): Reading<number[]> {
  // In "1,5 2,5" the commas are decimal, and in "1,2,3" they are not.
  if (hasDecimalComma(text) && /[\s;]/.test(text.trim())) return { fault: DECIMAL_COMMA };
  const items = readListCell(text);
  const unread = items.find((item) => typeof item === 'string');
  if (unread) return { fault: `“${unread.slice(0, 30)}” is not a number` };
  return items.length > 0 ? { value: items as number[] } : { fault: 'Enter some numbers' };
}

export function variationOf(
  { parameter, isList, list, from, to, count }: VariationRow,
  isSampled: boolean,
): Variation {
  const { name } = parameter;
  const range = { name, from: fromShown(parameter, from), to: fromShown(parameter, to) };
  if (isSampled) return range;
  if (!isList) return { ...range, count };
  const reading = readList(list);
  return {
    name,
    values: 'value' in reading ? reading.value.map((value) => fromShown(parameter, value)) : [],
  };
}
