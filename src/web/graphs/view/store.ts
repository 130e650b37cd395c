/**
 * This store holds what the user is looking at. It changes with every frame of play, so components
 * select no time from it.
 */
import { create } from 'zustand';
import { immer } from 'zustand/middleware/immer';
import type { Interval } from '../../../model/graphs/arrays.ts';
import { kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphSettings } from '../../../model/graphs/settings.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { CardView } from '../../../plot/card/request.ts';
import type { Zoom } from '../../plots/gestures.ts';

export interface Adjustment {
  /** The shift that is added to the file's times [s]. */
  shift?: number;
  flip?: boolean;
}

/** The cards that fill the window. */
export interface Wall {
  cardIds: string[];
  /** Without a number of columns, the wall takes the one that makes its panels largest. */
  columns?: number;
  /** Each card has a panel for each file. */
  byFile?: boolean;
  /** Each card has a panel for each of these times. */
  times?: number[];
  /** Every panel has a colour range of its own. */
  keepsColours?: boolean;
  /** The zoom of all the panels in R and Z [m]. */
  r?: Interval;
  z?: Interval;
}

/** The part of the state that a link to the page carries. */
export interface View {
  fileIds: string[];
  /**
   * The page's time cursor, and the time window of its traces. A card's own values override them.
   */
  time?: number;
  span?: Interval;
  /** Each card's own view, by the id of its graph. */
  cards: Record<string, CardView>;
  referenceId?: string;
  /** Each file's shift and flip, by the file's id. */
  adjustments: Record<string, Adjustment>;
  /** The time of the data that passes in one second of play [s]. Without it, every frame is shown. */
  speed?: number;
  /** Playback repeats this range of times. */
  loop?: Interval;
  wall?: Wall;
  /** The formulas whose cards belong to this view, and not to the workspace. */
  formulas?: string[];
  /** The saved view that gives the page its cards and their layout. */
  savedViewId?: string;
}

interface ViewState extends View {
  /**
   * The graphs that are playing. With a linked cursor, this is the one whose frames set the pace.
   */
  playing: string[];
}

/**
 * These switches decide which cards a gesture moves. They never change how a view is drawn, so a
 * link to the page shows everyone the same.
 */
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
      Object.assign(state, {
        time: undefined,
        span: undefined,
        loop: undefined,
        wall: undefined,
        cards: {},
        playing: [],
      });
  });
}

export function adjustFile(fileId: string, change: Adjustment): void {
  useView.setState((state) => void Object.assign((state.adjustments[fileId] ??= {}), change));
}

export function changeCard(graphId: string, change: CardView): void {
  useView.setState((state) => void Object.assign((state.cards[graphId] ??= {}), change));
}

export function resetCard(graphId: string): void {
  useView.setState((state) => void delete state.cards[graphId]);
}

export function timeOf(state: View, graphId: string): number | undefined {
  return state.cards[graphId]?.time ?? state.time;
}

export function setTime(graphId: string, time: number, { linkCursor }: Links): void {
  if (!linkCursor) return changeCard(graphId, { time });
  useView.setState((state) => {
    state.time = time;
    for (const card of Object.values(state.cards)) delete card.time;
  });
}

const isTrace = (graph: GraphTemplate): boolean => !kindOf(graph).hasFrames;

/** The graphs whose horizontal zoom is a window of time. */
let traceIds: string[] = [];

export function setGraphs(graphs: GraphTemplate[]): void {
  traceIds = graphs.filter(isTrace).map(({ id }) => id);
}

/** A card's own settings, with the page's time and window where it has none. */
export function cardView(state: View, graph: GraphTemplate): CardView {
  const own = { ...(graph.computed?.log_values && { logY: true }), ...state.cards[graph.id] };
  if (!isTrace(graph)) return { ...own, time: timeOf(state, graph.id) };
  // A trace is not drawn again when the cursor moves.
  return { ...own, x: own.x ?? (own.whole ? undefined : state.span), time: undefined };
}

/** Gives all traces one window. */
export function shareSpan(span: Interval | undefined): void {
  useView.setState((state) => {
    state.span = span;
    for (const [id, card] of Object.entries(state.cards)) {
      if (!traceIds.includes(id.split('@')[0])) continue;
      delete card.x;
      delete card.whole;
    }
  });
}

export function zoomCard(graph: GraphTemplate, zoom: Zoom | undefined, { linkZoom }: Links): void {
  const { x, ...own } = zoom ?? { x: undefined, y: undefined };
  changeCard(graph.id, own);
  if (zoom && !x) return;
  if (linkZoom && isTrace(graph)) return shareSpan(x);
  const leavesSpan = !x && isTrace(graph) && useView.getState().span !== undefined;
  changeCard(graph.id, { x, whole: leavesSpan || undefined });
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
