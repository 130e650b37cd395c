import { randomUUID } from 'node:crypto';
import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import { apiKeySchema, createdApiKeySchema } from '../../model/api/workspaces.ts';
import { hashSecret, newSecret } from '../accounts/secrets.ts';
import { now } from '../db/database.ts';
import { notFound } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';

export const listApiKeys = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/api_keys/',
  aliases: ['/workspaces/:workspace_id/api-keys/'],
  summary: 'List the API keys, without their secrets',
  permission: 'viewApiKeys',
  response: Type.Array(apiKeySchema),
  async handle({ workspace }, { db }) {
    const rows = await db
      .selectFrom('api_keys')
      .innerJoin('users', 'users.id', 'api_keys.user_id')
      .select(['api_keys.id', 'alias', 'api_keys.created_at', 'first_name', 'last_name'])
      .where('workspace_id', '=', workspace.id)
      .orderBy('api_keys.created_at')
      .execute();
    return rows.map(({ first_name, last_name, ...key }) => ({
      ...key,
      workspace: workspace.id,
      created_by: { first_name, last_name },
    }));
  },
});

export const createApiKey = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/api_keys/',
  aliases: ['/workspaces/:workspace_id/api-keys/'],
  summary: 'Create an API key',
  description: "The key reaches this workspace alone, with its creator's current role.",
  permission: 'manageApiKeys',
  body: Type.Object({ alias: text(200) }),
  response: createdApiKeySchema,
  status: 201,
  async handle({ workspace, user, body }, { db }) {
    const key = `spx_${newSecret()}`;
    const alias = requiredText(body.alias, 'alias', 'Alias');
    const shown = { id: randomUUID(), alias, created_at: now() };
    await db
      .insertInto('api_keys')
      .values({ ...shown, workspace_id: workspace.id, user_id: user.id, key_hash: hashSecret(key) })
      .execute();
    const created_by = { first_name: user.first_name, last_name: user.last_name };
    return { ...shown, key, workspace: workspace.id, created_by };
  },
});

export const deleteApiKey = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/api_keys/:api_key_id/',
  aliases: ['/workspaces/:workspace_id/api-keys/:api_key_id/'],
  summary: 'Delete an API key',
  permission: 'manageApiKeys',
  async handle({ workspace, params }, { db }) {
    await db
      .deleteFrom('api_keys')
      .where('workspace_id', '=', workspace.id)
      .where('id', '=', params.api_key_id)
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('API key'));
  },
});
