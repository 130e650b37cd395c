/** A trace that stays on disk: windows are found by search, and wide ones come from a summary. */
import { lazy } from '../memo.ts';
import { cached } from './cache.ts';
import { extremes, type Samples } from './decimate.ts';
import { ascends, bisect, writtenLength } from './order.ts';

export type ReadRun = (start: number, count: number) => Float64Array;

export interface TraceStore {
  length(): number;
  times: ReadRun;
  values: ReadRun;
  /** The first index whose time is past `time`, or at it unless `strictly`. */
  search(time: number, strictly: boolean): number;
  /** Runs of samples in order, among them the extremes of every `grain` samples. */
  scan(from: number, to: number, grain: number): Iterable<Samples>;
}

const blockSamples = 2 ** 19;
const probeSamples = 2 ** 12;
const mostSummaryRuns = 2 ** 17;
/** A window of more samples than this comes from the summary, whatever detail is asked for. */
const mostScanned = 2 ** 23;

function* blocks(from: number, to: number, size = blockSamples): Iterable<[number, number]> {
  for (let start = from; start < to; start += size) yield [start, Math.min(size, to - start)];
}

/** Whether times ascend throughout, but for missing ones at the end. */
export function ascendsOnDisk(times: ReadRun, length: number): boolean {
  let previous = -Infinity;
  for (const [start, count] of blocks(0, length)) {
    const block = times(start, count);
    const written = block.subarray(0, writtenLength(block));
    if (written.length > 0 && !(written[0] >= previous && ascends(written))) return false;
    if (block.subarray(written.length).includes(0)) return false;
    previous = block[count - 1];
  }
  return true;
}

export function longTrace(times: ReadRun, values: ReadRun, storedLength: number): TraceStore {
  const timeAt = (index: number): number => times(index, 1)[0];
  const ends = lazy(() => [timeAt(0), timeAt(storedLength - 1)]);

  /** Interpolates and halves in turn: a probe may unpack a whole chunk, and most clocks are even. */
  function search(time: number, strictly: boolean): number {
    const isPast = (value: number): boolean => !(strictly ? value <= time : value < time);
    let [low, high] = [0, storedLength - 1];
    let [lowTime, highTime] = ends();
    if (isPast(lowTime)) return 0;
    if (!isPast(highTime)) return storedLength;
    for (let round = 0; high - low > 1; round++) {
      const share = (time - lowTime) / (highTime - lowTime);
      const guess = low + (high - low) * (round % 2 === 0 && share >= 0 ? share : 0.5);
      const start = Math.max(low + 1, Math.min(Math.floor(guess) - probeSamples / 2, high - 1));
      const probe = times(start, Math.min(probeSamples, high - start));
      const found = bisect(probe, isPast);
      if (found > 0) [low, lowTime] = [start + found - 1, probe[found - 1]];
      if (found < probe.length) [high, highTime] = [start + found, probe[found]];
    }
    return high;
  }

  const length = lazy(() => search(Infinity, true));
  const run = 2 ** Math.max(6, Math.ceil(Math.log2(storedLength / mostSummaryRuns)));

  function* stored(from: number, to: number): Iterable<Samples> {
    for (const block of blocks(from, to)) yield { x: times(...block), y: values(...block) };
  }

  /** The two extremes of every `run` samples. */
  const summary = cached(
    (): Samples => {
      const runs = Math.floor(length() / run);
      const kept = { x: new Float64Array(2 * runs), y: new Float64Array(2 * runs) };
      let next = 0;
      for (const { x, y } of stored(0, runs * run)) {
        for (let from = 0; from < x.length; from += run) {
          for (const i of extremes(y, from, from + run)) {
            kept.x[next] = x[i];
            kept.y[next++] = y[i];
          }
        }
      }
      return kept;
    },
    ({ x }) => 2 * x.byteLength,
  );

  function* scan(from: number, to: number, grain: number): Iterable<Samples> {
    const [first, last] = [Math.ceil((from + 1) / run), Math.floor((to - 1) / run)];
    // The summary costs one pass over the trace, which a window that is quickly read does not repay.
    const isWide = to - from > mostScanned || (to - from > blockSamples && grain >= run);
    if (!isWide) return yield* stored(from, to);
    const { x, y } = summary();
    yield* stored(from, first * run);
    yield { x: x.subarray(2 * first, 2 * last), y: y.subarray(2 * first, 2 * last) };
    yield* stored(last * run, to);
  }

  return { length, times, values, search, scan };
}
