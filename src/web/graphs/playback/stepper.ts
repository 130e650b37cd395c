/** Works out which frame comes next, and when. */
import { bisectRight } from 'd3-array';
import type { Interval } from '../../../model/graphs/arrays.ts';
import { timeTolerance } from '../../../plot/card/timeline.ts';
import { indicesWithin, nearestIndex } from '../../../plot/search.ts';

/**
 * A pass through every frame lasts this long, unless it has too many for the display or too few to
 * look like motion.
 */
const PASS_MS = 3000;
const MAX_STEP_MS = 200;
/** The shortest step is less than a frame of the display, so that jitter skips none. */
const MIN_STEP_MS = 12;

/** Gives the time to show next, or undefined while the one on show should stay. `now` is in ms. */
export type Stepper = (times: Float64Array, time: number, now: number) => number | undefined;

/** The times within a loop. A loop that holds fewer than two of them does not apply. */
export function timesInLoop(times: Float64Array, loop: Interval | undefined): Float64Array {
  if (!loop || times.length < 2) return times;
  const [before, after] = loop.map((end) => timeTolerance(times, nearestIndex(times, end)));
  const [first, end] = indicesWithin(times, [loop[0] - before, loop[1] + after]);
  return end - first < 2 ? times : times.subarray(first, end);
}

const isOutside = (times: Float64Array, time: number): boolean =>
  time < times[0] || time > times[times.length - 1];

export function everyFrame(): Stepper {
  let due = 0;
  return (times, time, now) => {
    if (now < due) return undefined;
    const interval = Math.min(Math.max(PASS_MS / times.length, MIN_STEP_MS), MAX_STEP_MS);
    due = now - due > interval ? now + interval / 2 : due + interval;
    return times[isOutside(times, time) ? 0 : (nearestIndex(times, time) + 1) % times.length];
  };
}

/**
 * Follows a clock on which `speed` seconds of the data pass in each second, and skips the frames
 * that there was no time to draw.
 */
export function atSpeed(speed: number): Stepper {
  let start = { time: NaN, now: NaN };
  let shown: number | undefined;
  return (times, time, now) => {
    // The clock starts again from wherever the user has moved the slider.
    if (time !== shown || isOutside(times, time))
      start = { time: isOutside(times, time) ? times[0] : time, now };
    // The last frame stays for as long as an average one.
    const period = ((times[times.length - 1] - times[0]) * times.length) / (times.length - 1);
    const elapsed = start.time - times[0] + (speed * (now - start.now)) / 1000;
    const clock = times[0] + (elapsed % period);
    shown = times[Math.max(0, bisectRight(times, clock + period * 1e-12) - 1)];
    return shown === time ? undefined : shown;
  };
}

/** The time that lies `count` frames on, or else the first or the last. */
export function stepped(times: Float64Array, time: number, count: number): number {
  return times[Math.min(Math.max(nearestIndex(times, time) + count, 0), times.length - 1)];
}
