import type { NewView, SavedView, ViewLayout } from '../../../model/api/views.ts';
import { changeView } from '../../api/views.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { isMapped } from '../arrangement.ts';
import { cardsOf } from '../cards.ts';
import { useLayout } from '../settings.ts';
import { useView } from '../view/store.ts';
import { useSpecReaders } from '../view/useCardSpec.ts';
import { wallPanels } from '../wall/shown.ts';
import { presentQuery } from './actions.ts';
import { pageLayoutOf, viewLayoutOf } from './layouts.ts';
import type { PageContent } from './SavedViews.tsx';
import { thumbnailOf } from './thumbnail.ts';
import { useOpenViewLayout, useViewLayoutStore } from './viewLayout.ts';

type Store = (content: Pick<NewView, 'query' | 'layout'>) => Promise<SavedView>;

interface Saving {
  /** The page's layout, as a view would store it. */
  layout: ViewLayout;
  /** Stores what the page shows, and makes that the open view. */
  save: (store: Store) => Promise<void>;
}

export function useSaving({ graphs, shown, files }: PageContent): Saving {
  const workspaceId = useWorkspace().id;
  const readerOf = useSpecReaders(files);
  const mapped = shown.filter((graph) => isMapped(graph, files));
  // An open view keeps the cards that its present shot happens to lack.
  const layout = viewLayoutOf(useLayout(), useOpenViewLayout() ? shown : mapped);

  async function save(store: Store): Promise<void> {
    const cards = mapped.flatMap((graph) => cardsOf(graph, files));
    const onWall = useView.getState().wall && wallPanels()?.specs;
    const specs = onWall ?? cards.map((card) => readerOf(card)());
    const view = await store({ query: presentQuery(), layout });
    useViewLayoutStore.setState({ viewId: view.id, layout: pageLayoutOf(view, graphs) });
    useView.setState({ savedViewId: view.id });
    // The picture may have to wait for data, and a view whose cards cannot be drawn does without it.
    thumbnailOf(specs)
      .then((thumbnail) => changeView(workspaceId, view, { thumbnail }))
      .catch(() => {});
  }
  return { layout, save };
}
