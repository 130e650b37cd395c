import { useWindowEvent } from '@mantine/hooks';
import { useLayoutEffect } from 'react';
import { forgetViewLayout } from '../savedViews/viewLayout.ts';
import { readView, writeView } from './link.ts';
import { openView, pauseAll, useView, type View } from './store.ts';

/** Browsers refuse to change the address many times a second. */
const WRITE_DELAY_MS = 300;

const storageKey = (workspaceId: string): string => `selectedFiles:${workspaceId}`;

const formulasKey = (workspaceId: string): string => `formulas:${workspaceId}`;

/**
 * The files come from the query, else from the hash, else from a saved view, else from the last
 * visit. Unless the query has the files or a saved view, the formulas are those of the last visit too.
 */
function openAddress(workspaceId: string): void {
  const view = readView(location.search);
  const { formulas } = readView(localStorage.getItem(formulasKey(workspaceId)) ?? '');
  const hashed = location.hash.slice(1);
  if (hashed && view.fileIds.join() !== hashed)
    return openView({ ...readView(''), fileIds: [hashed], formulas });
  if (view.savedViewId && view.fileIds.length === 0) forgetViewLayout();
  const stored = localStorage.getItem(storageKey(workspaceId))?.split(',').filter(Boolean) ?? [];
  openView(
    view.fileIds.length > 0 || view.savedViewId
      ? view
      : { ...view, fileIds: stored, formulas: view.formulas ?? formulas },
  );
}

/** Back and Forward open and leave the wall, and keep the time and the zooms as they are. */
function followHistory(): void {
  const { wall } = readView(location.search);
  if (wall || useView.getState().wall) useView.setState({ wall, playing: [] });
}

export function viewAddress(view: View = useView.getState()): string {
  const address = new URL(location.href);
  address.search = writeView(view);
  if (address.hash.slice(1) !== view.fileIds.join()) address.hash = '';
  return address.href;
}

/** Keeps the view and the page's address in step, so that the address is a link to the view. */
export function useViewAddress(workspaceId: string): void {
  useWindowEvent('hashchange', () => openAddress(workspaceId));
  useWindowEvent('popstate', followHistory);
  useLayoutEffect(() => {
    const { pathname } = location;
    let timer: number | undefined;
    const write = (): void => {
      if (location.pathname === pathname) history.replaceState(history.state, '', viewAddress());
    };
    const unsubscribe = useView.subscribe((view, previous) => {
      clearTimeout(timer);
      const selectionChanged = view.fileIds !== previous.fileIds;
      if (selectionChanged) localStorage.setItem(storageKey(workspaceId), view.fileIds.join());
      const formulasChanged = view.formulas !== previous.formulas;
      // A saved view's formulas do not replace those that the user has written.
      if (formulasChanged && !view.savedViewId) {
        const { formulas } = view;
        localStorage.setItem(formulasKey(workspaceId), writeView({ ...readView(''), formulas }));
      }
      timer = window.setTimeout(write, selectionChanged || formulasChanged ? 0 : WRITE_DELAY_MS);
    });
    openAddress(workspaceId);
    return () => {
      unsubscribe();
      clearTimeout(timer);
      pauseAll();
    };
  }, [workspaceId]);
}
