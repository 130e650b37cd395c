/** Finds out who sent a request, from its API key or its cookie. */
import type { FastifyRequest } from 'fastify';
import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import { now, type Database } from '../db/database.ts';
import { precompiled } from '../db/precompiled.ts';
import { refusal } from '../http/errors.ts';
import { findTokenHolder, NOTEBOOK_TOKEN_PREFIX } from '../notebooks/tokens.ts';
import { SESSION_COOKIE, type Caller } from './caller.ts';
import { hashSecret } from './secrets.ts';

const holderOfHash = precompiled((db, hash: string) =>
  db
    .selectFrom('api_keys')
    .innerJoin('users', 'users.id', 'api_keys.user_id')
    .selectAll('users')
    .select('api_keys.workspace_id')
    .where('key_hash', '=', hash)
    .where('disabled_at', 'is', null),
);

function findKeyHolder(db: Database, key: string): ReturnType<typeof findTokenHolder> {
  if (key.startsWith(NOTEBOOK_TOKEN_PREFIX)) return findTokenHolder(db, key);
  return holderOfHash(db, hashSecret(key));
}

async function keyCaller(db: Database, key: string): Promise<Caller> {
  const row = await findKeyHolder(db, key);
  if (!row) throw refusal(403, 'authentication_failed', 'This API key is not valid.');
  const { workspace_id: workspaceId, ...user } = row;
  const notebookTokenHash = key.startsWith(NOTEBOOK_TOKEN_PREFIX) ? hashSecret(key) : undefined;
  return { kind: 'key', user, workspaceId, notebookTokenHash };
}

/**
 * If a request has both a key and a cookie, the key counts, so it can do no more than the key
 * allows.
 */
export async function identify(request: FastifyRequest, db: Database): Promise<Caller> {
  const key = request.headers['x-api-key'];
  if (key !== undefined) return keyCaller(db, String(key));

  const token = request.cookies[SESSION_COOKIE];
  if (!token) return { kind: 'anonymous' };
  const user = await db
    .selectFrom('user_tokens')
    .innerJoin('users', 'users.id', 'user_tokens.user_id')
    .selectAll('users')
    .where('token_hash', '=', hashSecret(token))
    .where('purpose', '=', 'session')
    .where('expires_at', '>', now())
    .executeTakeFirst();
  const expected = request.headers[EXPECTED_USER_HEADER];
  if (expected && expected !== user?.id) return { kind: 'anonymous' };
  return user ? { kind: 'session', user } : { kind: 'anonymous' };
}
