import { Type } from 'typebox';
import { MAX_PREFERENCES_LENGTH, storedPreferencesSchema } from '../../model/api/accounts.ts';
import { text } from '../../model/api/fields.ts';
import { withChanges } from '../../model/preferenceChanges.ts';
import { invalid } from '../http/errors.ts';
import { route } from '../http/route.ts';

const PATH = '/me/preferences/';

const changeSchema = Type.Object({
  path: Type.Array(Type.Union([text(200), Type.Object({ entry: text(200) })]), {
    minItems: 1,
    maxItems: 10,
    description: 'Names of fields. In a list, `entry` is the text or the `id` of one entry.',
  }),
  value: Type.Optional(Type.Unknown({ description: 'Left out, to remove what is there.' })),
});

export const getPreferences = route({
  method: 'GET',
  path: PATH,
  summary: "Get the user's preferences",
  permission: 'account',
  response: storedPreferencesSchema,
  handle: ({ user }) => ({ preferences: user.preferences }),
});

export const savePreferences = route({
  method: 'PUT',
  path: PATH,
  summary: "Replace the user's preferences",
  permission: 'account',
  body: storedPreferencesSchema,
  response: storedPreferencesSchema,
  async handle({ user, body: { preferences } }, { db }) {
    await db.updateTable('users').set({ preferences }).where('id', '=', user.id).execute();
    return { preferences };
  },
});

export const changePreferences = route({
  method: 'PATCH',
  path: PATH,
  summary: "Change parts of the user's preferences",
  description: 'Everything else stays as it is stored.',
  permission: 'account',
  body: Type.Object({ changes: Type.Array(changeSchema, { maxItems: 2000 }) }),
  response: storedPreferencesSchema,
  handle: ({ user, body: { changes } }, { db }) =>
    db.transaction().execute(async (trx) => {
      const stored = await trx
        .selectFrom('users')
        .select('preferences')
        .where('id', '=', user.id)
        .executeTakeFirstOrThrow();
      const preferences = withChanges(stored.preferences, changes);
      if (preferences.length > MAX_PREFERENCES_LENGTH) {
        const limit = MAX_PREFERENCES_LENGTH.toLocaleString('en');
        throw invalid('changes', `Preferences can hold at most ${limit} characters.`);
      }
      await trx.updateTable('users').set({ preferences }).where('id', '=', user.id).execute();
      return { preferences };
    }),
});
