import type { Workspace } from '../../model/api/workspaces.ts';
import type { Preferences } from '../../model/preferences.ts';

export const LAST_WORKSPACE_KEY = 'lastWorkspace';
const MAX_RECENT = 5;

export type Recents = Preferences['recentPublicWorkspaces'];

/**
 * Picks the workspace to open in place of an unknown one: the last one used, or else the first that
 * the user owns, or else the first that is shared with them.
 */
export function fallbackWorkspaceId(
  joined: Pick<Workspace, 'id' | 'role'>[],
  recents: Recents,
  lastUsed: string | null,
): string | undefined {
  const last = [...joined, ...recents].find(({ id }) => id === lastUsed);
  return (last ?? joined.find(({ role }) => role === 'OWNER') ?? joined[0])?.id;
}

/** Records a visit. The list is newest first, and its oldest entry drops out when it is full. */
export function withVisit(recents: Recents, id: string, time: number): Recents {
  const others = recents.filter((recent) => recent.id !== id);
  others.sort((a, b) => b.lastAccessed - a.lastAccessed);
  return [{ id, lastAccessed: time }, ...others].slice(0, MAX_RECENT);
}
