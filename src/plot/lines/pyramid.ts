import type { Interval } from '../../model/graphs/arrays.ts';
import { memoise } from '../memo.ts';

const RUN_LENGTH = 8;

interface Level {
  least: Float64Array;
  greatest: Float64Array;
}

/** Each level holds the extremes of runs of eight in the level below; level 0 is the samples. */
const pyramidOf = memoise((values: Float64Array): Level[] => {
  const levels: Level[] = [{ least: values, greatest: values }];
  for (
    let below = levels[0];
    below.least.length >= 2 * RUN_LENGTH;
    below = levels[levels.length - 1]
  ) {
    const length = Math.floor(below.least.length / RUN_LENGTH);
    const level = { least: new Float64Array(length), greatest: new Float64Array(length) };
    for (let run = 0; run < length; run++) {
      const extremes: Interval = [Infinity, -Infinity];
      widen(extremes, below, run * RUN_LENGTH, (run + 1) * RUN_LENGTH);
      level.least[run] = extremes[0];
      level.greatest[run] = extremes[1];
    }
    levels.push(level);
  }
  return levels;
});

function widen(extremes: Interval, { least, greatest }: Level, from: number, to: number): void {
  for (let i = from; i < to; i++) {
    if (least[i] < extremes[0] && least[i] > -Infinity) extremes[0] = least[i];
    if (greatest[i] > extremes[1] && greatest[i] < Infinity) extremes[1] = greatest[i];
  }
}

/** Finds the least and greatest finite value of any `values[from..to)` in logarithmic time. */
export function extremesFinder(values: Float64Array): (from: number, to: number) => Interval {
  const levels = pyramidOf(values);
  return (from, to) => {
    const extremes: Interval = [Infinity, -Infinity];
    let depth = 0;
    for (; to - from >= 2 * RUN_LENGTH; depth++) {
      const first = Math.ceil(from / RUN_LENGTH);
      const last = Math.floor(to / RUN_LENGTH);
      widen(extremes, levels[depth], from, first * RUN_LENGTH);
      widen(extremes, levels[depth], last * RUN_LENGTH, to);
      from = first;
      to = last;
    }
    widen(extremes, levels[depth], from, to);
    return extremes;
  };
}
