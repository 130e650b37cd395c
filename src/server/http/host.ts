import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { FastifyInstance } from 'fastify';
import { isLoopback, type Settings } from '../settings.ts';
import { refusal } from './errors.ts';

/** Returns the name in a Host header, without its port and normalised as in a URL. */
export function nameOfHost(header: string): string {
  const isPlain = /^[\w.:[\]-]+$/.test(header);
  return (isPlain && URL.parse(`http://${header}`)?.hostname.replace(/\.$/, '')) || '';
}

/**
 * Refuses requests for host names that are not this server's. Another site can point its own name
 * at this server (DNS rebinding). Its page then has the same origin as the server, and only the
 * Host header shows the difference. An IP address is safe, because no site can redirect one.
 */
export function acceptOwnHostsOnly(
  app: FastifyInstance,
  settings: Settings,
  publicUrls: (string | undefined)[],
): void {
  const isOnNetwork = !isLoopback(settings.host);
  const machine = hostname();
  const names = new Set(
    [
      ...publicUrls.flatMap((url) => (url ? new URL(url).host : [])),
      ...settings.allowedHosts,
      ...(isOnNetwork ? [settings.host, machine, `${machine}.local`] : []),
    ].map(nameOfHost),
  );
  names.delete('');

  function isOwn(header: string): boolean {
    const name = nameOfHost(header);
    const isAddress = isIP(name) !== 0 || name.startsWith('[');
    return names.has(name) || isLoopback(name) || (isOnNetwork && isAddress);
  }

  app.addHook('onRequest', async (request) => {
    // `request.host` is a trusted proxy's X-Forwarded-Host. Browsers never leave the header out.
    const given = [request.headers.host, request.host];
    if (given.every((header) => !header || isOwn(header))) return;
    throw refusal(
      403,
      'bad_host',
      'This server does not answer to that host name. Its administrator can add the name to SEPARATRIX_ALLOWED_HOSTS, or set SEPARATRIX_PUBLIC_URL.',
    );
  });
}
