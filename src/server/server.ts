import type { AddressInfo } from 'node:net';
import cookie from '@fastify/cookie';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance } from 'fastify';
import { MAX_GRAPH_ID_LENGTH } from '../model/formula/address.ts';
import { logOptions } from './core.ts';
import { Remapper } from './files/remapper.ts';
import { acceptJsonBodies, Bodies } from './http/bodies.ts';
import { features } from './http/catalogue.ts';
import { sendError } from './http/errorHandler.ts';
import { acceptOwnHostsOnly } from './http/host.ts';
import { openApiDocument } from './http/openapi.ts';
import { createRateLimits } from './http/rateLimits.ts';
import { Replies } from './http/replies.ts';
import { addRoute } from './http/router.ts';
import { addSecurityHeaders, WORKER_POLICIES } from './http/securityHeaders.ts';
import { serveBuild } from './http/webApp.ts';
import { createMailer } from './mail/mailer.ts';
import { listenForNotebooks, serveNotebookOrigin } from './notebooks/origin.ts';
import { startRuntime } from './runtime.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings.ts';

export interface RunningServer {
  url: string;
  services: Services;
  close(): Promise<void>;
}

const SILENT_CONNECTION_MS = 10 * 60_000;
const DRAIN_MS = 5000;

function createApp(settings: Settings): FastifyInstance {
  const app = Fastify({
    logger: {
      ...logOptions(settings),
      // The query is left out of the log, because it can carry an invite or verification token.
      serializers: { req: ({ method, url, ip }) => ({ method, url: url.split('?')[0], ip }) },
    },
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: MAX_GRAPH_ID_LENGTH },
    // An upload may take hours, so only silence ends a request.
    requestTimeout: 0,
    connectionTimeout: SILENT_CONNECTION_MS,
    frameworkErrors: sendError,
  });
  app.setErrorHandler(sendError);
  acceptJsonBodies(app);
  void app.register(multipart);
  return app;
}

function listeningUrl(app: FastifyInstance): string {
  const { address, family, port } = app.server.address() as AddressInfo;
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

/** Lets the requests that are under way finish, for a few seconds at most. */
async function drain(app: FastifyInstance): Promise<void> {
  const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  // A connection whose request ends meanwhile would be kept alive until the deadline.
  const idleCloser = setInterval(() => app.server.closeIdleConnections(), 100);
  await app.close();
  clearInterval(idleCloser);
  clearTimeout(deadline);
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  const app = createApp(settings);
  const notebookOrigin = createApp(settings);
  const { runtime, close: closeRuntime } = await startRuntime(settings, app.log);
  const services: Services = {
    ...runtime,
    limits: createRateLimits(runtime.db, settings.rateLimitFactor),
    bodies: new Bodies(runtime),
    replies: new Replies(runtime.readers.threads),
    remapper: new Remapper(runtime),
    mailer: createMailer(settings, app.log),
    siteUrl: () => settings.publicUrl ?? listeningUrl(app),
    openApi: openApiDocument(features()),
  };

  async function close(): Promise<void> {
    services.remapper.stop();
    await Promise.all([app, notebookOrigin].map(drain));
    await services.mailer?.close();
    await closeRuntime();
  }

  try {
    if (!settings.notebookUrl) {
      await serveNotebookOrigin(notebookOrigin, services);
      await listenForNotebooks(notebookOrigin, settings);
      services.notebookPort = (notebookOrigin.server.address() as AddressInfo).port;
    }
    await addSecurityHeaders(app, services);
    acceptOwnHostsOnly(app, settings, [settings.publicUrl]);
    await app.register(cookie);
    for (const { routes } of features()) {
      for (const route of Object.values(routes)) addRoute(app, route, services);
    }
    await serveBuild(app, 'web', WORKER_POLICIES);
    await app.listen({ port: settings.port, host: settings.host });
  } catch (error) {
    await close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${settings.port} is in use. Set PORT to another.`, { cause: error });
  }
  services.remapper.startSweep();
  return { url: listeningUrl(app), services, close };
}
