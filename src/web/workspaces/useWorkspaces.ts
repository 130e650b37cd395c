import { useQueries, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Workspace } from '../../model/api/workspaces.ts';
import { useUser } from '../accounts/userContext.ts';
import { hasStatus } from '../api/client.ts';
import { workspaceQuery, workspacesQuery, type ACCESS_POLLING } from '../api/workspaces.ts';
import { updatePreferences, usePreferences } from '../preferences/store.ts';
import { withVisit } from './resolution.ts';

const NONE: Workspace[] = [];

/** The workspaces that the user is a member of; undefined until they have loaded. */
export function useJoinedWorkspaces(options?: typeof ACCESS_POLLING): {
  joined?: Workspace[];
  error: Error | null;
} {
  const signedIn = useUser() !== null;
  const { data, error } = useQuery({ ...workspacesQuery, ...options, enabled: signedIn });
  return signedIn ? { joined: data, error } : { joined: NONE, error: null };
}

export function rememberPublicWorkspace(id: string): void {
  updatePreferences((draft) => {
    draft.recentPublicWorkspaces = withVisit(draft.recentPublicWorkspaces, id, Date.now());
  });
}

export function forgetPublicWorkspace(id: string): void {
  updatePreferences(({ recentPublicWorkspaces: recents }) => {
    const index = recents.findIndex((recent) => recent.id === id);
    if (index >= 0) recents.splice(index, 1);
  });
}

export interface WorkspaceGroups {
  own: Workspace[];
  shared: Workspace[];
  public: Workspace[];
}

/**
 * Groups the workspaces for the selector. It also forgets the recent public ones that the user has
 * since joined, or that are no longer public.
 */
export function useWorkspaceGroups(): WorkspaceGroups {
  const { joined = NONE } = useJoinedWorkspaces();
  const recents = usePreferences((state) => state.recentPublicWorkspaces);
  const visited = useQueries({ queries: recents.map(({ id }) => workspaceQuery(id)) });
  const isOutdated = recents.map(
    ({ id }, index) =>
      joined.some((workspace) => workspace.id === id) ||
      (hasStatus(visited[index].error, 403, 404) && !visited[index].isFetching),
  );
  const outdatedId = recents[isOutdated.indexOf(true)]?.id;
  useEffect(() => {
    if (outdatedId) forgetPublicWorkspace(outdatedId);
  }, [outdatedId]);

  return {
    own: joined.filter(({ role }) => role === 'OWNER'),
    shared: joined.filter(({ role }) => role !== 'OWNER'),
    public: visited.flatMap(({ data }, index) => (data && !isOutdated[index] ? data : [])),
  };
}
