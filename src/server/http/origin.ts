import type { FastifyRequest } from 'fastify';
import type { Settings } from '../settings.ts';
import { refusal } from './errors.ts';

/**
 * Refuses a change that another site's page asks for. A page on another port of this host counts as
 * another site, although the browser sends the cookie with its requests.
 */
export function checkOrigin(request: FastifyRequest, { publicUrl }: Settings): void {
  const { origin } = request.headers;
  if (request.method === 'GET' || request.method === 'HEAD' || origin === undefined) return;
  if (origin === publicUrl) return;
  const url = URL.parse(origin);
  const downgraded = url?.protocol === 'http:' && isHttps(request, publicUrl);
  if (url?.host === request.host && !downgraded) return;
  throw refusal(
    403,
    'bad_origin',
    'This request comes from another site. If the server is behind a proxy, set SEPARATRIX_PUBLIC_URL.',
  );
}

/**
 * X-Forwarded-Proto is believed from anyone, since forging it only makes the caller's own cookie
 * stricter.
 */
export function isHttps(request: FastifyRequest, publicUrl: string | undefined): boolean {
  return (
    Boolean(publicUrl?.startsWith('https:')) || request.headers['x-forwarded-proto'] === 'https'
  );
}
