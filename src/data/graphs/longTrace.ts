/** Reads a trace that stays on disk. A window is found by searching, and a wide one comes from a summary. */
import { lazy } from '../memo.ts';
import { cached } from './cache.ts';
import { extremes, type Samples } from './decimate.ts';
import { ascends, bisect, writtenLength } from './order.ts';

export type ReadRange = (start: number, count: number) => Float64Array;

export interface TraceStore {
  length(): number;
  times: ReadRange;
  values: ReadRange;
  /** Returns the first index whose time is after `time`, or equal to it unless `strictly` is set. */
  search(time: number, strictly: boolean): number;
  /** Yields samples in order. They include at least the extremes of every `resolution` samples. */
  scan(from: number, to: number, resolution: number): Iterable<Samples>;
}

const SAMPLES_PER_BLOCK = 2 ** 19;
const SAMPLES_PER_PROBE = 2 ** 12;
const MAX_SUMMARY_BINS = 2 ** 17;
/** A window of more samples than this comes from the summary, whatever detail is asked for. */
const MAX_SCANNED_SAMPLES = 2 ** 23;

function* blocks(from: number, to: number, size = SAMPLES_PER_BLOCK): Iterable<[number, number]> {
  for (let start = from; start < to; start += size) yield [start, Math.min(size, to - start)];
}

/** Tells whether the times ascend throughout, apart from missing ones at the end. */
export function ascendsOnDisk(times: ReadRange, length: number): boolean {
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

export function longTrace(times: ReadRange, values: ReadRange, storedLength: number): TraceStore {
  const timeAt = (index: number): number => times(index, 1)[0];
  const ends = lazy(() => [timeAt(0), timeAt(storedLength - 1)]);

  /** Interpolates and bisects in turn, since a read may unpack a whole chunk and most times are even. */
  function search(time: number, strictly: boolean): number {
    const isPast = (value: number): boolean => !(strictly ? value <= time : value < time);
    let low = 0;
    let high = storedLength - 1;
    let [lowTime, highTime] = ends();
    if (isPast(lowTime)) return 0;
    if (!isPast(highTime)) return storedLength;
    for (let round = 0; high - low > 1; round++) {
      const share = (time - lowTime) / (highTime - lowTime);
      const guess = low + (high - low) * (round % 2 === 0 && share >= 0 ? share : 0.5);
      const start = Math.max(
        low + 1,
        Math.min(Math.floor(guess) - SAMPLES_PER_PROBE / 2, high - 1),
      );
      const probe = times(start, Math.min(SAMPLES_PER_PROBE, high - start));
      const found = bisect(probe, isPast);
      if (found > 0) {
        low = start + found - 1;
        lowTime = probe[found - 1];
      }
      if (found < probe.length) {
        high = start + found;
        highTime = probe[found];
      }
    }
    return high;
  }

  const length = lazy(() => search(Infinity, true));
  const binSize = 2 ** Math.max(6, Math.ceil(Math.log2(storedLength / MAX_SUMMARY_BINS)));

  function* stored(from: number, to: number): Iterable<Samples> {
    for (const block of blocks(from, to)) yield { x: times(...block), y: values(...block) };
  }

  /** The summary holds the least and the greatest sample of each bin. */
  const summary = cached(
    (): Samples => {
      const bins = Math.floor(length() / binSize);
      const kept = { x: new Float64Array(2 * bins), y: new Float64Array(2 * bins) };
      let next = 0;
      for (const { x, y } of stored(0, bins * binSize)) {
        for (let from = 0; from < x.length; from += binSize) {
          for (const i of extremes(y, from, from + binSize)) {
            kept.x[next] = x[i];
            kept.y[next++] = y[i];
          }
        }
      }
      return kept;
    },
    ({ x }) => 2 * x.byteLength,
  );

  function* scan(from: number, to: number, resolution: number): Iterable<Samples> {
    const first = Math.ceil((from + 1) / binSize);
    const last = Math.floor((to - 1) / binSize);
    // Making the summary takes a pass over the whole trace, which is not worth it for a small window.
    const isWide =
      to - from > MAX_SCANNED_SAMPLES || (to - from > SAMPLES_PER_BLOCK && resolution >= binSize);
    if (!isWide) return yield* stored(from, to);
    const { x, y } = summary();
    yield* stored(from, first * binSize);
    yield { x: x.subarray(2 * first, 2 * last), y: y.subarray(2 * first, 2 * last) };
    yield* stored(last * binSize, to);
  }

  return { length, times, values, search, scan };
}
