/** The values that the terms of a formula have in one file. Samples are computed when they are read. */
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import type { AxisNote, Series } from '../../model/graphs/arrays.ts';
import { invalidFormula } from '../errors.ts';
import type { ExactFrame, Frames } from '../graphs/frames.ts';
import type { ReadRange } from '../graphs/longTrace.ts';
import type { GraphRequest, OpenGraph } from '../graphs/openGraph.ts';
import { formatCount, MAX_VALUES_PER_FRAME } from '../limits.ts';
import { reportProgress, stopIfUnwanted } from '../supervision.ts';

/** A pass over a long trace takes this many samples at a time. */
export const SAMPLES_PER_BLOCK = 2 ** 18;
/** This bounds the memory of filters and averages, which also read around what they are asked for. */
const MAX_SAMPLES_AT_ONCE = 2 ** 23;

export interface TimeBase {
  length: number;
  read: ReadRange;
  /** Returns the first index whose time is after `time`, or equal to it unless `strictly` is set. */
  search(time: number, strictly: boolean): number;
  /** Time bases with the same key have the same times. */
  key?: string;
}

/** What `read` returns may be a part of a cache, and must not be changed. */
export interface Signal {
  name: string;
  times: TimeBase;
  read: ReadRange;
}

/** These are numbers that hold at all times, such as a mean or a setting of a run. */
export interface Numbers {
  kind: 'numbers';
  members: { name: string; value(): number }[];
}

export interface Traces {
  kind: 'traces';
  members: Signal[];
  /** The unit and the label of the times. */
  clock: AxisNote;
}

/** A profile or a map. One without times holds at all of them. */
export interface Framed {
  kind: 'frames';
  names: string[];
  frames: Frames;
  clock: AxisNote;
}

export type Value = Numbers | Traces | Framed;

export const SECONDS: AxisNote = { unit: 's', assumed: false };

export const namesOf = (value: Value): string[] =>
  value.kind === 'frames' ? value.names : value.members.map(({ name }) => name);

export const seriesOf = (frame: ExactFrame): Series[] =>
  frame.kind === 'lines' ? frame.series : [];

/** Yields the blocks of a range, and lets the server stop the task between them. */
export function* blocksOf(
  from: number,
  to: number,
  size = SAMPLES_PER_BLOCK,
): Iterable<[start: number, count: number]> {
  for (let start = from; start < to; start += size) {
    reportProgress();
    stopIfUnwanted();
    yield [start, Math.min(size, to - start)];
  }
}

/** Widens a range of samples on both sides, as far as the signal reaches. */
export function widened(
  { times }: Signal,
  [start, count]: [number, number],
  before: number,
  after = before,
): [start: number, count: number] {
  const from = Math.max(0, start - before);
  const length = Math.min(times.length, start + count + after) - from;
  if (length <= MAX_SAMPLES_AT_ONCE) return [from, length];
  throw invalidFormula(
    `The formula's filters and averages reach over more than ${formatCount(MAX_SAMPLES_AT_ONCE)} samples. Narrow them, or resample() the trace first.`,
  );
}

/** Refuses a result whose signals would together hold more values in memory than a frame may. */
export function checkHeld(values: number): void {
  if (values <= MAX_VALUES_PER_FRAME) return;
  throw invalidFormula(
    `The signals would hold ${formatCount(values)} values at once; the limit is ${formatCount(MAX_VALUES_PER_FRAME)}. Pick one of them.`,
  );
}

/** Yields the stretches between the gaps. */
export function* stretchesOf(values: Float64Array): Iterable<[from: number, to: number]> {
  for (let from = 0, to = 0; from < values.length; from = ++to) {
    while (to < values.length && !Number.isNaN(values[to])) to++;
    if (to > from) yield [from, to];
  }
}

export function valueOf(open: OpenGraph, { mapping }: GraphRequest): Value {
  const clock = open.axes[API_NAMES.time] ?? SECONDS;
  if (open.kind === 'frames')
    return { kind: 'frames', names: open.names, frames: open.frames, clock };
  const members = open.traces.map(({ name, store, timeKey }): Signal => {
    const times = { length: store.length(), read: store.times, search: store.search, key: timeKey };
    return { name, times, read: store.values };
  });
  const hasTime = mapping.items.some(({ variable }) => variable === API_NAMES.time);
  if (hasTime || members.some(({ times }) => times.length !== 1))
    return { kind: 'traces', members, clock };
  return {
    kind: 'numbers',
    members: members.map(({ name, read }) => ({ name, value: () => read(0, 1)[0] })),
  };
}
