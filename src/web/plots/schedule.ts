/**
 * Decides which plots the worker draws next. These are pure functions over a plain state:
 * `stage.ts` tells them what happens on the page, and carries out what they decide.
 */
import { shallow } from 'zustand/shallow';
import { ALL_PANELS, type CardReply, type CardRequest } from '../../plot/card/request.ts';

/**
 * How far a plot is from the window. Playback waits for a `close` plot's first picture, a `near`
 * plot is loaded before it scrolls in, and a `far` one gives up its data.
 */
export type Distance = 'unknown' | 'visible' | 'close' | 'near' | 'far';

/** What the worker was last asked to draw. A `stale` request would now give another picture. */
type LastRequest = { state: 'none' } | { state: 'current' | 'stale'; request: CardRequest };

export interface ScheduledPlot {
  /** The key is never used again, whereas a card's id passes to the plot that replaces it. */
  key: number;
  distance: Distance;
  /** The first picture is `unavailable` if its data has failed to load. */
  firstPicture: 'awaited' | 'unavailable' | 'shown';
  /** Its last reply lacked data that is on its way, so playback should not move on. */
  awaitsData: boolean;
  last: LastRequest;
}

/**
 * After a change, the page goes through these phases in order.
 *
 * - `changed`: the plots in view are to be drawn in the next frame.
 * - `settling`: they have been sent, and the stage waits to see whether more changes follow.
 * - `catchingUp`: none did, so the plots just outside the window are to be drawn too.
 * - `idle`: there is nothing left to draw.
 */
export type Phase = 'changed' | 'settling' | 'catchingUp' | 'idle';

export interface Schedule {
  phase: Phase;
  worker: 'free' | 'drawing';
  isPlaying: boolean;
  plots: ScheduledPlot[];
}

export type ScheduleEvent =
  | { type: 'attached' | 'detached'; key: number }
  | { type: 'moved'; distances: Map<number, Distance> }
  /** Something that a request is made from may have changed. */
  | { type: 'changed' }
  /** The worker would draw this card differently now, as when its data has arrived. */
  | { type: 'stale'; cardId: string }
  | { type: 'animated'; isPlaying: boolean }
  /** Nothing has changed for a while. */
  | { type: 'settled' }
  /** The worker has answered. There are no replies if it failed. */
  | { type: 'answered'; replies: Map<number, CardReply> };

export const EMPTY_SCHEDULE: Schedule = {
  phase: 'idle',
  worker: 'free',
  isPlaying: false,
  plots: [],
};

const NO_REQUEST: LastRequest = { state: 'none' };

function afterMove(plot: ScheduledPlot, distance = plot.distance): ScheduledPlot {
  return { ...plot, distance, last: distance === 'far' ? NO_REQUEST : plot.last };
}

function afterStale(plot: ScheduledPlot, cardId: string): ScheduledPlot {
  const { last } = plot;
  if (last.state !== 'current') return plot;
  if (last.request.id !== cardId && !(cardId === ALL_PANELS && last.request.panel)) return plot;
  return { ...plot, last: { ...last, state: 'stale' } };
}

function afterReply(plot: ScheduledPlot, reply: CardReply | undefined): ScheduledPlot {
  if (!reply) return plot;
  const { loading, retries } = reply.status;
  let { firstPicture } = plot;
  if (reply.picture) firstPicture = 'shown';
  else if (!loading && firstPicture === 'awaited') firstPicture = 'unavailable';
  // Data that has failed once may take long to come, so playback goes on without it.
  const awaitsData = retries === 0 && (loading === 'frames' || firstPicture === 'awaited');
  return { ...plot, firstPicture, awaitsData };
}

const countAwaited = (plots: ScheduledPlot[]): number =>
  plots.filter(({ firstPicture }) => firstPicture === 'awaited').length;

export function afterEvent(schedule: Schedule, event: ScheduleEvent): Schedule {
  const { phase, plots } = schedule;
  const changed = (next: ScheduledPlot[]): Schedule => ({
    ...schedule,
    phase: 'changed',
    plots: next,
  });
  switch (event.type) {
    case 'attached':
      return changed([
        ...plots,
        {
          key: event.key,
          distance: 'unknown',
          firstPicture: 'awaited',
          awaitsData: false,
          last: NO_REQUEST,
        },
      ]);
    case 'detached':
      return changed(plots.filter(({ key }) => key !== event.key));
    case 'moved':
      return changed(plots.map((plot) => afterMove(plot, event.distances.get(plot.key))));
    case 'changed':
      // Every plot reports each step of playback, so this case is by far the commonest.
      return phase === 'changed' ? schedule : changed(plots);
    case 'stale':
      return changed(plots.map((plot) => afterStale(plot, event.cardId)));
    case 'animated':
      return { ...schedule, isPlaying: event.isPlaying };
    case 'settled':
      return phase === 'settling' ? { ...schedule, phase: 'catchingUp' } : schedule;
    case 'answered': {
      const next = plots.map((plot) => afterReply(plot, event.replies.get(plot.key)));
      // Plots out of view may have been waiting for one of these first pictures.
      const hasOpened = countAwaited(next) < countAwaited(plots);
      return { ...schedule, phase: hasOpened ? 'changed' : phase, worker: 'free', plots: next };
    }
  }
}

/** Whether a plot that is in view, or not yet known to be out of it, awaits its first picture. */
export function isOpening({ isPlaying, plots }: Schedule): boolean {
  return (
    !isPlaying &&
    plots.some(
      ({ distance, firstPicture }) =>
        firstPicture === 'awaited' && (distance === 'visible' || distance === 'unknown'),
    )
  );
}

/** Whether playback must wait for data before it steps on: that of one card, or else of any. */
export function holdsPlayback({ plots }: Schedule, cardId?: string): boolean {
  return plots.some(({ distance, firstPicture, awaitsData, last }) => {
    if (!awaitsData || last.state === 'none') return false;
    if (cardId !== undefined && last.request.id !== cardId) return false;
    return distance === 'visible' || (distance === 'close' && firstPicture === 'awaited');
  });
}

export const needsFrame = ({ phase }: Schedule): boolean =>
  phase === 'changed' || phase === 'catchingUp';

function phaseAfterDrawing({ phase, isPlaying }: Schedule): Phase {
  if (isPlaying) return 'changed';
  return phase === 'catchingUp' ? 'idle' : 'settling';
}

export interface Decision {
  schedule: Schedule;
  /** The requests to send together, by the key of their plot, with the plots in view first. */
  requests: Map<number, CardRequest>;
}

/** `requestOf` gives what a plot should show now, or undefined while its size is unknown. */
export function decide(
  schedule: Schedule,
  requestOf: (key: number) => CardRequest | undefined,
): Decision {
  const requests = new Map<number, CardRequest>();
  if (schedule.worker === 'drawing' || !needsFrame(schedule)) return { schedule, requests };

  // The plots in view get their first pictures before any other plot does.
  const mayPrepareOthers = !isOpening(schedule);
  const inView = schedule.plots.filter(({ distance }) => distance === 'visible');
  const others = schedule.plots.filter(
    ({ distance, firstPicture }) =>
      (distance === 'close' || distance === 'near') &&
      (schedule.phase === 'catchingUp' || (firstPicture !== 'shown' && mayPrepareOthers)),
  );
  for (const { key, last } of [...inView, ...others]) {
    const request = requestOf(key);
    const isDrawn = last.state === 'current' && shallow(request, last.request);
    if (request && !isDrawn) requests.set(key, request);
  }

  const plots = schedule.plots.map((plot): ScheduledPlot => {
    const request = requests.get(plot.key);
    return request ? { ...plot, last: { state: 'current', request } } : plot;
  });
  const worker = requests.size > 0 ? 'drawing' : 'free';
  return { schedule: { ...schedule, phase: phaseAfterDrawing(schedule), worker, plots }, requests };
}
