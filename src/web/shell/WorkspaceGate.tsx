import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import type { Workspace } from '../../model/api/workspaces.ts';
import { signInAddress } from '../accounts/session.ts';
import { useUser } from '../accounts/userContext.ts';
import { hasStatus } from '../api/client.ts';
import { queryClient } from '../api/queryClient.ts';
import { ACCESS_POLLING, workspaceQuery } from '../api/workspaces.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { loadPreferences, usePreferences } from '../preferences/store.ts';
import {
  explainUnknownWorkspace,
  useLostWorkspaceNotices,
  useRoleNotice,
} from '../workspaces/accessNotices.ts';
import { NoWorkspaces } from '../workspaces/NoWorkspaces.tsx';
import { fallbackWorkspaceId, LAST_WORKSPACE_KEY } from '../workspaces/resolution.ts';
import {
  forgetPublicWorkspace,
  rememberPublicWorkspace,
  useJoinedWorkspaces,
} from '../workspaces/useWorkspaces.ts';
import { Shell } from './Shell.tsx';
import { WorkspaceContext } from './workspaceContext.ts';

function OpenWorkspace({ workspace }: { workspace: Workspace }): ReactNode {
  const { id, role } = workspace;
  useRoleNotice(workspace);
  useEffect(() => {
    localStorage.setItem(LAST_WORKSPACE_KEY, id);
    if (!role) rememberPublicWorkspace(id);
  }, [id, role]);
  return (
    <WorkspaceContext value={workspace}>
      <Shell />
    </WorkspaceContext>
  );
}

function FallbackWorkspace({
  unknownId,
  joined,
}: {
  unknownId?: string;
  joined: Workspace[];
}): ReactNode {
  const [path] = useLocation();
  const recents = usePreferences((state) => state.recentPublicWorkspaces);
  const isSignedIn = useUser() !== null;
  useEffect(() => {
    if (!unknownId) return;
    forgetPublicWorkspace(unknownId);
    if (isSignedIn) void explainUnknownWorkspace(unknownId);
  }, [unknownId, isSignedIn]);
  if (!isSignedIn) return <Redirect to={signInAddress()} replace />;

  const others = recents.filter(({ id }) => id !== unknownId);
  const id = fallbackWorkspaceId(joined, others, localStorage.getItem(LAST_WORKSPACE_KEY));
  if (!id) return <NoWorkspaces />;
  return <Redirect to={`~/app/${id}${path === '/' ? '' : path}`} replace />;
}

/** Finds the workspace that the address names, or another to stand in for it. */
export function WorkspaceGate({ workspaceId }: { workspaceId?: string }): ReactNode {
  const userId = useUser()?.id ?? null;
  const preferences = useQuery({
    queryKey: ['preferences', userId],
    queryFn: () => loadPreferences(userId).then(() => true),
    staleTime: 'static',
    gcTime: 0,
  });
  const { joined, error: listError } = useJoinedWorkspaces(ACCESS_POLLING);
  useLostWorkspaceNotices(joined);
  const member = joined?.find(({ id }) => id === workspaceId);
  const visiting = Boolean(workspaceId && joined && !member);
  const visited = useQuery({
    ...workspaceQuery(workspaceId ?? ''),
    ...ACCESS_POLLING,
    enabled: visiting,
  });
  const refused = hasStatus(visited.error, 403, 404) && !visited.isFetching;

  if (preferences.data && joined) {
    const workspace = member ?? visited.data;
    if (!member && (!visiting || refused)) {
      return <FallbackWorkspace unknownId={workspaceId} joined={joined} />;
    }
    if (workspace) return <OpenWorkspace workspace={workspace} />;
  }
  const error = preferences.error ?? listError ?? (refused ? null : visited.error);
  if (!error || visited.isFetching) return <Loading height="100vh" />;
  return (
    <LoadFailure
      title="The workspace could not be opened"
      error={error}
      onRetry={() => queryClient.invalidateQueries().then(() => preferences.refetch())}
    />
  );
}
