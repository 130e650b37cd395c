/** These are the actions on time that the keys and the buttons share. */
import type { Timeline } from '../../../plot/card/request.ts';
import { isPlaying, setPlaying, setTime, timeOf, useView, type Links } from '../view/store.ts';
import { useTimelines } from '../view/timelines.ts';
import { stepped } from './stepper.ts';

export interface Transport {
  step: (count: number) => void;
  togglePlay: () => void;
  /** Puts one end of the loop at the frame on show. */
  markLoop: (end: 'start' | 'end') => void;
}

export const clearLoop = (): void => useView.setState({ loop: undefined });

export const canPlay = (timeline?: Timeline): timeline is Timeline =>
  timeline !== undefined && timeline.times.length > 1;

/** Returns the actions on a timeline, if it has frames to move between. */
export function transportOf(timelineId: string, links: Links): Transport | undefined {
  const timeline = useTimelines.getState()[timelineId];
  if (!canPlay(timeline)) return undefined;
  const { times, opening } = timeline;
  const framesOn = (count: number): number =>
    stepped(times, timeOf(useView.getState(), timelineId) ?? opening, count);
  return {
    step: (count) => {
      setPlaying(timelineId, false, links);
      setTime(timelineId, framesOn(count), links);
    },
    togglePlay: () =>
      setPlaying(timelineId, !isPlaying(useView.getState(), timelineId, links), links),
    markLoop: (end) => {
      const here = framesOn(0);
      const first = times[0];
      const last = times[times.length - 1];
      const [from, to] = useView.getState().loop ?? [first, last];
      const start = end === 'start' ? here : from < here ? from : first;
      const stop = end === 'end' ? here : to > here ? to : last;
      useView.setState({ loop: start < stop ? [start, stop] : undefined });
    },
  };
}
