import { DECIMAL_COMMA, hasDecimalComma, readTypedNumber } from '../../../model/typedNumber.ts';
import type { Reading } from './useEntry.ts';

export interface NumberRules {
  min?: number;
  max?: number;
  whole?: boolean;
  /** Gives the reason why a number within the bounds cannot be taken, if there is one. */
  validate?: (value: number) => string | undefined;
}

export function readNumber(text: string, rules: NumberRules): Reading<number> {
  const { min = -Infinity, max = Infinity, whole, validate } = rules;
  const value = readTypedNumber(text);
  if (value === undefined)
    return { fault: hasDecimalComma(text) ? DECIMAL_COMMA : 'Enter a number' };
  if (whole && !Number.isInteger(value)) return { fault: 'Enter a whole number' };
  if (value < min) return { fault: `At least ${min}` };
  if (value > max) return { fault: `At most ${max}` };
  const fault = validate?.(value);
  return fault ? { fault } : { value };
}
