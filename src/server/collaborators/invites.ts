import { randomUUID } from 'node:crypto';
import type { CreatedInvite, Invite, InvitePreview } from '../../model/api/workspaces.ts';
import type { InvitableRole, Role } from '../../model/roles.ts';
import { invitesAdmitNewAccounts } from '../accounts/admission.ts';
import { hashSecret, newSecret } from '../accounts/secrets.ts';
import { now, type Database } from '../db/database.ts';
import { refusal, type ApiError } from '../http/errors.ts';
import type { Settings } from '../settings.ts';
import { forgetLostWorkspace } from '../workspaces/lostWorkspaces.ts';

const unusable = (): ApiError =>
  refusal(404, 'invite_not_found', 'This invite link has expired or has already been used.');

/** Returns the same day of the next month, or that month's last day if the month is shorter. */
export function oneMonthAfter(start: Date): Date {
  const end = new Date(start);
  end.setUTCMonth(end.getUTCMonth() + 1);
  if (end.getUTCDate() !== start.getUTCDate()) end.setUTCDate(0);
  return end;
}

export async function addInvite(
  db: Database,
  workspaceId: string,
  role: InvitableRole,
  settings: Settings,
): Promise<CreatedInvite> {
  const token = newSecret();
  const created_at = now();
  const expires_at = oneMonthAfter(new Date(created_at)).toISOString();
  const invite = { id: randomUUID(), role, created_at, expires_at };
  await db.deleteFrom('invites').where('expires_at', '<=', created_at).execute();
  await db
    .insertInto('invites')
    .values({ ...invite, workspace_id: workspaceId, token_hash: hashSecret(token) })
    .execute();
  return {
    ...invite,
    token,
    admits_new_accounts: await invitesAdmitNewAccounts(db, settings, workspaceId),
  };
}

export function listOpenInvites(db: Database, workspaceId: string): Promise<Invite[]> {
  return db
    .selectFrom('invites')
    .select(['id', 'role', 'created_at', 'expires_at'])
    .where('workspace_id', '=', workspaceId)
    .where('accepted_by', 'is', null)
    .where('expires_at', '>', now())
    .orderBy('created_at')
    .execute();
}

export async function previewInvite(
  db: Database,
  token: string,
  settings: Settings,
): Promise<InvitePreview> {
  const { role, expires_at, id, name, first_name, last_name } = await db
    .selectFrom('invites')
    .innerJoin('workspaces', 'workspaces.id', 'invites.workspace_id')
    .innerJoin('users', 'users.id', 'workspaces.owner_id')
    .select(['role', 'expires_at', 'workspaces.id', 'name', 'first_name', 'last_name'])
    .where('token_hash', '=', hashSecret(token))
    .where('accepted_by', 'is', null)
    .where('expires_at', '>', now())
    .executeTakeFirstOrThrow(unusable);
  return {
    role,
    expires_at,
    admits_new_accounts: await invitesAdmitNewAccounts(db, settings, id),
    workspace: { id, name },
    owner: { first_name, last_name },
  };
}

/**
 * Adds the user to the invite's workspace. Call it inside a transaction.
 *
 * Someone who is a member already keeps their role, and leaves the link unused. The user who
 * accepted the invite may repeat the call, as the app does when an answer is lost.
 */
export async function acceptInvite(
  trx: Database,
  token: string,
  userId: string,
): Promise<{ workspace: string; role: Role }> {
  const invite = await trx
    .selectFrom('invites')
    .selectAll()
    .where('token_hash', '=', hashSecret(token))
    .where('expires_at', '>', now())
    .where((eb) => eb('accepted_by', 'is', null).or('accepted_by', '=', userId))
    .executeTakeFirstOrThrow(unusable);
  const workspace = invite.workspace_id;

  const membership = await trx
    .selectFrom('memberships')
    .select('role')
    .where('workspace_id', '=', workspace)
    .where('user_id', '=', userId)
    .executeTakeFirst();
  if (membership) return { workspace, role: membership.role };

  // If two people accept at once, only one of them finds the row still unclaimed.
  await trx
    .updateTable('invites')
    .set({ accepted_by: userId })
    .where('id', '=', invite.id)
    .where('accepted_by', 'is', null)
    .returning('id')
    .executeTakeFirstOrThrow(unusable);
  await trx
    .insertInto('memberships')
    .values({ workspace_id: workspace, user_id: userId, role: invite.role, created_at: now() })
    .execute();
  await forgetLostWorkspace(trx, workspace, userId);
  return { workspace, role: invite.role };
}
