import { createKey, MEMBERS, type Rows } from '../../support/serverPermissions.ts';

export const rows: Rows = {
  'GET /workspaces/{workspace_id}/api_keys/': { allow: MEMBERS },
  'POST /workspaces/{workspace_id}/api_keys/': {
    allow: ['owner', 'editor'],
    prepare: () => ({ body: { alias: 'laptop' } }),
  },
  'DELETE /workspaces/{workspace_id}/api_keys/{api_key_id}/': {
    allow: ['owner', 'editor'],
    prepare: async ({ owner }) => ({ params: { api_key_id: (await createKey(owner)).id } }),
  },
};
