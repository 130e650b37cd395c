import { SIGNED_IN, type Rows } from '../../support/serverPermissions.ts';

export const rows: Rows = {
  'GET /me/replica_builder_persistence/': { allow: SIGNED_IN },
  'PUT /me/replica_builder_persistence/': {
    allow: SIGNED_IN,
    prepare: async () => ({ body: { persistence: '[]' } }),
  },
};
