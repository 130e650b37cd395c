import { SIGNED_IN, type Rows } from '../../support/serverPermissions.ts';

export const rows: Rows = {
  'GET /me/preferences/': { allow: SIGNED_IN },
  'PUT /me/preferences/': { allow: SIGNED_IN, prepare: () => ({ body: { preferences: '{}' } }) },
  'PATCH /me/preferences/': {
    allow: SIGNED_IN,
    prepare: () => ({ body: { changes: [{ path: ['graphSettings', 'legend'], value: false }] } }),
  },
};
