import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { notFound } from './errors.ts';
import { PLOT_WORKER_POLICY } from './securityHeaders.ts';

const packageRoot = dirname(createRequire(import.meta.url).resolve('#package.json'));

/** Serves the built app: its hashed assets, and its one page at every other address. */
export async function serveWebApp(app: FastifyInstance): Promise<void> {
  const root = join(packageRoot, 'dist/web');
  await app.register(fastifyStatic, {
    root,
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  app.get<{ Params: { '*': string } }>('/assets/*', (request, reply) => {
    const path = request.params['*'];
    void reply.header('vary', 'accept-encoding');
    if (/^workers\/plot[^/]*\.js$/.test(path)) {
      void reply.header('content-security-policy', PLOT_WORKER_POLICY);
    }
    return reply.sendFile(path, join(root, 'assets'), { maxAge: '1y', immutable: true });
  });

  app.setNotFoundHandler((request, reply) => {
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads || /^\/(api|assets)([/?]|$)/.test(request.url)) throw notFound('Address');
    return reply.sendFile('index.html', { maxAge: 0 });
  });
}
