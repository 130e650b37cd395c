import type { Interval } from '../../model/graphs/arrays.ts';
import { memoise } from '../memo.ts';

const FAN = 8;

interface Level {
  least: Float64Array;
  greatest: Float64Array;
}

/** Each level holds the extremes of runs of eight in the level below; level 0 is the samples. */
const pyramidOf = memoise((values: Float64Array): Level[] => {
  const levels: Level[] = [{ least: values, greatest: values }];
  for (let below = levels[0]; below.least.length >= 2 * FAN; below = levels[levels.length - 1]) {
    const length = Math.floor(below.least.length / FAN);
    const level = { least: new Float64Array(length), greatest: new Float64Array(length) };
    for (let run = 0; run < length; run++) {
      const extremes: Interval = [Infinity, -Infinity];
      widen(extremes, below, run * FAN, (run + 1) * FAN);
      [level.least[run], level.greatest[run]] = extremes;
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
    for (; to - from >= 2 * FAN; depth++) {
      const [first, last] = [Math.ceil(from / FAN), Math.floor(to / FAN)];
      widen(extremes, levels[depth], from, first * FAN);
      widen(extremes, levels[depth], last * FAN, to);
      [from, to] = [first, last];
    }
    widen(extremes, levels[depth], from, to);
    return extremes;
  };
}
