import { EVERYONE, SIGNED_IN, type Rows } from '../../support/serverPermissions.ts';

const report = () => ({ body: { message: 'Something', page: '/app' } });

export const rows: Rows = {
  'GET /health/': { allow: EVERYONE },
  'GET /config/': { allow: EVERYONE },
  'GET /openapi.json/': { allow: EVERYONE },
  'POST /feedback/': { allow: SIGNED_IN, prepare: report },
  'POST /browser_errors/': { allow: EVERYONE, prepare: report },
};
