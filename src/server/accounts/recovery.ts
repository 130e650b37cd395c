/** Takes an account back from whoever else may have had it. */
import type { Database } from '../db/database.ts';
import type { UserRow } from '../db/tables.ts';
import { noteLoss } from '../workspaces/losses.ts';
import { hashPassword, storePassword } from './passwords.ts';
import { markEmailVerified } from './users.ts';

const workspacesOf = (db: Database, ownerId: string) =>
  db.selectFrom('workspaces').select('id').where('owner_id', '=', ownerId);

/** Only an owner makes invites, so those of the owner's workspaces are all that the account has made. */
export async function revokeInvites(trx: Database, ownerId: string): Promise<void> {
  await trx.deleteFrom('invites').where('workspace_id', 'in', workspacesOf(trx, ownerId)).execute();
}

/** Anyone can register an address that is not theirs, and share its workspace before its holder arrives. */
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
    await noteLoss(trx, workspace_id, [user_id], 'removed');
}

/**
 * Sets a password without the old one, and ends every way in that the old one could have made.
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
