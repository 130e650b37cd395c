import { HEATERS } from './stepFields.ts';

const HEATER_FIELDS = new Set<string>(HEATERS);

/** The value of a step's list at `fraction` of the way from one step that gives it to the next. */
export function mixLists(field: string, from: number[], to: number[], fraction: number): number[] {
  if (HEATER_FIELDS.has(field)) {
    // A heater that is off may have any shape, so it takes that of the other end.
    if (from[0] === 0) return to.with(0, fraction * to[0]);
    if (to[0] === 0) return from.with(0, (1 - fraction) * from[0]);
  }
  return from.map((value, k) => value + fraction * (to[k] - value));
}
