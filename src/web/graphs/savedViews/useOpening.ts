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
  const laidOut = useViewLayoutStore();
  // An older copy of the list would open a view that has since been updated, or has lost a file.
  const view = isFetchedAfterMount ? data?.find(({ id }) => id === viewId) : undefined;
  useLayoutEffect(setFilterAside, []);

  const open = useEffectEvent((found: SavedView) => {
    const present = useViewLayoutStore.getState();
    // An address that names no files takes everything from the view.
    if (present.viewId !== found.id && useView.getState().fileIds.length === 0)
      openSavedView(found);
    const saved = JSON.stringify(found.layout);
    if (present.viewId !== found.id || present.saved !== saved)
      useViewLayoutStore.setState({
        viewId: found.id,
        saved,
        layout: pageLayoutOf(found, graphs),
      });
  });
  useLayoutEffect(() => view && open(view), [view, laidOut.viewId]);

  const isLost = !view && isFetchedAfterMount && !isFetching;
  useEffect(() => {
    if (!isLost || useViewDialog.getState().open === 'delete') return;
    const reason = error ?? 'It was deleted, or is the personal view of someone else.';
    notifyError(reason, 'The saved view cannot be opened');
    closeSavedView();
  }, [isLost, error]);
  return view;
}
