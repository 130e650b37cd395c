import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type {
  ApiKey,
  Collaborator,
  CreatedApiKey,
  CreatedInvite,
  Invite,
  InvitePreview,
  LostWorkspace,
  NewWorkspace,
  Workspace,
  WorkspaceChanges,
} from '../../model/api/workspaces.ts';
import type { InvitableRole } from '../../model/roles.ts';
import { endpoint } from './client.ts';
import { queryClient, tellOtherTabs, WORKSPACES_KEY } from './queryClient.ts';

type In<More = unknown> = { workspace_id: string } & More;
const ONE = '/workspaces/:workspace_id/';
const CACHED_MS = 3000;

/** For the queries that keep an open tab up with changes of role and access that others make. */
export const FOLLOWING = { refetchInterval: 10_000, refetchOnWindowFocus: true };

const listWorkspaces = endpoint<Workspace[]>('listWorkspaces', 'GET', '/workspaces/');
const getWorkspace = endpoint<Workspace, In>('getWorkspace', 'GET', ONE);

export const workspacesQuery = queryOptions({
  queryKey: WORKSPACES_KEY,
  queryFn: () => listWorkspaces(),
  staleTime: CACHED_MS,
});

/** For a workspace outside the user's list, which is to say a public one. */
export function workspaceQuery(id: string): UseQueryOptions<Workspace> {
  return {
    queryKey: [...WORKSPACES_KEY, id],
    queryFn: () => getWorkspace({ workspace_id: id }),
    staleTime: CACHED_MS,
  };
}

export function refreshWorkspaces(): Promise<void> {
  tellOtherTabs();
  return queryClient.invalidateQueries({ queryKey: WORKSPACES_KEY });
}

export const createWorkspace = endpoint<Workspace, { body: NewWorkspace }>(
  'createWorkspace',
  'POST',
  '/workspaces/',
  ['body'],
);
export const updateWorkspace = endpoint<Workspace, In<{ body: WorkspaceChanges }>>(
  'updateWorkspace',
  'PATCH',
  ONE,
  ['body'],
);
export const deleteWorkspace = endpoint<void, In>('deleteWorkspace', 'DELETE', ONE);
export const transferWorkspace = endpoint<Workspace, In<{ body: { collaborator_id: string } }>>(
  'transferWorkspace',
  'POST',
  `${ONE}owner/`,
  ['body'],
);

const LOST = '/me/lost_workspaces/';

export const listLostWorkspaces = endpoint<LostWorkspace[]>('listLostWorkspaces', 'GET', LOST);
export const dismissLostWorkspace = endpoint<void, { lost_id: string }>(
  'dismissLostWorkspace',
  'DELETE',
  `${LOST}:lost_id/`,
);

const PEOPLE = `${ONE}collaborators/`;
type Choice = { body: { role: InvitableRole } };

export const listCollaborators = endpoint<Collaborator[], In>('listCollaborators', 'GET', PEOPLE);
export const changeRole = endpoint<Collaborator, In<{ collaborator_id: string } & Choice>>(
  'changeRole',
  'PATCH',
  `${PEOPLE}:collaborator_id/`,
  ['body'],
);
export const removeCollaborator = endpoint<void, In<{ collaborator_id: string }>>(
  'removeCollaborator',
  'DELETE',
  `${PEOPLE}:collaborator_id/`,
);
export const leaveWorkspace = endpoint<void, In>('leaveWorkspace', 'DELETE', `${PEOPLE}leave/`);

export const listInvites = endpoint<Invite[], In>('listInvites', 'GET', `${PEOPLE}invitees/`);
export const createInvite = endpoint<CreatedInvite, In<Choice>>(
  'createInvite',
  'POST',
  `${PEOPLE}invitees/`,
  ['body'],
);
export const revokeInvite = endpoint<void, In<{ invite_id: string }>>(
  'revokeInvite',
  'DELETE',
  `${PEOPLE}invitees/:invite_id/`,
);
export const getInvite = endpoint<InvitePreview, { token: string }>(
  'getInvite',
  'GET',
  '/workspaces/collaborators/invite/',
  ['token'],
);
export const joinWorkspace = endpoint<{ workspace: string }, { token: string }>(
  'joinWorkspace',
  'POST',
  '/workspaces/collaborators/verify/',
  ['token'],
);

const KEYS = `${ONE}api_keys/`;

export const listApiKeys = endpoint<ApiKey[], In>('listApiKeys', 'GET', KEYS);
export const createApiKey = endpoint<CreatedApiKey, In<{ body: { alias: string } }>>(
  'createApiKey',
  'POST',
  KEYS,
  ['body'],
);
export const deleteApiKey = endpoint<void, In<{ api_key_id: string }>>(
  'deleteApiKey',
  'DELETE',
  `${KEYS}:api_key_id/`,
);
