import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply } from 'fastify';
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

export async function startSession(
  reply: FastifyReply,
  userId: string,
  services: Services,
): Promise<void> {
  await revokeCurrent(reply, services);
  void reply.setCookie(SESSION_COOKIE, await issueToken(services.db, userId, 'session'), {
    ...cookieOptions(reply, services),
    maxAge: TOKEN_LIFETIME_MS.session / 1000,
  });
}

export async function endSession(reply: FastifyReply, services: Services): Promise<void> {
  await revokeCurrent(reply, services);
  void reply.clearCookie(SESSION_COOKIE, cookieOptions(reply, services));
}
