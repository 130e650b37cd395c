/**
 * While a saved view is open, its layout stands in for the user's own and takes their changes. So
 * their preferences stay as they are. It is kept for the tab, so that a reload loses no change.
 */
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { GraphLayoutSettings } from '../../../model/graphs/settings.ts';
import { useView } from '../view/store.ts';

export type PageLayout = Omit<GraphLayoutSettings, 'showFloatingSettingsButton'>;

interface ViewLayoutState {
  viewId?: string;
  layout?: PageLayout;
}

export const useViewLayoutStore = create<ViewLayoutState>()(
  persist(() => ({}), { name: 'viewLayout', storage: createJSONStorage(() => sessionStorage) }),
);

/** Makes the page take the layout of its view afresh. */
export function forgetViewLayout(): void {
  useViewLayoutStore.setState({}, true);
}

export function openViewLayout(): PageLayout | undefined {
  const { viewId, layout } = useViewLayoutStore.getState();
  return viewId === useView.getState().savedViewId ? layout : undefined;
}

export function useOpenViewLayout(): PageLayout | undefined {
  const openId = useView((state) => state.savedViewId);
  return useViewLayoutStore(({ viewId, layout }) => (viewId === openId ? layout : undefined));
}
