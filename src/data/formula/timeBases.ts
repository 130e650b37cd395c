/** Brings values with different times to one time base. */
import type { AxisNote, Interval } from '../../model/graphs/arrays.ts';
import { tabulate } from '../../physics/numerics/vectors.ts';
import { invalidFormula } from '../errors.ts';
import type { ExactFrame, Frames } from '../graphs/frames.ts';
import type { ReadRange } from '../graphs/longTrace.ts';
import { bisect, SAME_PLACE } from '../graphs/order.ts';
import { formatCount, MAX_FRAMES } from '../limits.ts';
import { perObject } from '../memo.ts';
import { areSame, indicesAlong, interpolate, onNodesOf, withValues } from './interpolate.ts';
import { blocksOf, SAMPLES_PER_BLOCK, type Signal, type TimeBase } from './values.ts';

const MAX_RESAMPLED_SAMPLES = 200_000_000;
/** An evenly sampled trace has every time within this share of a step from its place. */
const EVENNESS = 0.1;
/** Later times than this count from an epoch, and were not stored in float32 [s]. */
const LATEST_SHOT_TIME = 1e6;

export const timeBaseOf = (times: Float64Array): TimeBase => ({
  length: times.length,
  read: (start, count) => times.subarray(start, start + count),
  search: (time, strictly) => bisect(times, (other) => (strictly ? other > time : other >= time)),
});

export function allTimes({ read, length }: TimeBase): Float64Array {
  if (length <= MAX_FRAMES) return read(0, length);
  throw invalidFormula(
    `This would give ${formatCount(length)} frames; the limit is ${formatCount(MAX_FRAMES)}. Take a part of the trace with between().`,
  );
}

export const spanOfTimes = ({ read, length }: TimeBase): Interval =>
  length > 0 ? [read(0, 1)[0], read(length - 1, 1)[0]] : [NaN, NaN];

const isSameBase = (a: TimeBase, b: TimeBase): boolean =>
  a === b || (a.key !== undefined && a.key === b.key);

/** A part of a time base. `first` is its first index in the whole. */
export interface Part {
  of: TimeBase;
  first: number;
  times: TimeBase;
}

/** Takes the times within an interval, and those at its ends that differ only by rounding. */
export function partWithin(whole: TimeBase, [start, end]: Interval): Part {
  const slack = (time: number): number =>
    Math.abs(time) < LATEST_SHOT_TIME ? SAME_PLACE * Math.abs(time) : 0;
  let first = whole.search(start, false);
  let last = whole.search(end, true);
  const isNear = (index: number, time: number): boolean =>
    index >= 0 && index < whole.length && Math.abs(whole.read(index, 1)[0] - time) <= slack(time);
  if (isNear(first - 1, start) && !isNear(first, start)) first--;
  if (isNear(last, end) && !isNear(last - 1, end)) last++;
  const length = Number.isNaN(start + end) ? 0 : Math.max(0, last - first);
  if (length === whole.length) return { of: whole, first, times: whole };
  const times: TimeBase = {
    length,
    read: (from, count) => whole.read(first + from, count),
    search: (time, strictly) => Math.max(0, Math.min(length, whole.search(time, strictly) - first)),
  };
  return { of: whole, first, times };
}

/** Chooses the time base that has more samples where both have data, or else the first. */
export function denserPart(a: TimeBase, b: TimeBase): Part {
  if (isSameBase(a, b)) return { of: a, first: 0, times: a };
  const [ofA, ofB] = [partWithin(a, spanOfTimes(b)), partWithin(b, spanOfTimes(a))];
  return ofB.times.length > ofA.times.length ? ofB : ofA;
}

/** Times can be compared only if they count the same thing from the same start. */
export function sharedClock(a: AxisNote, b: AxisNote, subject: string): AxisNote {
  if (a.unit !== b.unit || a.label !== b.label)
    throw invalidFormula(`${subject} do not count time in the same way.`);
  return { ...a, assumed: a.assumed || b.assumed };
}

/** Interpolates a signal at ascending times, and reads it a block at a time. */
export function signalAt({ times, read }: Signal, wanted: Float64Array): Float64Array {
  const values = new Float64Array(wanted.length).fill(NaN);
  if (wanted.length === 0 || times.length === 0) return values;
  const end = Math.min(times.length, times.search(wanted[wanted.length - 1], true) + 1);
  for (let done = 0; done < wanted.length;) {
    const first = Math.max(0, times.search(wanted[done], false) - 1);
    const [[, count]] = blocksOf(first, end, 4 * SAMPLES_PER_BLOCK);
    const x = times.read(first, count);
    const isLast = first + count === end;
    const upTo = isLast ? wanted.length : bisect(wanted, (time) => time > x[count - 1]);
    values.set(interpolate(x, read(first, count), wanted.subarray(done, upTo)), done);
    done = upTo;
  }
  return values;
}

export function readerOn(signal: Signal, { of, first, times }: Part): ReadRange {
  if (isSameBase(signal.times, of)) return (start, count) => signal.read(first + start, count);
  return (start, count) => signalAt(signal, times.read(start, count));
}

function blended(earlier: ExactFrame, later: ExactFrame | undefined, weight: number): ExactFrame {
  const names = earlier.kind === 'map' ? [''] : earlier.series.map(({ name }) => name);
  const parts = names.map((name, index) => {
    const next = later && onNodesOf(earlier, index, later, index);
    const values = onNodesOf(earlier, index, earlier, index).map((value, i) =>
      next ? value + weight * (next[i] - value) : NaN,
    );
    return { name, index, values };
  });
  return withValues(earlier, parts);
}

/** Returns a reader of the frames at other times. Between two frames it interpolates linearly. */
export function framesAt(frames: Frames, wanted: Float64Array | undefined): Frames['read'] {
  const own = frames.times();
  if (own && wanted && areSame(own, wanted)) return frames.read;
  const indices = own && wanted && indicesAlong(own, wanted);
  return (start, count, slice, region) => {
    let held = new Map<number, ExactFrame>();
    return Array.from({ length: count }, (_, i) => {
      const index = indices?.[start + i] ?? 0;
      const needed = Number.isNaN(index) ? [0] : [Math.floor(index), Math.ceil(index)];
      const before = held;
      held = new Map();
      const [earlier, later] = needed.map((k) => {
        held.set(k, held.get(k) ?? before.get(k) ?? frames.read(k, 1, slice, region)[0]);
        return held.get(k)!;
      });
      return earlier === later ? earlier : blended(earlier, later, index % 1);
    });
  };
}

/** Returns the step [s] of a time base, or undefined if it is not even. */
const evenStep = perObject((times: TimeBase): number | undefined => {
  const [first, last] = spanOfTimes(times);
  const step = (last - first) / (times.length - 1);
  const size = Math.max(Math.abs(first), Math.abs(last));
  // Times that were stored in float32 stray further, though the samples are even.
  const rounding = size < LATEST_SHOT_TIME ? Math.min(2 * step, SAME_PLACE * size) : 0;
  const slack = Math.max(EVENNESS * step, rounding);
  for (const [start, count] of blocksOf(0, times.length)) {
    const block = times.read(start, count);
    for (let i = 0; i < count; i++)
      if (!(Math.abs(block[i] - first - (start + i) * step) <= slack)) return undefined;
  }
  return step > 0 ? step : undefined;
});

/** Returns the number of samples in a second. `text` names the signal in a refusal. */
export function samplingRate({ times }: Signal, text: string): number {
  if (times.length < 2) throw invalidFormula(`${text} has fewer than two samples.`);
  const step = evenStep(times);
  if (step !== undefined) return 1 / step;
  throw invalidFormula(
    `The samples of ${text} are not evenly spaced in time. Choose a rate with resample() first.`,
  );
}

export function resampled(signal: Signal, rate: number): Signal {
  const [first, last] = spanOfTimes(signal.times);
  const length = Math.floor((last - first) * rate + 1e-6) + 1;
  if (!(length <= MAX_RESAMPLED_SAMPLES)) {
    throw invalidFormula(
      `That rate gives ${formatCount(length)} samples; the limit is ${formatCount(MAX_RESAMPLED_SAMPLES)}.`,
    );
  }
  const timeAt = (index: number): number => Math.min(last, first + index / rate);
  const times: TimeBase = {
    length,
    read: (start, count) => tabulate(count, (i) => timeAt(start + i)),
    search(time, strictly) {
      let index = Math.max(0, Math.min(length, Math.floor((time - first) * rate) - 1));
      while (index < length && (strictly ? timeAt(index) <= time : timeAt(index) < time)) index++;
      return index;
    },
  };
  const read: ReadRange = (start, count) => signalAt(signal, times.read(start, count));
  return { name: signal.name, times, read };
}
