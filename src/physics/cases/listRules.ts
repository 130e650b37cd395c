/** Rules for the lists of a case. `field` is a path below `inputs`. */
import { InputError } from '../errors.ts';

export function checkLength(field: string, values: unknown[], length: number, each: string): void {
  if (values.length === length) return;
  throw new InputError(
    `inputs.${field}`,
    `must have ${length} values, one for each ${each}, but has ${values.length}`,
  );
}

export function checkRising(field: string, values: number[]): void {
  const falling = values.findIndex((value, k) => value <= values[k - 1]);
  if (falling > 0)
    throw new InputError(`inputs.${field}[${falling}]`, 'must exceed the value before it');
}
