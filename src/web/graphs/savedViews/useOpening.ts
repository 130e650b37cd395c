import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import type { SavedView } from '../../../model/api/views.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { notifyError } from '../../api/notifications.ts';
import { useSavedViews } from '../../api/views.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { usePageState } from '../pageState.ts';
import { useView } from '../view/store.ts';
import { closeSavedView, openSavedView, useViewDialog } from './actions.ts';
import { pageLayoutOf } from './layouts.ts';
import { useViewLayoutStore } from './viewLayout.ts';

/** A view shows all its cards, so the toolbar's filter is set aside while one is open. */
function setFilterAside(): () => void {
  usePageState.setState(({ filter }) => ({ filter: 'All', ownFilter: filter }));
  return () =>
    usePageState.setState(({ filter, ownFilter = filter }) => ({
      filter: ownFilter,
      ownFilter: undefined,
    }));
}

/** Finds the view that the address names, and gives the page its layout. */
export function useOpening(viewId: string, graphs: GraphTemplate[]): SavedView | undefined {
  const { data, error, isFetching, isFetchedAfterMount } = useSavedViews(useWorkspace().id);
  const laidOutId = useViewLayoutStore((state) => state.viewId);
  // An older copy of the list would open a view that has since been updated, or has lost a file.
  const view = isFetchedAfterMount ? data?.find(({ id }) => id === viewId) : undefined;
  useLayoutEffect(setFilterAside, []);

  const open = useEffectEvent((found: SavedView) => {
    // This tab keeps its layout if someone else updates the view meanwhile.
    if (useViewLayoutStore.getState().viewId === found.id) return;
    // An address that names no files takes everything from the view.
    if (useView.getState().fileIds.length === 0) openSavedView(found);
    useViewLayoutStore.setState({ viewId: found.id, layout: pageLayoutOf(found, graphs) });
  });
  useLayoutEffect(() => view && open(view), [view, laidOutId]);

  const isLost = !view && isFetchedAfterMount && !isFetching;
  useEffect(() => {
    if (!isLost || useViewDialog.getState().open === 'delete') return;
    const reason = error ?? 'It was deleted, or is the personal view of someone else.';
    notifyError(reason, 'The saved view cannot be opened');
    closeSavedView();
  }, [isLost, error]);
  return view;
}
