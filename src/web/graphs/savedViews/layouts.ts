/** Converts between the layout that a view stores and the one that the page works with. */
import type { SavedView, ViewLayout } from '../../../model/api/views.ts';
import { isFormulaId } from '../../../model/formula/address.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { cardIdOf } from '../formulas/pageFormulas.ts';
import { readView } from '../view/link.ts';
import type { PageLayout } from './viewLayout.ts';

/** The view's cards rank below every default rank, so a graph that is shown later comes after them. */
const FIRST_RANK = -1e6;

export function pageLayoutOf({ query, layout }: SavedView, graphs: GraphTemplate[]): PageLayout {
  // The cards of the view's formulas may not be among the graphs yet.
  const ids = [
    ...graphs.map(({ id }) => id).filter((id) => !isFormulaId(id)),
    ...(readView(query).formulas ?? []).map(cardIdOf),
  ];
  return {
    columns: layout.columns,
    cellAspectRatio: layout.aspect_ratio,
    hiddenGraphs: ids.filter((id) => !layout.cards.includes(id)),
    tallGraphs: layout.tall_cards,
    // A shot that lacks one of the view's graphs says so.
    alwaysHideUnmapped: false,
    graphOrder: Object.fromEntries(layout.cards.map((id, index) => [id, FIRST_RANK + index])),
  };
}

export function viewLayoutOf(layout: PageLayout, graphs: GraphTemplate[]): ViewLayout {
  const cards = graphs.map(({ id }) => id);
  const isShown = (cardId: string): boolean =>
    cards.some((id) => cardId === id || cardId.startsWith(`${id}@`));
  return {
    cards,
    tall_cards: layout.tallGraphs.filter(isShown),
    columns: layout.columns,
    aspect_ratio: layout.cellAspectRatio,
  };
}
