import { Type } from 'typebox';
import { tokenQuery } from '../../model/api/fields.ts';
import {
  collaboratorSchema,
  createdInviteSchema,
  invitePreviewSchema,
  inviteSchema,
  roleChoiceSchema,
} from '../../model/api/workspaces.ts';
import { ROLES } from '../../model/roles.ts';
import { notFound } from '../http/errors.ts';
import { clientAddress } from '../http/rateLimits.ts';
import { route } from '../http/route.ts';
import { recordLostWorkspace } from '../workspaces/lostWorkspaces.ts';
import { acceptInvite, addInvite, listOpenInvites, previewInvite } from './invites.ts';
import { findNonOwner, listCollaborators, removeMember } from './members.ts';

export const getCollaborators = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/collaborators/',
  summary: 'List the members, with the owner first',
  permission: 'viewCollaborators',
  response: Type.Array(collaboratorSchema),
  handle: ({ workspace }, { db }) => listCollaborators(db, workspace.id),
});

export const changeRole = route({
  method: 'PATCH',
  path: '/workspaces/:workspace_id/collaborators/:collaborator_id/',
  summary: "Change a collaborator's role",
  permission: 'manageCollaborators',
  body: roleChoiceSchema,
  response: collaboratorSchema,
  async handle({ workspace, params, body: { role } }, { db }) {
    const member = await findNonOwner(db, workspace.id, params.collaborator_id);
    await db
      .updateTable('memberships')
      .set({ role })
      .where('workspace_id', '=', workspace.id)
      .where('user_id', '=', member.id)
      .execute();
    return { ...member, role };
  },
});

export const removeCollaborator = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/collaborators/:collaborator_id/',
  summary: 'Remove a collaborator and their API keys',
  permission: 'manageCollaborators',
  async handle({ workspace, params }, { db }) {
    const member = await findNonOwner(db, workspace.id, params.collaborator_id);
    await db.transaction().execute(async (trx) => {
      await removeMember(trx, workspace.id, member.id);
      await recordLostWorkspace(trx, workspace.id, [member.id], 'removed');
    });
  },
});

export const leaveWorkspace = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/collaborators/leave/',
  summary: 'Leave a workspace',
  permission: 'leave',
  handle: ({ workspace, user }, { db }) => removeMember(db, workspace.id, user.id),
});

export const listInvites = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/collaborators/invitees/',
  summary: 'List the invites that are still open',
  permission: 'manageCollaborators',
  response: Type.Array(inviteSchema),
  handle: ({ workspace }, { db }) => listOpenInvites(db, workspace.id),
});

export const createInvite = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/collaborators/invitees/',
  summary: 'Create an invite for one person, valid for a month',
  description: "The link to share is the site's origin followed by /?invite= and the token.",
  permission: 'manageCollaborators',
  body: roleChoiceSchema,
  response: createdInviteSchema,
  status: 201,
  handle: ({ workspace, body }, { db, settings }) =>
    addInvite(db, workspace.id, body.role, settings),
});

export const revokeInvite = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/collaborators/invitees/:invite_id/',
  summary: 'Revoke an invite',
  permission: 'manageCollaborators',
  async handle({ workspace, params }, { db }) {
    await db
      .deleteFrom('invites')
      .where('workspace_id', '=', workspace.id)
      .where('id', '=', params.invite_id)
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('Invite'));
  },
});

export const getInvite = route({
  method: 'GET',
  path: '/workspaces/collaborators/invite/',
  summary: 'See what an invite offers, without using it',
  permission: 'anyone',
  query: tokenQuery,
  response: invitePreviewSchema,
  handle: ({ query, request }, { db, limits, settings }) =>
    limits.guard('token', clientAddress(request), () => previewInvite(db, query.token, settings)),
});

export const joinWorkspace = route({
  method: 'POST',
  path: '/workspaces/collaborators/verify/',
  summary: 'Accept an invite',
  permission: 'account',
  query: tokenQuery,
  response: Type.Object({ workspace: Type.String(), role: Type.Enum([...ROLES]) }),
  handle: ({ query, user, request }, { db, limits }) =>
    limits.guard('token', clientAddress(request), () =>
      db.transaction().execute((trx) => acceptInvite(trx, query.token, user.id)),
    ),
});
