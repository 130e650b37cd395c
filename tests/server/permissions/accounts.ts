import { issueToken } from '../../../src/server/accounts/tokens.ts';
import { PASSWORD, registrationForm } from '../../support/server.ts';
import { EVERYONE, SIGNED_IN, type Rows, type Scene } from '../../support/serverPermissions.ts';

async function tokenOfSomeone({ server, once }: Scene, purpose: 'verify_email' | 'reset_password') {
  const { user } = await once('someone', () => server.register());
  return issueToken(server.services.db, user.id, purpose);
}

export const rows: Rows = {
  'POST /auth/user/': { allow: EVERYONE, prepare: () => ({ body: registrationForm() }) },
  'GET /auth/user/': { allow: SIGNED_IN },
  'POST /auth/login/': {
    allow: EVERYONE,
    prepare: ({ owner }) => ({ body: { email: owner.user.email, password: PASSWORD } }),
  },
  'POST /auth/logout/': { allow: EVERYONE },
  'POST /auth/verify/': {
    allow: EVERYONE,
    prepare: async (scene) => ({ query: { token: await tokenOfSomeone(scene, 'verify_email') } }),
  },
  'POST /auth/verify/resend/': { allow: SIGNED_IN },
  'POST /auth/password/change/': {
    allow: SIGNED_IN,
    prepare: () => ({ body: { current_password: PASSWORD, new_password: PASSWORD } }),
    spoilsScene: true,
  },
  'POST /auth/password/reset/': {
    allow: EVERYONE,
    prepare: () => ({ body: { email: 'nobody@example.org' } }),
  },
  'POST /auth/password/reset/confirm/': {
    allow: EVERYONE,
    prepare: async (scene) => ({
      body: { token: await tokenOfSomeone(scene, 'reset_password'), new_password: PASSWORD },
    }),
  },
};
