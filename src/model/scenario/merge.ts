/** Joins the edits that two people have made to one scenario. */
import { isRecord } from '../simulation/tidy.ts';
import type { Scenario, ScenarioPoint } from './schema.ts';

const CONFLICT = Symbol('conflict');

/** Compares JSON values. The order of an object's keys does not count. */
export function isSame(one: unknown, other: unknown): boolean {
  if (!isRecord(one) || !isRecord(other)) {
    if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
    return one.length === other.length && one.every((item, k) => isSame(item, other[k]));
  }
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

function merged(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(mine, base)) return theirs;
  if (isSame(theirs, base) || isSame(mine, theirs)) return mine;
  if (!isRecord(mine) || !isRecord(theirs)) return CONFLICT;
  const before = isRecord(base) ? base : {};
  const entries = Object.keys({ ...theirs, ...mine })
    .map((key) => [key, merged(before[key], mine[key], theirs[key])])
    .filter(([, value]) => value !== undefined);
  return entries.some(([, value]) => value === CONFLICT) ? CONFLICT : Object.fromEntries(entries);
}

/** A point is known by its time, so one that was moved counts as removed and added. */
const byTime = (scenario: Scenario): object => ({
  ...scenario,
  points: Object.fromEntries(scenario.points.map((point) => [point.time, point])),
});

/** There is no result if both have changed one value, or if one has changed a point that the other moved. */
export function mergeScenarios(
  base: Scenario,
  mine: Scenario,
  theirs: Scenario,
): Scenario | undefined {
  const joined = merged(byTime(base), byTime(mine), byTime(theirs));
  if (!isRecord(joined)) return undefined;
  const points = Object.values(joined.points as Record<string, ScenarioPoint>);
  return { ...(joined as Scenario), points: points.sort((one, other) => one.time - other.time) };
}
