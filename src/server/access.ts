/** Applies the policy to a request: as it arrives, once its body has come, and at each of its writes. */
import type { FastifyRequest } from 'fastify';
import type { Caller } from './accounts/caller.ts';
import { identify } from './accounts/identify.ts';
import type { Database } from './db/database.ts';
import { withGuardedWrites } from './db/guardedWrites.ts';
import type { Route } from './http/route.ts';
import { authorise, restrictNotebookCode } from './policy.ts';
import type { CallServices } from './services.ts';

/** The requests whose body was still arriving when they were authorised. */
const stillSending = new WeakSet<FastifyRequest>();

/** Returns what the route's handler is granted, or throws the refusal. */
export async function checkAccess(
  request: FastifyRequest,
  route: Route,
  db: Database,
): Promise<{ caller: Caller }> {
  const params = request.params as { workspace_id?: string; simulation_id?: string };
  const caller = await identify(request, db);
  await restrictNotebookCode(db, caller, route, params.simulation_id);
  const grant = await authorise(db, caller, route.permission, params.workspace_id);
  if (!request.raw.complete) stillSending.add(request);
  return { ...grant, caller };
}

/**
 * A body can take hours to arrive, and a handler minutes to work on it. Its caller may be removed
 * meanwhile, so a handler that changes anything gets a database that checks again before it writes.
 */
export async function servicesFor(
  request: FastifyRequest,
  route: Route,
  services: CallServices,
): Promise<CallServices> {
  if (route.method === 'GET' || route.permission === 'anyone') return services;
  const recheck = (db: Database): Promise<object> => checkAccess(request, route, db);
  if (stillSending.has(request)) await recheck(services.db);
  return { ...services, db: withGuardedWrites(services.db, recheck) };
}
