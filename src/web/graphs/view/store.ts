/** What is being looked at. It changes with every frame of play, so components select no time from it. */
import { create } from 'zustand';
import { immer } from 'zustand/middleware/immer';
import type { Interval } from '../../../model/graphs/arrays.ts';
import type { GraphSettings } from '../../../model/graphs/settings.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { CardView } from '../../../plot/card/request.ts';
import type { Zoom } from '../../plots/gestures.ts';

export interface Adjustment {
  /** Added to the file's times [s]. */
  shift?: number;
  flip?: boolean;
}

/** The part that a link carries. */
export interface View {
  fileIds: string[];
  /** The page's time cursor, and the time window of its traces, while they are linked. */
  time?: number;
  span?: Interval;
  /** By graph id. */
  cards: Record<string, CardView>;
  referenceId?: string;
  /** By file id. */
  adjustments: Record<string, Adjustment>;
}

interface ViewState extends View {
  /** The graphs that are playing; with a linked cursor, the one whose frames set the pace. */
  playing: string[];
}

export type Links = Pick<GraphSettings, 'linkCursor' | 'linkZoom'>;

export const useView = create<ViewState>()(
  immer(() => ({ fileIds: [], cards: {}, adjustments: {}, playing: [] }) as ViewState),
);

export function openView(view: View): void {
  useView.setState({ ...view, playing: [] }, true);
}

export function selectFiles(fileIds: string[]): void {
  useView.setState((state) => {
    state.fileIds = fileIds;
    if (!fileIds.includes(state.referenceId ?? '')) state.referenceId = undefined;
    for (const id of Object.keys(state.adjustments))
      if (!fileIds.includes(id)) delete state.adjustments[id];
    // Another discharge has other times and ranges.
    if (fileIds.length === 0)
      Object.assign(state, { time: undefined, span: undefined, cards: {}, playing: [] });
  });
}

export function adjustFile(fileId: string, change: Adjustment): void {
  useView.setState((state) => void Object.assign((state.adjustments[fileId] ??= {}), change));
}

export function changeCard(graphId: string, change: CardView): void {
  useView.setState((state) => void Object.assign((state.cards[graphId] ??= {}), change));
}

export function timeOf(state: View, graphId: string, { linkCursor }: Links): number | undefined {
  return linkCursor ? state.time : (state.cards[graphId]?.time ?? state.time);
}

export function setTime(graphId: string, time: number, { linkCursor }: Links): void {
  if (linkCursor) useView.setState({ time });
  else changeCard(graphId, { time });
}

const sharesSpan = (graph: GraphTemplate, { linkZoom }: Links): boolean =>
  linkZoom && graph.type.name === '0D';

/** A card's own settings, with the page's time and window where it follows them. */
export function cardView(state: View, graph: GraphTemplate, links: Links): CardView {
  const own = state.cards[graph.id];
  return {
    ...own,
    x: sharesSpan(graph, links) ? state.span : own?.x,
    // A trace is not drawn again when the cursor moves.
    time: graph.type.name === '0D' ? undefined : timeOf(state, graph.id, links),
  };
}

export function zoomCard(graph: GraphTemplate, zoom: Zoom | undefined, links: Links): void {
  const { x, ...own } = zoom ?? { x: undefined, y: undefined };
  const across = x !== undefined || zoom === undefined;
  if (across && sharesSpan(graph, links)) useView.setState({ span: x });
  changeCard(graph.id, across && !sharesSpan(graph, links) ? { ...own, x } : own);
}

export function isPlaying(state: ViewState, graphId: string, { linkCursor }: Links): boolean {
  return linkCursor ? state.playing.length > 0 : state.playing.includes(graphId);
}

export function setPlaying(graphId: string, playing: boolean, { linkCursor }: Links): void {
  useView.setState((state) => {
    const others = linkCursor ? [] : state.playing.filter((id) => id !== graphId);
    state.playing = playing ? [...others, graphId] : others;
  });
}

export function pauseAll(): void {
  useView.setState({ playing: [] });
}

/** When the cursor is linked or unlinked, every card starts from the page's time. */
export function rejoinCursor(): void {
  useView.setState((state) => {
    state.playing = [];
    for (const card of Object.values(state.cards)) delete card.time;
  });
}
