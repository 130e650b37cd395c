import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { identify } from '../accounts/caller.ts';
import { assertEnforceable, authorise } from '../policy.ts';
import type { Services } from '../services.ts';
import { checkOrigin } from './origin.ts';
import { successStatus, type Route } from './route.ts';
import { jsonChecker, queryChecker } from './validation.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    parsesBody?: boolean;
  }
}

export function addRoute(app: FastifyInstance, route: Route, services: Services): void {
  const checkQuery = route.query && queryChecker(route.query);
  const checkBody = route.body && !route.parsesBody ? jsonChecker(route.body) : undefined;
  const grants = new WeakMap<FastifyRequest, object>();

  for (const path of [route.path, ...(route.aliases ?? [])]) {
    assertEnforceable(route.permission, path);
    app.route<{ Params: { workspace_id?: string } }>({
      method: route.method,
      url: `/api${path}`,
      bodyLimit: route.bodyLimit,
      config: { parsesBody: route.parsesBody },
      // Before the body is read, so that a refused caller costs nothing and learns nothing.
      async onRequest(request, reply) {
        void reply.header('cache-control', 'no-store');
        checkOrigin(request, services.settings);
        const caller = await identify(request, services.db);
        const workspaceId = request.params.workspace_id;
        grants.set(request, await authorise(services.db, caller, route.permission, workspaceId));
      },
      async handler(request, reply) {
        const { params, query, body = {} } = request;
        checkQuery?.(query);
        checkBody?.(body);
        void reply.status(successStatus(route));
        const call = { ...grants.get(request), params, query, body, request, reply };
        const answer = await route.handle(call, services);
        if (route.binary && (answer instanceof Uint8Array || answer instanceof Readable)) {
          void reply.type(route.binary);
        }
        return reply.send(answer);
      },
    });
  }
}

/** Clients often label every request as JSON, also those with nothing to send. */
export function acceptJsonBodies(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, text, done) => {
      if (text && !request.routeOptions.config.parsesBody) void parse(request, text, done);
      else done(null, text || undefined);
    },
  );
  app.addHook('onRequest', async ({ headers }) => {
    if (headers['content-length'] === '0') delete headers['content-type'];
  });
}
