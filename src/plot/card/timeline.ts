/** Works out which of a card's frames is on show, and which files have data at that time. */
import { least, max, min } from 'd3-array';
import type { AxisNotes } from '../../model/graphs/apiNames.ts';
import type { FrameArrays } from '../../model/graphs/arrays.ts';
import { nearestIndex } from '../search.ts';
import { shifted } from './adjust.ts';
import type { PlottedFile, Timeline } from './request.ts';

/** A file with the reply that holds its first frame and the times of all its frames. */
export interface FileFrames {
  file: PlottedFile;
  first: FrameArrays;
  axes: AxisNotes;
}

/** The same instant, converted from two units, differs by rounding alone. */
const SAME_TIME = 4 * Number.EPSILON;

const timesOfEach = (framesByFile: FileFrames[]): Float64Array[] =>
  framesByFile.flatMap(({ file, first }) =>
    first.times ? [shifted(first.times, file.shift)] : [],
  );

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
export function openingTime(framesByFile: FileFrames[]): number | undefined {
  const allTimes = timesOfEach(framesByFile);
  const starts = allTimes.map((times) => times[0]);
  const latest = max(starts)!;
  return allTimes.every((times) => isWithin(times, latest)) ? latest : min(starts);
}

/** The time of any file's frame that is nearest to `time`, which is where the slider stands. */
export function nearestFrameTime(framesByFile: FileFrames[], time: number): number | undefined {
  const candidates = timesOfEach(framesByFile).map((times) => times[nearestIndex(times, time)]);
  return least(candidates, (candidate) => Math.abs(candidate - time));
}

/** A key that is equal for equal timelines, and is much cheaper to make than they are. */
export function timelineKey(framesByFile: FileFrames[]): string {
  return framesByFile.map(({ file }) => `${file.url} ${file.version} ${file.shift}`).join();
}

/** Puts several ascending lists of times together, with each instant once. */
export function mergedTimes(lists: Float64Array[]): Float64Array {
  const all = Float64Array.from(lists.flatMap((times) => Array.from(times))).sort();
  return all.filter(
    (time, i) => i === 0 || time - all[i - 1] > Math.min(Math.abs(time) * SAME_TIME, 1e-9),
  );
}

export function timelineOf(framesByFile: FileFrames[]): Timeline {
  const stack = framesByFile.find(({ first }) => first.slices);
  return {
    times: mergedTimes(timesOfEach(framesByFile)),
    unit: framesByFile.find(({ first }) => first.times)?.axes.time?.unit ?? 's',
    opening: openingTime(framesByFile) ?? -Infinity,
    slices: stack?.first.slices && {
      values: stack.first.slices,
      unit: stack.axes.radial?.unit ?? '',
    },
  };
}
