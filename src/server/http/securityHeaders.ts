import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../services.ts';

const SOLVER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

export const WORKER_POLICIES = {
  // regl compiles its draw commands with `Function`, so its worker or frame alone may evaluate text.
  plot: "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'; font-src 'self'; img-src 'self' blob: data:; worker-src 'self'",
  equilibrium: SOLVER_POLICY,
  designer: SOLVER_POLICY,
};

function notebookOrigin({ settings, notebookPort }: Services): string {
  const url = settings.notebookUrl ?? settings.notebookPublicUrl;
  return url ? new URL(url).origin : `*:${notebookPort}`;
}

export async function addSecurityHeaders(app: FastifyInstance, services: Services): Promise<void> {
  const { settings } = services;
  await app.register(helmet, {
    // Helmet's defaults upgrade every request to HTTPS, which breaks a server on plain HTTP.
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'blob:', 'data:'],
        frameSrc: ["'self'", notebookOrigin(services)],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
    strictTransportSecurity: settings.publicUrl?.startsWith('https:')
      ? { includeSubDomains: false }
      : false,
  });
}
