import { Type, type Static } from 'typebox';
import {
  graphLayoutSettingsSchema,
  graphSettingsSchema,
  imagePresetSchema,
} from './graphs/settings.ts';

/** Gives each nested object the default `{}`, so that a missing group takes its fields' defaults. */
function withGroupDefaults<Schema extends object>(schema: Schema): Schema {
  const { properties, items } = schema as { properties?: Record<string, object>; items?: object };
  if (items) return { ...schema, items: withGroupDefaults(items) };
  if (!properties) return schema;
  const fields = Object.entries(properties).map(([name, field]) => [
    name,
    { ...('properties' in field && { default: {} }), ...withGroupDefaults(field) },
  ]);
  return { ...schema, properties: Object.fromEntries(fields) };
}

export const preferencesSchema = withGroupDefaults(
  Type.Object({
    graphLayoutSettings: graphLayoutSettingsSchema,
    graphSettings: graphSettingsSchema,
    graphSaverPresets: Type.Array(imagePresetSchema, { default: [] }),
    recentPublicWorkspaces: Type.Array(
      Type.Object({ id: Type.String(), lastAccessed: Type.Number() }),
      { default: [] },
    ),
  }),
);
export type Preferences = Static<typeof preferencesSchema>;
