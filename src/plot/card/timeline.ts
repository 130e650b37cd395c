/** The times of a card's frames: which of them is on show, and which files have data then. */
import { least, max, min } from 'd3-array';
import type { AxisNotes } from '../../model/graphs/apiNames.ts';
import type { FrameArrays } from '../../model/graphs/arrays.ts';
import { nearestIndex } from '../search.ts';
import { shifted } from './adjust.ts';
import type { Source, Timeline } from './request.ts';

/** A file's first frame, with the times of all. */
export interface Head {
  source: Source;
  head: FrameArrays;
  axes: AxisNotes;
}

/** The same instant, converted from two units, differs by rounding alone. */
const SAME_TIME = 4 * Number.EPSILON;

const clocksOf = (heads: Head[]): Float64Array[] =>
  heads.flatMap(({ source, head }) => (head.times ? [shifted(head.times, source.shift)] : []));

/** How far two times may differ and be one instant, as when one of them was stored as float32. */
export function timeTolerance(times: Float64Array, index: number): number {
  const gaps = [times[index] - times[index - 1], times[index + 1] - times[index]];
  const gap = min(gaps.filter((each) => each > 0));
  return gap === undefined ? Math.min(2e-7 * Math.abs(times[index]), 1e-5) : gap / 1e4;
}

export function isWithin(times: Float64Array, time: number): boolean {
  const last = times.length - 1;
  return (
    time >= times[0] - timeTolerance(times, 0) && time <= times[last] + timeTolerance(times, last)
  );
}

/** A card opens at the first time when all its files have data, or else at its earliest. */
export function openingTime(heads: Head[]): number | undefined {
  const clocks = clocksOf(heads);
  const starts = clocks.map((times) => times[0]);
  const latest = max(starts)!;
  return clocks.every((times) => isWithin(times, latest)) ? latest : min(starts);
}

/** The time of any file's frame that is nearest to `time`, which is where the slider stands. */
export function nearestFrameTime(heads: Head[], time: number): number | undefined {
  const candidates = clocksOf(heads).map((times) => times[nearestIndex(times, time)]);
  return least(candidates, (candidate) => Math.abs(candidate - time));
}

/** Equal for equal timelines, without building them. */
export function timelineKey(heads: Head[]): string {
  return heads.map(({ source }) => `${source.url} ${source.version} ${source.shift}`).join();
}

export function timelineOf(heads: Head[]): Timeline {
  const all = Float64Array.from(clocksOf(heads).flatMap((times) => Array.from(times))).sort();
  const times = all.filter(
    (time, i) => i === 0 || time - all[i - 1] > Math.min(Math.abs(time) * SAME_TIME, 1e-9),
  );
  const stack = heads.find(({ head }) => head.slices);
  return {
    times,
    unit: heads.find(({ head }) => head.times)?.axes.time?.unit ?? 's',
    opening: openingTime(heads) ?? -Infinity,
    slices: stack?.head.slices && {
      values: stack.head.slices,
      unit: stack.axes.radial?.unit ?? '',
    },
  };
}
