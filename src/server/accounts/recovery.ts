/** Resets a password, and takes the account back from anyone else who may have had access to it. */
import type { Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';
import { recordLostWorkspace } from '../workspaces/lostWorkspaces.ts';
import { hashPassword, storePassword } from './passwords.ts';
import { markEmailVerified } from './users.ts';

const workspacesOf = (db: Database, ownerId: string) =>
  db.selectFrom('workspaces').select('id').where('owner_id', '=', ownerId);

/**
 * Revokes an account's invites. Only an owner can invite, so they are those of the workspaces that
 * it owns.
 */
export async function revokeInvites(trx: Database, ownerId: string): Promise<void> {
  await trx.deleteFrom('invites').where('workspace_id', 'in', workspacesOf(trx, ownerId)).execute();
}

/**
 * Makes an account's workspaces private and removes their other members. Anyone can register an
 * address that is not theirs, and share its workspace before the address's real holder arrives.
 */
async function unshareWorkspaces(trx: Database, ownerId: string): Promise<void> {
  await trx
    .updateTable('workspaces')
    .set({ access: 'PRIVATE' })
    .where('owner_id', '=', ownerId)
    .execute();
  const removed = await trx
    .deleteFrom('memberships')
    .where('workspace_id', 'in', workspacesOf(trx, ownerId))
    .where('user_id', '<>', ownerId)
    .returning(['workspace_id', 'user_id'])
    .execute();
  for (const { workspace_id, user_id } of removed)
    await recordLostWorkspace(trx, workspace_id, [user_id], 'removed');
}

/**
 * Sets a password without the old one, and ends all access that was gained with the old one.
 *
 * @param by A mailed link also proves who holds the address, which the operator's command does not.
 */
export async function resetPassword(
  db: Database,
  userId: string,
  password: string,
  by: 'mailed link' | 'operator',
): Promise<UserRow> {
  const hash = await hashPassword(password);
  return db.transaction().execute(async (trx) => {
    const user = await storePassword(trx, userId, hash);
    await trx.deleteFrom('api_keys').where('user_id', '=', userId).execute();
    await revokeInvites(trx, userId);
    if (by === 'operator' || user.email_verified_at) return user;
    await unshareWorkspaces(trx, userId);
    return markEmailVerified(trx, userId);
  });
}
