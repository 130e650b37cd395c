/** Preferences are saved as what changed in them, so that one tab never undoes another's edits. */
import { isFields, parseObject, type Fields } from './jsonObject.ts';

/** The name of a field, or the entry of a list that is this text or has it as its `id`. */
type Step = string | { entry: string };

export interface PreferenceChange {
  path: Step[];
  /** A change without a value removes what is at its path. */
  value?: unknown;
}

const keyOf = (entry: unknown): string => String(isFields(entry) ? entry.id : entry);

function changesOfParts(
  before: Map<string, unknown>,
  after: Map<string, unknown>,
  pathOf: (key: string) => Step[],
): PreferenceChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changesBetween(before.get(key), after.get(key), pathOf(key)),
  );
}

export function changesBetween(
  before: unknown,
  after: unknown,
  path: Step[] = [],
): PreferenceChange[] {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    const byKey = (list: unknown[]) => new Map(list.map((entry) => [keyOf(entry), entry]));
    return changesOfParts(byKey(before), byKey(after), (entry) => [...path, { entry }]);
  }
  if ((isFields(before) || before === null) && isFields(after)) {
    const byName = (fields: Fields | null) => new Map(Object.entries(fields ?? {}));
    return changesOfParts(byName(before), byName(after), (name) => [...path, name]);
  }
  return [{ path, value: after }];
}

function changed(node: unknown, [step, ...rest]: Step[], value: unknown): unknown {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const fields = new Map(Object.entries(isFields(node) ? node : {}));
    const next = changed(fields.get(step), rest, value);
    if (next === undefined) fields.delete(step);
    else fields.set(step, next);
    return Object.fromEntries(fields);
  }
  const list: unknown[] = Array.isArray(node) ? node : [];
  const index = list.findIndex((entry) => keyOf(entry) === step.entry);
  // An edit inside an entry that was removed meanwhile does not bring a part of it back.
  if (index < 0) return rest.length > 0 || value === undefined ? list : [...list, value];
  const next = changed(list[index], rest, value);
  return next === undefined ? list.toSpliced(index, 1) : list.with(index, next);
}

/** Takes and gives the preferences as JSON. */
export function withChanges(json: string | null, changes: PreferenceChange[]): string {
  return JSON.stringify(
    changes.reduce<unknown>(
      (preferences, { path, value }) => changed(preferences, path, value),
      parseObject(json),
    ),
  );
}
