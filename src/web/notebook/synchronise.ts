/** The exchange between a working copy and the notebook that the server stores. */
import { ApiError, hasStatus } from '../api/client.ts';
import { getNotebook, refreshNotebooks } from '../api/notebooks.ts';
import { recheckAccess } from '../api/queryClient.ts';
import { newAttempt, openedFrom, sharingCells, storeAttempt } from './storedNotebook.ts';
import type { WorkingCopy } from './workingCopy.ts';

/** Whether the server has read a save and turned it down, so that it is certainly not stored. */
const isRefusal = (error: unknown): boolean =>
  error instanceof ApiError && error.status >= 400 && error.status < 500;

/** Stores the editor's cells, after merging in any later version that the server has. */
export async function push(copy: WorkingCopy): Promise<void> {
  let isBehind = copy.state.open!.unanswered.length > 0;
  for (;;) {
    if (isBehind) await pull(copy);
    const { isDeleted, isUnsaved } = copy.state;
    const open = copy.state.open!;
    if (isDeleted || (open.version && !isUnsaved)) return;

    // The attempt is in the draft before it is sent, in case the page closes before the answer.
    const attempt = newAttempt(copy.connection.cells);
    const earlier = open.unanswered.slice(-1);
    await copy.update({ open: { ...open, unanswered: [...earlier, attempt] } });
    try {
      const saved = await storeAttempt(copy.workspaceId, open, attempt);
      if (!open.version) void refreshNotebooks(copy.workspaceId);
      return await copy.update({ open: saved });
    } catch (error) {
      if (isRefusal(error)) await copy.update({ open });
      isBehind = hasStatus(error, 409) || (hasStatus(error, 404) && open.version !== undefined);
      if (!isBehind) throw error;
    }
  }
}

/** Merges the stored notebook into the editor's cells. */
export async function pull(copy: WorkingCopy): Promise<void> {
  const open = copy.state.open!;
  const stored = await getNotebook(copy.pathParameters).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    recheckAccess(error);
  });
  if (!stored) return copy.update({ isDeleted: open.version !== undefined });
  if (stored.version === open.version) return copy.update({ open: { ...open, name: stored.name } });

  // A save whose answer was lost is this user's own work, and must not be merged as another's.
  const storedAttempt = open.unanswered.find(({ id }) => stored.save_ids.includes(id));
  const theirs = openedFrom(stored);
  const conflicts = await copy.connection.merge(storedAttempt?.cells ?? open.base, theirs.base);
  await copy.update({
    open: { ...theirs, base: sharingCells(theirs.base, copy.connection.cells) },
    ...(conflicts.length > 0 && { conflicts }),
  });
}
