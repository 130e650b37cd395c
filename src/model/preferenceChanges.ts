/** Preferences are saved as what changed in them, so that one tab never undoes another's edits. */
import { isJsonObject, parseObject, type JsonObject } from './jsonObject.ts';

/**
 * A segment names an object's field, or the entry of a list that is this text or has it as its
 * `id`.
 */
type PathSegment = string | { entry: string };

export interface PreferenceChange {
  path: PathSegment[];
  /** A change without a value removes what is at its path. */
  value?: unknown;
}

const keyOf = (entry: unknown): string => String(isJsonObject(entry) ? entry.id : entry);

function changesOfParts(
  before: Map<string, unknown>,
  after: Map<string, unknown>,
  pathOf: (key: string) => PathSegment[],
): PreferenceChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changesBetween(before.get(key), after.get(key), pathOf(key)),
  );
}

export function changesBetween(
  before: unknown,
  after: unknown,
  path: PathSegment[] = [],
): PreferenceChange[] {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    const byKey = (list: unknown[]) => new Map(list.map((entry) => [keyOf(entry), entry]));
    return changesOfParts(byKey(before), byKey(after), (entry) => [...path, { entry }]);
  }
  if ((isJsonObject(before) || before === null) && isJsonObject(after)) {
    const byName = (fields: JsonObject | null) => new Map(Object.entries(fields ?? {}));
    return changesOfParts(byName(before), byName(after), (name) => [...path, name]);
  }
  return [{ path, value: after }];
}

function changed(node: unknown, [segment, ...rest]: PathSegment[], value: unknown): unknown {
  if (segment === undefined) return value;
  if (typeof segment === 'string') {
    const fields = new Map(Object.entries(isJsonObject(node) ? node : {}));
    const next = changed(fields.get(segment), rest, value);
    if (next === undefined) fields.delete(segment);
    else fields.set(segment, next);
    return Object.fromEntries(fields);
  }
  const list: unknown[] = Array.isArray(node) ? node : [];
  const index = list.findIndex((entry) => keyOf(entry) === segment.entry);
  // An edit inside an entry that was removed meanwhile does not bring a part of it back.
  if (index < 0) return rest.length > 0 || value === undefined ? list : [...list, value];
  const next = changed(list[index], rest, value);
  return next === undefined ? list.toSpliced(index, 1) : list.with(index, next);
}

/** Applies changes to the preferences, which it takes and returns as JSON text. */
export function withChanges(json: string | null, changes: PreferenceChange[]): string {
  return JSON.stringify(
    changes.reduce<unknown>(
      (preferences, { path, value }) => changed(preferences, path, value),
      parseObject(json),
    ),
  );
}
