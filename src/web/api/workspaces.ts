import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { Workspace } from '../../model/api/workspaces.ts';
import { endpoint } from './endpoint.ts';
import { queryClient, tellOtherTabs, WORKSPACES_KEY } from './queryClient.ts';

const WORKSPACE = '/workspaces/:workspace_id/';
const LOST = '/me/lost_workspaces/';
const COLLABORATORS = `${WORKSPACE}collaborators/` as const;
const COLLABORATOR = `${COLLABORATORS}:collaborator_id/` as const;
const INVITES = `${COLLABORATORS}invitees/` as const;
const API_KEYS = `${WORKSPACE}api_keys/` as const;

const listWorkspaces = endpoint('listWorkspaces', 'GET', '/workspaces/');
export const createWorkspace = endpoint('createWorkspace', 'POST', '/workspaces/', ['body']);
export const getWorkspace = endpoint('getWorkspace', 'GET', WORKSPACE);
export const updateWorkspace = endpoint('updateWorkspace', 'PATCH', WORKSPACE, ['body']);
export const deleteWorkspace = endpoint('deleteWorkspace', 'DELETE', WORKSPACE);
export const transferWorkspace = endpoint('transferWorkspace', 'POST', `${WORKSPACE}owner/`, [
  'body',
]);

export const listLostWorkspaces = endpoint('listLostWorkspaces', 'GET', LOST);
export const dismissLostWorkspace = endpoint('dismissLostWorkspace', 'DELETE', `${LOST}:lost_id/`);

export const getCollaborators = endpoint('getCollaborators', 'GET', COLLABORATORS);
export const changeRole = endpoint('changeRole', 'PATCH', COLLABORATOR, ['body']);
export const removeCollaborator = endpoint('removeCollaborator', 'DELETE', COLLABORATOR);
export const leaveWorkspace = endpoint('leaveWorkspace', 'DELETE', `${COLLABORATORS}leave/`);

export const listInvites = endpoint('listInvites', 'GET', INVITES);
export const createInvite = endpoint('createInvite', 'POST', INVITES, ['body']);
export const revokeInvite = endpoint('revokeInvite', 'DELETE', `${INVITES}:invite_id/`);
export const getInvite = endpoint('getInvite', 'GET', '/workspaces/collaborators/invite/', [
  'token',
]);
export const joinWorkspace = endpoint(
  'joinWorkspace',
  'POST',
  '/workspaces/collaborators/verify/',
  ['token'],
);

export const listApiKeys = endpoint('listApiKeys', 'GET', API_KEYS);
export const createApiKey = endpoint('createApiKey', 'POST', API_KEYS, ['body']);
export const deleteApiKey = endpoint('deleteApiKey', 'DELETE', `${API_KEYS}:api_key_id/`);

const STALE_MS = 3000;

/** These query options let an open tab notice when someone else changes a role or the access. */
export const ACCESS_POLLING = { refetchInterval: 10_000, refetchOnWindowFocus: true };

export const workspacesQuery = queryOptions({
  queryKey: WORKSPACES_KEY,
  queryFn: () => listWorkspaces(),
  staleTime: STALE_MS,
});

/** Fetches a workspace that is not in the user's own list, which is to say a public one. */
export function workspaceQuery(id: string): UseQueryOptions<Workspace> {
  return {
    queryKey: [...WORKSPACES_KEY, id],
    queryFn: () => getWorkspace({ workspace_id: id }),
    staleTime: STALE_MS,
  };
}

export function refreshWorkspaces(): Promise<void> {
  tellOtherTabs();
  return queryClient.invalidateQueries({ queryKey: WORKSPACES_KEY });
}
