import { Type } from 'typebox';
import { text } from '../../model/api/fields.ts';
import {
  lostWorkspaceSchema,
  newWorkspaceSchema,
  workspaceChangesSchema,
  workspaceSchema,
} from '../../model/api/workspaces.ts';
import { ROLE_DETAILS, ROLES } from '../../model/roles.ts';
import { findNonOwner, listCollaborators } from '../collaborators/members.ts';
import { refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { removeWithRows } from '../storage/looseObjects.ts';
import { quotaLeft, usageOf } from '../storage/quota.ts';
import { forgetLostWorkspace, lostWorkspacesOf, recordLostWorkspace } from './lostWorkspaces.ts';
import { transferOwnership } from './transfer.ts';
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
    await removeWithRows(services, workspace.id, async (trx) => {
      const others = (await listCollaborators(trx, workspace.id)).filter(
        ({ role }) => role !== 'OWNER',
      );
      await recordLostWorkspace(
        trx,
        workspace.id,
        others.map(({ id }) => id),
        'deleted',
      );
      await trx.deleteFrom('workspaces').where('id', '=', workspace.id).execute();
    });
    await services.runs.abandonAll(workspace.id);
  },
});

export const transferWorkspace = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/owner/',
  summary: 'Hand a workspace over to a collaborator',
  description:
    'The former owner becomes an editor, and unused invites end. If the new owner has a workspace of this name, it gets a number.',
  permission: 'manageCollaborators',
  body: Type.Object({ collaborator_id: text(200) }),
  response: workspaceSchema,
  async handle({ caller, workspace, body }, { db, settings }) {
    const handedOver = await db.transaction().execute(async (trx) => {
      const member = await findNonOwner(trx, workspace.id, body.collaborator_id);
      const bytes = (await usageOf(trx, workspace.owner_id)).get(workspace.id) ?? 0;
      if (bytes > (await quotaLeft({ db: trx, settings }, { owner_id: member.id }))) {
        throw refusal(
          413,
          'quota_exceeded',
          "The workspace does not fit in the new owner's storage quota.",
        );
      }
      return transferOwnership(trx, workspace.id, member.id);
    });
    return presentWorkspace(db, handedOver, caller, 'EDITOR');
  },
});

export const listLostWorkspaces = route({
  method: 'GET',
  path: '/me/lost_workspaces/',
  summary: 'List the workspaces that the user was removed from, or that their owners deleted',
  permission: 'account',
  response: Type.Array(lostWorkspaceSchema),
  handle: ({ user }, { db }) => lostWorkspacesOf(db, user.id),
});

export const dismissLostWorkspace = route({
  method: 'DELETE',
  path: '/me/lost_workspaces/:lost_id/',
  summary: 'Take a workspace off that list',
  permission: 'account',
  handle: ({ user, params }, { db }) => forgetLostWorkspace(db, params.lost_id, user.id),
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
