import { createContext, use } from 'react';
import type { Workspace } from '../../model/api/workspaces.ts';

export const WorkspaceContext = createContext<Workspace | null>(null);

/** The open workspace, with the user's `role` and `abilities` in it. Screens remount when it changes. */
export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('useWorkspace is for screens inside a workspace.');
  return workspace;
}
