import { randomUUID } from 'node:crypto';
import type { NewWorkspace, Workspace, WorkspaceChanges } from '../../model/api/workspaces.ts';
import type { Role } from '../../model/roles.ts';
import type { Caller } from '../accounts/caller.ts';
import { listCollaborators } from '../collaborators/members.ts';
import { isUniqueViolation, now, type Database } from '../db/database.ts';
import type { WorkspaceRow } from '../db/tables.ts';
import { invalid, notFound } from '../http/errors.ts';
import { optionalText, requiredText } from '../http/textFields.ts';
import { abilitiesOf } from '../policy.ts';

function explainNameClash(error: unknown): never {
  if (!isUniqueViolation(error)) throw error;
  throw invalid('name', 'Workspace name must be unique to your account', 'unique');
}

/** Adds a workspace and its owner's membership. Call it inside a transaction. */
export async function addWorkspace(
  trx: Database,
  ownerId: string,
  details: NewWorkspace,
): Promise<WorkspaceRow> {
  const workspace: WorkspaceRow = {
    id: randomUUID(),
    owner_id: ownerId,
    name: requiredText(details.name, 'name', 'Name'),
    description: optionalText(details.description),
    preferences: details.preferences ?? null,
    access: 'PRIVATE',
    created_at: now(),
  };
  await trx.insertInto('workspaces').values(workspace).execute().catch(explainNameClash);
  await trx
    .insertInto('memberships')
    .values({ workspace_id: workspace.id, user_id: ownerId, role: 'OWNER', created_at: now() })
    .execute();
  return workspace;
}

export async function changeWorkspace(
  db: Database,
  workspace: WorkspaceRow,
  { name, description, preferences, access }: WorkspaceChanges,
): Promise<WorkspaceRow> {
  // Columns that are undefined stay as they are.
  const changes = {
    name: name === undefined ? undefined : requiredText(name, 'name', 'Name'),
    description: description === undefined ? undefined : optionalText(description),
    preferences,
    access,
  };
  if (Object.values(changes).every((value) => value === undefined)) return workspace;
  return db
    .updateTable('workspaces')
    .set(changes)
    .where('id', '=', workspace.id)
    .returningAll()
    .executeTakeFirstOrThrow(() => notFound('Workspace'))
    .catch(explainNameClash);
}

export async function presentWorkspace(
  db: Database,
  workspace: WorkspaceRow,
  caller: Caller,
  role: Role | null,
): Promise<Workspace> {
  const { id, name, description, created_at, preferences, access } = workspace;
  const abilities = abilitiesOf(caller, role);
  const members = await listCollaborators(db, id);
  const owner = members.find((member) => member.role === 'OWNER')?.user;
  if (!owner) throw notFound('Workspace');
  return {
    id,
    name,
    description,
    created_at,
    preferences,
    access,
    role,
    abilities,
    collaborators: abilities.viewCollaborators ? members : [],
    owner: {
      first_name: owner.first_name,
      last_name: owner.last_name,
      email: abilities.viewCollaborators ? owner.email : null,
    },
  };
}
