/** Decides who may create an account on a server that is not open to everyone. */
import type { FastifyRequest } from 'fastify';
import { now, type Database } from '../db/database.ts';
import { refusal } from '../http/errors.ts';
import { nameOfHost } from '../http/host.ts';
import { isLoopback, type Settings } from '../settings.ts';
import { hashSecret, newSecret } from './secrets.ts';

declare module '../db/tables.ts' {
  interface Tables {
    /** The operator's links, each of which admits one account. */
    admissions: { token_hash: string; expires_at: string };
  }
}

const ADMISSION_MS = 7 * 24 * 3_600_000;

export async function hasAccounts(db: Database): Promise<boolean> {
  return Boolean(await db.selectFrom('users').select('id').limit(1).executeTakeFirst());
}

/**
 * A proxy on this machine also connects from loopback. It is recognised by the headers that it
 * adds, or by the host name that it passes on.
 */
function isFromThisMachine({ socket, headers }: FastifyRequest): boolean {
  const isForwarded = Object.keys(headers).some((name) =>
    /^(x-)?forwarded|^x-real-ip$|^via$/.test(name),
  );
  const address = socket.remoteAddress?.replace('::ffff:', '') ?? '';
  return !isForwarded && isLoopback(address) && isLoopback(nameOfHost(headers.host ?? ''));
}

/** The first account has nobody to invite it, so it needs no link if it is made on the server's own machine. */
export async function isRegistrationOpen(
  db: Database,
  settings: Settings,
  request: FastifyRequest,
): Promise<boolean> {
  if (settings.registration === 'open') return true;
  return isFromThisMachine(request) && !(await hasAccounts(db));
}

export async function admissionLink(db: Database, siteUrl: string): Promise<string> {
  const token = newSecret();
  await db.deleteFrom('admissions').where('expires_at', '<=', now()).execute();
  await db
    .insertInto('admissions')
    .values({ token_hash: hashSecret(token), expires_at: now(ADMISSION_MS) })
    .execute();
  return `${siteUrl}/register?admission=${token}`;
}

export async function redeemAdmission(trx: Database, token: string): Promise<void> {
  await trx
    .deleteFrom('admissions')
    .where('token_hash', '=', hashSecret(token))
    .where('expires_at', '>', now())
    .returning('token_hash')
    .executeTakeFirstOrThrow(() =>
      refusal(404, 'admission_not_found', 'This link has expired or has already been used.'),
    );
}

/**
 * The accounts whose invites admit new people: those that the operator trusts, the editors of
 * their workspaces, the editors of those editors' workspaces, and so on. Everyone owns a workspace,
 * so owning one proves nothing, and the right ends with the membership that gave it.
 */
export async function admittingAccounts(db: Database): Promise<Set<string>> {
  const enabled = db.selectFrom('users').where('disabled_at', 'is', null);
  const trusted = await enabled.select('users.id').where('trusted', '=', 1).execute();
  const editors = await enabled
    .innerJoin('memberships', 'memberships.user_id', 'users.id')
    .innerJoin('workspaces', 'workspaces.id', 'memberships.workspace_id')
    .select(['users.id', 'owner_id'])
    .where('role', '=', 'EDITOR')
    .execute();
  const admitting = new Set(trusted.map(({ id }) => id));
  // A set's loop also visits what is added during it.
  for (const ownerId of admitting) {
    for (const { id, owner_id } of editors) if (owner_id === ownerId) admitting.add(id);
  }
  return admitting;
}

export async function invitesAdmitNewAccounts(
  db: Database,
  settings: Settings,
  workspaceId: string,
): Promise<boolean> {
  if (settings.registration === 'open') return true;
  const workspace = await db
    .selectFrom('workspaces')
    .select('owner_id')
    .where('id', '=', workspaceId)
    .executeTakeFirst();
  return workspace !== undefined && (await admittingAccounts(db)).has(workspace.owner_id);
}
