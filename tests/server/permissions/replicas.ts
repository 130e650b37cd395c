import { randomUUID } from 'node:crypto';
import { succeed } from '../../support/serverClient.ts';
import {
  READERS,
  SIGNED_IN,
  WRITERS,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';

const TWINS = '/workspaces/{workspace_id}/twins/';

/**
 * Inserts a twin's row directly. Designing a twin takes seconds, and these calls read only the row.
 */
async function storedTwin({ server, owner }: Scene) {
  const id = randomUUID();
  const definition = JSON.stringify({ description: '', machine: { circuits: [] }, presets: [] });
  const row = {
    id,
    workspace_id: owner.workspaceId,
    name: id,
    definition,
    replica: '{}',
    created_at: '',
  };
  await server.services.db.insertInto('drawn_twins').values(row).execute();
  return { params: { twin_id: id } };
}

export const rows: Rows = {
  'GET /me/replica_builder_persistence/': { allow: SIGNED_IN },
  'PUT /me/replica_builder_persistence/': {
    allow: SIGNED_IN,
    prepare: async () => ({ body: { persistence: '[]' } }),
  },
  [`GET ${TWINS}`]: { allow: READERS },
  [`GET ${TWINS}{twin_id}/replica/`]: { allow: READERS, prepare: storedTwin },
  [`DELETE ${TWINS}{twin_id}/`]: { allow: WRITERS, prepare: storedTwin },
  [`POST ${TWINS}`]: {
    allow: WRITERS,
    prepare: async ({ owner }) => ({
      body: {
        name: randomUUID(),
        replica: await succeed(owner.get(`${owner.workspace}/twins/hl3/replica/`)),
      },
    }),
  },
};
