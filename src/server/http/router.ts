import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { checkAccess, servicesFor } from '../access.ts';
import { FairQueue } from '../fairQueue.ts';
import { assertEnforceable } from '../policy.ts';
import { requesterOf } from '../requester.ts';
import type { CallServices, Services } from '../services.ts';
import { PLAIN_BODY_BYTES } from './bodies.ts';
import type { BodyReading } from './bodyReading.ts';
import { checkOrigin } from './origin.ts';
import { SMALL_REPLY_BYTES } from './replies.ts';
import { successStatus, type Route } from './route.ts';
import { queryChecker } from './validation.ts';

/** Routes that load a whole document from the database share this queue, whoever calls them. */
const loadingDocuments = new FairQueue({ inAll: 2, forEach: 1 });

/**
 * Other changes are refused on a full disk, so that its reserve is left for calls that free room.
 */
const mayUseReserve = ({ method, worksOnFullDisk }: Route): boolean =>
  worksOnFullDisk ?? method === 'DELETE';

async function callHandler(
  route: Route,
  call: { request: FastifyRequest },
  services: CallServices,
): Promise<unknown> {
  const { disk, replies, requester } = services;
  const handle = async (): Promise<unknown> =>
    route.handle(call, await servicesFor(call.request, route, services));
  if (mayUseReserve(route)) return disk.withReserve(handle);
  if (!route.loadsDocument) return handle();
  return replies.compute(requester, () => loadingDocuments.run(requester, handle));
}

async function answerCall(
  route: Route,
  call: { request: FastifyRequest },
  services: CallServices,
): Promise<unknown> {
  if (!route.body) return callHandler(route, call, services);
  const { bodyCheck, textField, takesTextFile } = route;
  const check = bodyCheck && {
    name: bodyCheck.name,
    context: await bodyCheck.context(call as never, services),
  };
  const incoming = {
    message: call.request.raw,
    requester: services.requester,
    limit: route.bodyLimit ?? PLAIN_BODY_BYTES,
    rules: { schema: route.body, textField, takesTextFile, check },
  };
  return services.bodies.receive(incoming, (reading: BodyReading) =>
    callHandler(route, { ...call, ...reading }, services),
  );
}

/** Puts a large reply under the budget for bytes in flight. */
function withinReplyBudget(payload: unknown, reply: FastifyReply, services: CallServices): unknown {
  const isBytes = typeof payload === 'string' || payload instanceof Uint8Array;
  if (!isBytes || payload.length <= SMALL_REPLY_BYTES || reply.request.method === 'HEAD')
    return payload;
  const bytes = typeof payload === 'string' ? Buffer.from(payload) : payload;
  void reply.header('content-length', bytes.length);
  return services.replies.stream(services.requester, reply, bytes);
}

export function addRoute(app: FastifyInstance, route: Route, services: Services): void {
  const checkQuery = route.query && queryChecker(route.query);
  const authorised = new WeakMap<FastifyRequest, { grant: object; services: CallServices }>();

  for (const path of [route.path, ...(route.aliases ?? [])]) {
    assertEnforceable(route.permission, path);
    app.route({
      method: route.method,
      url: `/api${path}`,
      // Access is checked before the body is read, so that a refused caller costs nothing and
      // learns nothing.
      async onRequest(request, reply) {
        void reply.header('cache-control', 'no-store');
        checkOrigin(request, services.settings);
        const grant = await checkAccess(request, route, services.db);
        const requester = requesterOf(grant.caller, reply);
        authorised.set(request, { grant, services: { ...services, requester } });
      },
      async handler(request, reply) {
        const { params, query } = request;
        const authorisation = authorised.get(request)!;
        checkQuery?.(query);
        if (route.method !== 'GET' && !mayUseReserve(route)) services.disk.assertRoom();
        void reply.status(successStatus(route));
        const call = { ...authorisation.grant, params, query, request, reply };
        const answer = await answerCall(route, call, authorisation.services);
        if (route.binary && (answer instanceof Uint8Array || answer instanceof Readable)) {
          void reply.type(route.binary);
        }
        return reply.send(answer);
      },
      onSend(request, reply, payload, done) {
        const authorisation = authorised.get(request);
        done(
          null,
          authorisation ? withinReplyBudget(payload, reply, authorisation.services) : payload,
        );
      },
    });
  }
}
