import { nearestIndex } from '../../../plot/search.ts';
import type { Animation } from '../../plots/stage.ts';
import { setPlaying, setTime, timeOf, useView, type Links } from './store.ts';
import { useTimelines } from './timelines.ts';

/**
 * A loop through all frames lasts this long, unless it has too many for the display or too few to
 * look like motion.
 */
const LOOP_MS = 3000;
const MAX_STEP_MS = 200;
/** The shortest step is less than a frame of the display, so that jitter skips none. */
const MIN_STEP_MS = 12;

/**
 * Makes a function that gives the next time to show once it is due. It moves one slider point at
 * most, so that play shows every point, and it loops.
 */
export function createStepper(): (
  times: Float64Array,
  time: number | undefined,
  now: number,
) => number | undefined {
  let due = 0;
  return (times, time, now) => {
    if (now < due) return undefined;
    const interval = Math.min(Math.max(LOOP_MS / times.length, MIN_STEP_MS), MAX_STEP_MS);
    due = now - due > interval ? now + interval / 2 : due + interval;
    return times[(nearestIndex(times, time ?? -Infinity) + 1) % times.length];
  };
}

export function playback(links: Links): Animation {
  const steppers = new Map<string, ReturnType<typeof createStepper>>();
  return (now, mustWait) => {
    const { playing } = useView.getState();
    for (const graphId of playing) {
      const timeline = useTimelines.getState()[graphId];
      if (!timeline || timeline.times.length < 2) setPlaying(graphId, false, links);
      else if (!mustWait(links.linkCursor ? undefined : graphId)) {
        if (!steppers.has(graphId)) steppers.set(graphId, createStepper());
        const next = steppers.get(graphId)!(
          timeline.times,
          timeOf(useView.getState(), graphId) ?? timeline.opening,
          now,
        );
        if (next !== undefined) setTime(graphId, next, links);
      }
    }
    return playing.length > 0;
  };
}
