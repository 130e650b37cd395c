/** Decides which cards are shown, in what order and how large. */
import type { DataFile } from '../../model/api/files.ts';
import type { GraphLayoutSettings } from '../../model/graphs/settings.ts';
import { defaultOrder, type GraphTemplate } from '../../model/graphs/template.ts';
import { hasGraph } from './cards.ts';
import { passesFilter, type Filter } from './pageState.ts';

/** The aspect ratios that the preference `cellAspectRatio` numbers from 1 to 6. */
export const ASPECT_RATIOS = ['16/5', '16/7', '16/9', '16/11', '16/13', '1/1'];

type Order = GraphLayoutSettings['graphOrder'];

const rank = (graph: GraphTemplate, order: Order): number =>
  order?.[graph.id] ?? defaultOrder(graph);

export function inOrder(graphs: GraphTemplate[], order: Order): GraphTemplate[] {
  return graphs.toSorted((a, b) => rank(a, order) - rank(b, order));
}

/**
 * The order after a card is moved to the place of another. The graphs exchange the ranks that they
 * have, so that one added later still finds its default place.
 */
export function movedTo(
  graphs: GraphTemplate[],
  order: Order,
  movedId: string,
  targetId: string,
): Order {
  const sorted = inOrder(graphs, order);
  const ids = sorted.map(({ id }) => id);
  const target = ids.indexOf(targetId);
  const moved = ids.filter((id) => id !== movedId).toSpliced(target, 0, movedId);
  let last = -Infinity;
  const ranks = sorted.map((graph) => (last = Math.max(rank(graph, order), last + 1)));
  // Only ranks that change are stored, so that a move in another tab keeps its own.
  const before = new Map(graphs.map((graph) => [graph.id, rank(graph, order)]));
  const changed = moved.flatMap((id, i) => (before.get(id) === ranks[i] ? [] : [[id, ranks[i]]]));
  return { ...order, ...Object.fromEntries(changed) };
}

export function isMapped(graph: GraphTemplate, files: DataFile[]): boolean {
  return files.some((file) => hasGraph(file, graph));
}

export function isInDoubt(graph: GraphTemplate, files: DataFile[]): boolean {
  return files.some((file) => graph.id in file.doubts);
}

export function shownGraphs(
  graphs: GraphTemplate[],
  files: DataFile[],
  layout: GraphLayoutSettings,
  filter: Filter,
): GraphTemplate[] {
  return inOrder(graphs, layout.graphOrder).filter(
    (graph) =>
      passesFilter(graph, filter) &&
      !layout.hiddenGraphs.includes(graph.id) &&
      (!layout.alwaysHideUnmapped || isMapped(graph, files)),
  );
}
