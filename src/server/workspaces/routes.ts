import { Type } from 'typebox';
import {
  newWorkspaceSchema,
  workspaceChangesSchema,
  workspaceSchema,
} from '../../model/api/workspaces.ts';
import { ROLE_DETAILS, ROLES } from '../../model/roles.ts';
import { route } from '../http/route.ts';
import { removeWithRows } from '../storage/looseObjects.ts';
import { addWorkspace, changeWorkspace, presentWorkspace } from './workspaces.ts';

export const listWorkspaces = route({
  method: 'GET',
  path: '/workspaces/',
  summary: "List the caller's workspaces, oldest first",
  description: 'An API key lists only its own workspace.',
  permission: 'accountOrKey',
  response: Type.Array(workspaceSchema),
  async handle({ caller, user }, { db }) {
    let query = db
      .selectFrom('workspaces')
      .innerJoin('memberships', 'memberships.workspace_id', 'workspaces.id')
      .selectAll('workspaces')
      .select('role')
      .where('user_id', '=', user.id)
      .orderBy('workspaces.created_at');
    if (caller.kind === 'key') query = query.where('workspaces.id', '=', caller.workspaceId);
    const rows = await query.execute();
    return Promise.all(rows.map((row) => presentWorkspace(db, row, caller, row.role)));
  },
});

export const createWorkspace = route({
  method: 'POST',
  path: '/workspaces/',
  summary: 'Create a workspace',
  permission: 'account',
  body: newWorkspaceSchema,
  response: workspaceSchema,
  status: 201,
  async handle({ caller, user, body }, { db }) {
    const workspace = await db.transaction().execute((trx) => addWorkspace(trx, user.id, body));
    return presentWorkspace(db, workspace, caller, 'OWNER');
  },
});

export const getWorkspace = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/',
  summary: 'Get a workspace',
  permission: 'read',
  response: workspaceSchema,
  handle: ({ caller, workspace, role }, { db }) => presentWorkspace(db, workspace, caller, role),
});

export const updateWorkspace = route({
  method: 'PATCH',
  path: '/workspaces/:workspace_id/',
  summary: "Change a workspace's details or public access",
  permission: 'editWorkspace',
  body: workspaceChangesSchema,
  response: workspaceSchema,
  handle: async ({ caller, workspace, role, body }, { db }) =>
    presentWorkspace(db, await changeWorkspace(db, workspace, body), caller, role),
});

export const deleteWorkspace = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/',
  summary: 'Delete a workspace and all its files',
  permission: 'deleteWorkspace',
  async handle({ workspace }, services) {
    await removeWithRows(services, workspace.id, (trx) =>
      trx.deleteFrom('workspaces').where('id', '=', workspace.id).execute(),
    );
    await services.jobs.abandonAll(workspace.id);
  },
});

export const listRoles = route({
  method: 'GET',
  path: '/dicts/workspace_roles/',
  summary: 'List the roles',
  permission: 'anyone',
  response: Type.Array(
    Type.Object({
      id: Type.Enum([...ROLES]),
      name: Type.Enum([...ROLES]),
      label: Type.String(),
      description: Type.String(),
    }),
  ),
  handle: () => ROLES.map((role) => ({ id: role, name: role, ...ROLE_DETAILS[role] })),
});
