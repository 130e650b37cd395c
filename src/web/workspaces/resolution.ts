import type { Workspace } from '../../model/api/workspaces.ts';
import type { Preferences } from '../../model/preferences.ts';

export const LAST_WORKSPACE_KEY = 'lastWorkspace';
const MAX_RECENT = 5;

export type Recents = Preferences['recentPublicWorkspaces'];

/** What to open in place of an unknown workspace: the last used, the first own, the first shared. */
export function fallbackWorkspaceId(
  joined: Pick<Workspace, 'id' | 'role'>[],
  recents: Recents,
  lastUsed: string | null,
): string | undefined {
  const last = [...joined, ...recents].find(({ id }) => id === lastUsed);
  return (last ?? joined.find(({ role }) => role === 'OWNER') ?? joined[0])?.id;
}

/** Newest first; the oldest drops out. */
export function withVisit(recents: Recents, id: string, time: number): Recents {
  const others = recents.filter((recent) => recent.id !== id);
  others.sort((a, b) => b.lastAccessed - a.lastAccessed);
  return [{ id, lastAccessed: time }, ...others].slice(0, MAX_RECENT);
}
