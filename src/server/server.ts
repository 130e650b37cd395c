import type { AddressInfo } from 'node:net';
import cookie from '@fastify/cookie';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance } from 'fastify';
import { openDatabase } from './db/database.ts';
import { features } from './http/catalogue.ts';
import { sendError } from './http/errorHandler.ts';
import { openApiDocument } from './http/openapi.ts';
import { createRateLimits } from './http/rateLimits.ts';
import { acceptJsonBodies, addRoute } from './http/router.ts';
import { addSecurityHeaders, WORKER_POLICIES } from './http/securityHeaders.ts';
import { serveBuild } from './http/webApp.ts';
import { Jobs } from './jobs/jobs.ts';
import { createMailer } from './mail/mailer.ts';
import { listenForNotebooks, serveNotebookOrigin } from './notebooks/origin.ts';
import { createReaders } from './readers/pool.ts';
import type { Services } from './services.ts';
import type { Settings } from './settings.ts';
import { openLocalStorage } from './storage/localStorage.ts';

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
      level: settings.logLevel,
      // Queries carry invite and verification tokens.
      serializers: { req: ({ method, url, ip }) => ({ method, url: url.split('?')[0], ip }) },
    },
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    routerOptions: { ignoreTrailingSlash: true },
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

async function drain(app: FastifyInstance): Promise<void> {
  const cutOff = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  await app.close();
  clearTimeout(cutOff);
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  const [app, notebookOrigin] = [createApp(settings), createApp(settings)];
  const db = await openDatabase(settings);
  const readers = createReaders();
  const services: Services = {
    settings,
    db,
    readers,
    jobs: new Jobs(() => services, app.log),
    storage: await openLocalStorage(settings.dataDir, (path) => readers.forget(path)),
    limits: createRateLimits(db, settings.rateLimitFactor),
    mailer: createMailer(settings, app.log),
    siteUrl: () => settings.publicUrl ?? listeningUrl(app),
    openApi: openApiDocument(features()),
  };

  async function close(): Promise<void> {
    await Promise.all([app, notebookOrigin].map(drain));
    await services.jobs.close();
    await services.mailer?.close();
    await readers.close();
    await db.destroy();
  }

  try {
    if (!settings.notebookUrl) {
      await serveNotebookOrigin(notebookOrigin, services);
      await listenForNotebooks(notebookOrigin, settings);
      services.notebookPort = (notebookOrigin.server.address() as AddressInfo).port;
    }
    await addSecurityHeaders(app, services);
    await app.register(cookie);
    for (const { routes } of features()) {
      for (const route of Object.values(routes)) addRoute(app, route, services);
    }
    await serveBuild(app, 'web', WORKER_POLICIES);
    await app.listen({ port: settings.port, host: settings.host });
    // Only now: a second server that finds the port taken must leave the first one's runs alone.
    await services.jobs.open();
  } catch (error) {
    await close();
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${settings.port} is in use. Set PORT to another.`, { cause: error });
  }
  return { url: listeningUrl(app), services, close };
}
