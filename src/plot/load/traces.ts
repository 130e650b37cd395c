/** A long trace arrives as an overview, and in finer windows as the view narrows. */
import type { Interval, TraceArrays } from '../../model/graphs/arrays.ts';
import { arraysUrl, type GraphAddress } from './download.ts';
import type { Lookup, Reader } from './loader.ts';

/** An overview has a least and a greatest sample for each column of a plot 4,096 pixels wide. */
const OVERVIEW_SAMPLES = 8192;
/** A window holds this many samples of all its series together. */
const WINDOW_SAMPLES = 2 ** 18;
export const MAX_EXACT_SAMPLES = 2 ** 20;

export function readOverview(reader: Reader, address: GraphAddress): Lookup<TraceArrays> {
  return reader.need(arraysUrl(address, { limit: OVERVIEW_SAMPLES }));
}

/**
 * Lists ever narrower windows that each hold `view`, from the whole trace down. They lie on a fixed
 * grid, so that small pans and zooms ask for the same ones again.
 */
export function windowsAround(view: Interval, [first, last]: Interval, shrink: number): Interval[] {
  const windows: Interval[] = [[first, last]];
  const from = Math.max(view[0], first);
  const width = Math.min(view[1], last) - from;
  for (let tile = (last - first) / shrink; width > 0 && tile >= width; tile /= shrink) {
    const start = first + Math.floor((from - first) / tile) * tile;
    windows.push([start, start + 2 * tile]);
  }
  return windows;
}

export interface TraceDetail extends Lookup<TraceArrays> {
  /** The finest data that has arrived. */
  value: TraceArrays;
  /** Finer data is on its way. */
  refining: boolean;
}

/** Reads enough samples to draw `view` as if all of them were there. */
export function readDetail(
  reader: Reader,
  address: GraphAddress,
  overview: TraceArrays,
  view?: Interval,
): TraceDetail {
  const { timeRange, series } = overview;
  const wide = !view || view[1] - view[0] > (timeRange[1] - timeRange[0]) / 2;
  if (!overview.decimated || wide) return { value: overview, retries: 0, refining: false };

  const limit = Math.max(2 * OVERVIEW_SAMPLES, Math.floor(WINDOW_SAMPLES / series.length));
  const urls = windowsAround(view, timeRange, limit / OVERVIEW_SAMPLES).map(([x_min, x_max]) =>
    arraysUrl(address, { x_min, x_max, limit }),
  );
  const atHand = (url: string): TraceArrays | undefined =>
    reader.peek(url) as TraceArrays | undefined;
  const lookup = reader.need<TraceArrays>(
    urls.find((url) => atHand(url)?.decimated === false) ?? urls[urls.length - 1],
  );
  const value = lookup.value ?? urls.map(atHand).findLast(Boolean) ?? overview;
  return { ...lookup, value, refining: !lookup.value && !lookup.error };
}

/**
 * Reads every sample in `view`, for numbers that decimation would falsify. The result is still
 * `decimated` if there are too many.
 */
export function readExact(
  reader: Reader,
  address: GraphAddress,
  overview: TraceArrays,
  view?: Interval,
): Lookup<TraceArrays> {
  if (!overview.decimated) return { value: overview, retries: 0 };
  const limit = Math.max(OVERVIEW_SAMPLES, Math.floor(MAX_EXACT_SAMPLES / overview.series.length));
  const whole = reader.need<TraceArrays>(arraysUrl(address, { limit }));
  if (!whole.value?.decimated || !view) return whole;
  return reader.need(arraysUrl(address, { x_min: view[0], x_max: view[1], limit }));
}
