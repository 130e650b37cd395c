/** The reason why a member no longer has a workspace is kept until they have been told. */
import type { LostWorkspace } from '../../model/api/workspaces.ts';
import type { Database } from '../db/database.ts';

declare module '../db/tables.ts' {
  interface Tables {
    lost_workspaces: Omit<LostWorkspace, 'id'> & { user_id: string; workspace_id: string };
  }
}

/** Call this while the workspace still exists, because the record keeps the workspace's name. */
export async function recordLostWorkspace(
  trx: Database,
  workspace_id: string,
  userIds: string[],
  reason: LostWorkspace['reason'],
): Promise<void> {
  const workspace = await trx
    .selectFrom('workspaces')
    .select('name')
    .where('id', '=', workspace_id)
    .executeTakeFirst();
  if (!workspace || userIds.length === 0) return;
  await trx
    .insertInto('lost_workspaces')
    .values(userIds.map((user_id) => ({ user_id, workspace_id, name: workspace.name, reason })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function forgetLostWorkspace(
  db: Database,
  workspace_id: string,
  user_id: string,
): Promise<void> {
  await db
    .deleteFrom('lost_workspaces')
    .where((eb) => eb.and({ workspace_id, user_id }))
    .execute();
}

export function lostWorkspacesOf(db: Database, userId: string): Promise<LostWorkspace[]> {
  return db
    .selectFrom('lost_workspaces')
    .select(['workspace_id as id', 'name', 'reason'])
    .where('user_id', '=', userId)
    .orderBy('name')
    .execute();
}
