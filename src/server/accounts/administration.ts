/** The operator's commands on accounts, which are run from the command line. */
import { now, type Database } from '../db/database.ts';
import type { UserRow, WorkspaceRow } from '../db/tables.ts';
import { markForRemoval } from '../storage/looseObjects.ts';
import { admittingAccounts } from './admission.ts';
import { revokeInvites } from './recovery.ts';
import { findUserByEmail } from './users.ts';

export async function requireAccount(db: Database, email: string): Promise<UserRow> {
  const user = await findUserByEmail(db, email);
  if (!user) throw new Error(`No account has the address ${email}.`);
  return user;
}

export async function listAccounts(db: Database): Promise<(UserRow & { admits: boolean })[]> {
  const admitting = await admittingAccounts(db);
  const users = await db.selectFrom('users').selectAll().orderBy('created_at').execute();
  return users.map((user) => ({ ...user, admits: admitting.has(user.id) }));
}

export type WorkspaceListing = Pick<WorkspaceRow, 'id' | 'name' | 'access'> & {
  owner: string;
  members: number;
  files: number;
};

export async function listWorkspaces(db: Database, ownerId?: string): Promise<WorkspaceListing[]> {
  const countOf = (table: 'memberships' | 'files') =>
    db
      .selectFrom(table)
      .select(({ fn }) => ['workspace_id', fn.countAll<number>().as('count')])
      .groupBy('workspace_id')
      .execute()
      .then(
        (rows) => new Map(rows.map(({ workspace_id, count }) => [workspace_id, Number(count)])),
      );
  const members = await countOf('memberships');
  const files = await countOf('files');
  const rows = await db
    .selectFrom('workspaces')
    .innerJoin('users', 'users.id', 'workspaces.owner_id')
    .select(['workspaces.id', 'name', 'access', 'email as owner'])
    .$if(ownerId !== undefined, (query) => query.where('owner_id', '=', ownerId!))
    .orderBy('workspaces.created_at')
    .execute();
  return rows.map((row) => ({
    ...row,
    members: members.get(row.id) ?? 0,
    files: files.get(row.id) ?? 0,
  }));
}

/**
 * Disables an account, and ends its sign-ins, mailed links and invites. Its API keys are kept, and
 * work again if it is enabled.
 */
export function disableAccount(db: Database, userId: string): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await trx.updateTable('users').set({ disabled_at: now() }).where('id', '=', userId).execute();
    await trx.deleteFrom('user_tokens').where('user_id', '=', userId).execute();
    await revokeInvites(trx, userId);
  });
}

export async function changeAccount(
  db: Database,
  userId: string,
  changes: Partial<Pick<UserRow, 'disabled_at' | 'trusted'>>,
): Promise<void> {
  await db.updateTable('users').set(changes).where('id', '=', userId).execute();
}

/**
 * Lists the workspaces that would be deleted with the account. It throws if one of them has other
 * members.
 */
export async function checkRemovable(db: Database, user: UserRow): Promise<WorkspaceListing[]> {
  const owned = await listWorkspaces(db, user.id);
  const shared = owned.filter(({ members }) => members > 1);
  if (shared.length === 0) return owned;
  throw new Error(
    `${user.email} owns workspaces that have other members. Hand each one over first, with "separatrix workspaces transfer <id> <email>": ${shared.map(({ id }) => id).join(', ')}`,
  );
}

/**
 * Deletes an account with its workspaces. The server removes their files' contents within a minute,
 * or when it next starts.
 */
export function removeAccount(db: Database, user: UserRow): Promise<void> {
  return db.transaction().execute(async (trx) => {
    for (const { id } of await checkRemovable(trx, user)) {
      await trx.deleteFrom('workspaces').where('id', '=', id).execute();
      await markForRemoval(trx, id);
    }
    await trx.deleteFrom('users').where('id', '=', user.id).execute();
  });
}
