import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { notFound } from './errors.ts';

const packageRoot = dirname(createRequire(import.meta.url).resolve('#package.json'));

/**
 * Serves a build in `dist`: its hashed assets, and its one page at every other address.
 *
 * @param workerPolicies The content security policies of the workers that have their own, by name.
 *   A frame of the same name, which stands in for its worker, gets that policy too.
 */
export async function serveBuild(
  app: FastifyInstance,
  build: 'web' | 'notebook',
  workerPolicies: Record<string, string>,
): Promise<void> {
  const root = join(packageRoot, 'dist', build);
  await app.register(fastifyStatic, {
    root,
    serve: false,
    preCompressed: true,
    suppressWarning: true,
  });

  app.get<{ Params: { '*': string } }>('/assets/*', (request, reply) => {
    const path = request.params['*'];
    void reply.header('vary', 'accept-encoding');
    const policy = Object.entries(workerPolicies).find(([name]) =>
      new RegExp(String.raw`^(workers/${name}-[\w-]+\.js|${name}-[\w-]+\.html)$`).test(path),
    )?.[1];
    if (policy) void reply.header('content-security-policy', policy);
    // A cached script keeps its old policy. The notebook's policy depends on the settings, so its
    // worker is not cached.
    const caching =
      policy && build === 'notebook' ? { maxAge: 0 } : { maxAge: '1y', immutable: true };
    return reply.sendFile(path, join(root, 'assets'), caching);
  });

  app.setNotFoundHandler((request, reply) => {
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads || /^\/(api|assets)([/?]|$)/.test(request.url)) throw notFound('Address');
    return reply.sendFile('index.html', { maxAge: 0 });
  });
}
