import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply } from 'fastify';
import type { Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';
import { invalid, type ApiError } from '../http/errors.ts';
import { isHttps } from '../http/origin.ts';
import type { Services } from '../services.ts';
import { SESSION_COOKIE } from './caller.ts';
import { hashSecret } from './secrets.ts';
import { issueToken, TOKEN_LIFETIME_MS } from './tokens.ts';

function cookieOptions({ request }: FastifyReply, { settings }: Services): CookieSerializeOptions {
  return {
    path: '/',
    httpOnly: true,
    sameSite: 'lax',
    secure: isHttps(request, settings.publicUrl),
  };
}

async function revokeCurrent({ request }: FastifyReply, { db }: Services): Promise<void> {
  const token = request.cookies[SESSION_COOKIE];
  if (!token) return;
  await db.deleteFrom('user_tokens').where('token_hash', '=', hashSecret(token)).execute();
}

export const wrongCredentials = (): ApiError =>
  invalid(null, 'The e-mail address or the password is wrong.', 'invalid_credentials');

/** Checking a password takes a while, during which it may have been replaced or its account disabled. */
async function issueSession(trx: Database, { id, password_hash }: UserRow): Promise<string> {
  const { disabled_at } = await trx
    .selectFrom('users')
    .select('disabled_at')
    .where((eb) => eb.and({ id, password_hash }))
    .executeTakeFirstOrThrow(wrongCredentials);
  if (disabled_at)
    throw invalid(
      null,
      "This account is disabled. Ask the server's administrator.",
      'account_disabled',
    );
  return issueToken(trx, id, 'session');
}

export async function startSession(
  reply: FastifyReply,
  user: UserRow,
  services: Services,
): Promise<void> {
  const token = await services.db.transaction().execute((trx) => issueSession(trx, user));
  await revokeCurrent(reply, services);
  void reply.setCookie(SESSION_COOKIE, token, {
    ...cookieOptions(reply, services),
    maxAge: TOKEN_LIFETIME_MS.session / 1000,
  });
}

export async function endSession(reply: FastifyReply, services: Services): Promise<void> {
  await revokeCurrent(reply, services);
  void reply.clearCookie(SESSION_COOKIE, cookieOptions(reply, services));
}
