import { randomUUID } from 'node:crypto';
import {
  EVERYONE,
  KEYS,
  OWNER,
  READERS,
  SIGNED_IN,
  type Rows,
} from '../../support/serverPermissions.ts';

const named = () => ({ body: { name: randomUUID() } });

export const rows: Rows = {
  'POST /workspaces/{workspace_id}/owner/': {
    allow: OWNER,
    prepare: ({ editor }) => ({ body: { collaborator_id: editor.user.id } }),
    spoilsScene: true,
  },
  'GET /me/lost_workspaces/': { allow: SIGNED_IN },
  'DELETE /me/lost_workspaces/{lost_id}/': {
    allow: SIGNED_IN,
    prepare: ({ owner }) => ({ params: { lost_id: owner.workspaceId } }),
  },
  'GET /dicts/workspace_roles/': { allow: EVERYONE },
  'GET /workspaces/': { allow: [...SIGNED_IN, ...KEYS] },
  'POST /workspaces/': { allow: SIGNED_IN, prepare: named },
  'GET /workspaces/{workspace_id}/': { allow: READERS },
  'PATCH /workspaces/{workspace_id}/': { allow: OWNER, prepare: named },
  'DELETE /workspaces/{workspace_id}/': { allow: OWNER, spoilsScene: true },
};
