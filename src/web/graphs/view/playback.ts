import type { Animation } from '../../plots/stage.ts';
import { atSpeed, everyFrame, timesInLoop, type Stepper } from '../playback/stepper.ts';
import { setPlaying, setTime, timeOf, useView, type Links } from './store.ts';
import { useTimelines } from './timelines.ts';

export function playback(links: Links): Animation {
  const steppers = new Map<string, { speed?: number; step: Stepper }>();
  function stepperOf(graphId: string, speed: number | undefined): Stepper {
    const known = steppers.get(graphId);
    if (known && known.speed === speed) return known.step;
    const step = speed ? atSpeed(speed) : everyFrame();
    steppers.set(graphId, { speed, step });
    return step;
  }
  return (now, mustWait) => {
    const { playing, speed, loop } = useView.getState();
    // A clock does not run on during a pause.
    for (const graphId of steppers.keys()) if (!playing.includes(graphId)) steppers.delete(graphId);
    for (const graphId of playing) {
      const timeline = useTimelines.getState()[graphId];
      if (!timeline || timeline.times.length < 2) setPlaying(graphId, false, links);
      else if (!mustWait(links.linkCursor ? undefined : graphId)) {
        // Frames that are numbered, and not timed, have no speed.
        const step = stepperOf(graphId, timeline.unit === 's' ? speed : undefined);
        const time = timeOf(useView.getState(), graphId) ?? timeline.opening;
        const next = step(timesInLoop(timeline.times, loop), time, now);
        if (next !== undefined) setTime(graphId, next, links);
      }
    }
    return playing.length > 0;
  };
}
