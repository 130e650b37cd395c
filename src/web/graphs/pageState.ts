import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { kindOf } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';

export const FILTERS = ['All', '0D', '1D', '2D', 'Other'] as const;
export type Filter = (typeof FILTERS)[number];
export type DrawerTab = 'files' | 'graphs' | 'layout' | 'style';

interface PageState {
  drawerOpen: boolean;
  pinned: boolean;
  showsFrameTimes?: boolean;
  /** Whether the cards of unmapped graphs are unfolded, once the user has chosen. */
  showsUnmapped?: boolean;
  tab: DrawerTab;
  filter: Filter;
  /** The user's own filter, while a saved view is open. */
  ownFilter?: Filter;
}

export const usePageState = create<PageState>()(
  persist((): PageState => ({ drawerOpen: false, pinned: false, tab: 'files', filter: 'All' }), {
    name: 'graphsPage',
    // Only a pinned drawer is still open at the next visit.
    partialize: (state) => ({
      ...state,
      drawerOpen: state.drawerOpen && state.pinned,
      showsUnmapped: undefined,
      filter: state.ownFilter ?? state.filter,
      ownFilter: undefined,
    }),
  }),
);

export function passesFilter(graph: GraphTemplate, filter: Filter): boolean {
  return filter === 'All' || kindOf(graph).filter === filter;
}
