/** The second origin, where untrusted notebook code runs, apart from the app and its sign-in. */
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { PYODIDE_PACKAGES_URL } from '../../model/notebook/editorProtocol.ts';
import { features } from '../http/catalogue.ts';
import { acceptOwnHostsOnly } from '../http/host.ts';
import type { Route } from '../http/route.ts';
import { addRoute } from '../http/router.ts';
import { serveBuild } from '../http/webApp.ts';
import { describePermission } from '../policy.ts';
import type { Services } from '../services.ts';
import type { Settings } from '../settings.ts';

/**
 * The editor page's policy: outputs run no script and load nothing, and only the app may embed it.
 */
function pagePolicy({ hostname }: FastifyRequest, { publicUrl = '' }: Settings): string {
  const sameHost = /^[\w.-]+$/.test(hostname) ? `${hostname}:*` : '';
  return `default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors ${sameHost} ${publicUrl}`;
}

/**
 * Python can reach only this origin and the packages, so it cannot send a workspace's data
 * elsewhere.
 */
function workerPolicy({ pythonPackagesUrl = PYODIDE_PACKAGES_URL }: Settings): string {
  return `default-src 'none'; script-src 'self' 'unsafe-eval'; worker-src 'none'; connect-src 'self' ${pythonPackagesUrl}`;
}

/**
 * Whether a route is served on this origin too. Signing in and out are not, because cookies ignore
 * ports, so they would replace the user's own sign-in.
 */
function isForNotebooks({ permission, method }: Route): boolean {
  return describePermission(permission).keys && (permission !== 'anyone' || method === 'GET');
}

export async function serveNotebookOrigin(app: FastifyInstance, services: Services): Promise<void> {
  const { settings } = services;
  app.addHook('onRequest', async (request, reply) => {
    // Browsers send the app's cookie to this port too, so it is dropped. Without a cookie, the
    // Origin header needs no check.
    request.cookies = {};
    delete request.headers.origin;
    void reply.headers({
      'content-security-policy': pagePolicy(request, settings),
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
  });
  acceptOwnHostsOnly(app, settings, [settings.publicUrl, settings.notebookPublicUrl]);
  const routes = features().flatMap((feature) => Object.values(feature.routes));
  for (const route of routes.filter(isForNotebooks)) addRoute(app, route, services);
  await serveBuild(app, 'notebook', { python: workerPolicy(settings) });
}

/** If the default port is taken, a free one is used, since only the app needs to know the port. */
export async function listenForNotebooks(app: FastifyInstance, settings: Settings): Promise<void> {
  const { host, port: appPort, notebookPort } = settings;
  const port = notebookPort ?? (appPort === 0 ? 0 : (appPort + 1) % 65_536);
  try {
    await app.listen({ host, port });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (notebookPort !== undefined || settings.notebookPublicUrl) {
      throw new Error(`Port ${port} is in use. Set SEPARATRIX_NOTEBOOK_PORT to another.`, {
        cause: error,
      });
    }
    await app.listen({ host, port: 0 });
  }
}
