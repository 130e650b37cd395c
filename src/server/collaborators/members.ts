import type { Collaborator } from '../../model/api/workspaces.ts';
import type { Database } from '../db/database.ts';
import { invalid, notFound } from '../http/errors.ts';

/** Lists the members: the owner first, and then the others in the order in which they joined. */
export async function listCollaborators(
  db: Database,
  workspaceId: string,
): Promise<Collaborator[]> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select(['role', 'id', 'email', 'first_name', 'last_name', 'organization'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('memberships.created_at')
    .execute();
  return rows
    .map(({ role, ...user }) => ({ id: user.id, user, role }))
    .toSorted((a, b) => Number(b.role === 'OWNER') - Number(a.role === 'OWNER'));
}

/**
 * Finds a member, and refuses the owner, whose role changes only when the workspace is handed over.
 */
export async function findNonOwner(
  db: Database,
  workspaceId: string,
  userId: string,
): Promise<Collaborator> {
  const member = (await listCollaborators(db, workspaceId)).find(({ id }) => id === userId);
  if (!member) throw notFound('Collaborator');
  if (member.role === 'OWNER') {
    throw invalid(null, 'The owner cannot be removed or given another role.');
  }
  return member;
}

/** Removes a member. The database then deletes their API keys for the workspace too. */
export async function removeMember(
  db: Database,
  workspaceId: string,
  userId: string,
): Promise<void> {
  await db
    .deleteFrom('memberships')
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId)
    .execute();
}
