import { fittedName, MAX_WORKSPACE_NAME_LENGTH, numbering } from '../../model/names.ts';
import { now, type Database } from '../db/database.ts';
import type { WorkspaceRow } from '../db/tables.ts';
import { invalid, notFound } from '../http/errors.ts';
import { forgetLostWorkspace } from './lostWorkspaces.ts';

/** A workspace's name is unique to its owner, so it gets a number if the new owner uses it already. */
async function freeName(trx: Database, ownerId: string, wanted: string): Promise<string> {
  const owned = await trx
    .selectFrom('workspaces')
    .select('name')
    .where('owner_id', '=', ownerId)
    .execute();
  const taken = new Set(owned.map(({ name }) => name));
  for (let number = 1; ; number++) {
    const name = fittedName(wanted, numbering(number), MAX_WORKSPACE_NAME_LENGTH);
    if (!taken.has(name)) return name;
  }
}

/**
 * Hands a workspace over. The former owner becomes an editor, and their unused invites end. Call it
 * inside a transaction.
 */
export async function transferOwnership(
  trx: Database,
  workspace_id: string,
  newOwnerId: string,
): Promise<WorkspaceRow> {
  const {
    owner_id: formerId,
    name,
    trusted,
  } = await trx
    .selectFrom('workspaces')
    .innerJoin('users', 'users.id', 'workspaces.owner_id')
    .select(['owner_id', 'name', 'trusted'])
    .where('workspaces.id', '=', workspace_id)
    .executeTakeFirstOrThrow(() => notFound('Workspace'));
  if (formerId === newOwnerId) throw invalid(null, 'This account owns the workspace already.');
  await trx
    .selectFrom('users')
    .select('id')
    .where('id', '=', newOwnerId)
    .where('disabled_at', 'is', null)
    .executeTakeFirstOrThrow(() =>
      invalid(null, 'A disabled account cannot take a workspace over.'),
    );

  const workspace = await trx
    .updateTable('workspaces')
    .set({ owner_id: newOwnerId, name: await freeName(trx, newOwnerId, name) })
    .where('id', '=', workspace_id)
    .returningAll()
    .executeTakeFirstOrThrow();
  await trx
    .updateTable('memberships')
    .set({ role: 'EDITOR' })
    .where((eb) => eb.and({ workspace_id, user_id: formerId }))
    .execute();
  await trx
    .insertInto('memberships')
    .values({ workspace_id, user_id: newOwnerId, role: 'OWNER', created_at: now() })
    .onConflict((conflict) =>
      conflict.columns(['workspace_id', 'user_id']).doUpdateSet({ role: 'OWNER' }),
    )
    .execute();
  await trx.deleteFrom('invites').where('workspace_id', '=', workspace_id).execute();
  await forgetLostWorkspace(trx, workspace_id, newOwnerId);
  // The operator's trust is passed on too. Otherwise a team could no longer admit new people once
  // its founder had handed the workspace over.
  if (trusted)
    await trx.updateTable('users').set({ trusted }).where('id', '=', newOwnerId).execute();
  return workspace;
}
