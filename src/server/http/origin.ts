import type { FastifyRequest } from 'fastify';
import type { Settings } from '../settings.ts';
import { refusal } from './errors.ts';

/** Refuses a change that another site's page asks for. Another port is another site: it gets the cookie. */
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

/** The header needs no trusted proxy: a caller who forges it only tightens their own cookie. */
export function isHttps(request: FastifyRequest, publicUrl: string | undefined): boolean {
  return (
    Boolean(publicUrl?.startsWith('https:')) || request.headers['x-forwarded-proto'] === 'https'
  );
}
