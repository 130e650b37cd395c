import { parseObject } from '../../model/jsonObject.ts';
import type { Preferences } from '../../model/preferences.ts';
import validators from '../../model/preferences.ts?validators';

const validate = validators.preferencesSchema;

function removeAt(root: object, pointer: string): void {
  const keys = pointer.split('/').slice(1);
  const path = keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const last = path.pop()!;
  const parent = path.reduce((node, key) => Reflect.get(node, key), root);
  if (Array.isArray(parent)) parent.splice(Number(last), 1);
  else Reflect.deleteProperty(parent, last);
}

/**
 * Parses stored preferences. An invalid value falls back to its default, or is dropped from its
 * list. Unknown keys are kept.
 */
export function parsePreferences(json: string | null): Preferences {
  const preferences = parseObject(json);
  while (!validate(preferences)) {
    // The deepest fault is removed first, so that one bad entry does not cost its valid neighbours.
    const pointers = validate.errors!.map(({ instancePath }) => instancePath);
    removeAt(
      preferences,
      pointers.reduce((deepest, next) => (next.length > deepest.length ? next : deepest)),
    );
  }
  return preferences as Preferences;
}
