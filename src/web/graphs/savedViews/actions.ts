/** Opens and closes a saved view on the Graphs page, and moves the page to another shot. */
import { create } from 'zustand';
import type { SavedView } from '../../../model/api/views.ts';
import { notifyError, notifyInfo } from '../../api/notifications.ts';
import { getNeighbours } from '../../api/views.ts';
import { usePageState } from '../pageState.ts';
import { readView, writeView } from '../view/link.ts';
import { openView, pauseAll, useView } from '../view/store.ts';
import { deletionNote } from './deletions.ts';
import { forgetViewLayout } from './viewLayout.ts';
import { onShot, openingQuery, steppedFile } from './viewQuery.ts';

const NOTICE_MS = 3000;

type ViewDialog = 'save' | 'update' | 'rename' | 'delete';

export const useViewDialog = create<{ open?: ViewDialog }>(() => ({}));

export function showViewDialog(open: ViewDialog | undefined): void {
  pauseAll();
  useViewDialog.setState({ open });
}

/** The query of the page's address, without the name of the view that is open. */
export const presentQuery = (): string =>
  writeView({ ...useView.getState(), savedViewId: undefined });

/** Shows a view as it was saved. */
export function openSavedView(view: SavedView): void {
  const opening = readView(openingQuery(view));
  forgetViewLayout();
  if (usePageState.getState().ownFilter) usePageState.setState({ filter: 'All' });
  openView(opening);
  // The wall covers the place where the page says this.
  const note = opening.wall && opening.fileIds.length > 0 && deletionNote(view);
  if (note) notifyInfo(note, { id: 'view deletions' });
}

/** The user's own layout comes back. The files and the zooms stay. */
export function closeSavedView(): void {
  useView.setState({ savedViewId: undefined });
}

export function goToShot(shotId: string): void {
  openView(readView(onShot(writeView(useView.getState()), shotId)));
}

/** The server is asked at each step, since a new shot may have arrived. */
async function step(workspace_id: string, direction: 'previous' | 'next'): Promise<void> {
  const { fileIds, referenceId } = useView.getState();
  const file_id = steppedFile(fileIds, referenceId);
  if (!file_id) return;
  const neighbours = await getNeighbours({ workspace_id, file_id, skip: fileIds.join() });
  if (useView.getState().fileIds !== fileIds) return;
  const shot = neighbours[direction];
  if (shot) goToShot(shot.id);
  else notifyInfo(`There is no ${direction} shot.`, { id: direction, autoClose: NOTICE_MS });
}

let steps = Promise.resolve();

/** Steps wait for each other, so that three quick presses go three shots on. */
export function stepShot(workspaceId: string, direction: 'previous' | 'next'): void {
  steps = steps.then(() => step(workspaceId, direction)).catch(notifyError);
}
