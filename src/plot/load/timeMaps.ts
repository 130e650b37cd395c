/** A map over time arrives whole and coarse, and in finer windows as the view narrows. */
import type { Interval, TimeMapArrays } from '../../model/graphs/arrays.ts';
import { arraysUrl, type GraphAddress } from './download.ts';
import type { Lookup, Reader } from './loader.ts';
import { windowsAround } from './traces.ts';

const OVERVIEW_COLUMNS = 1024;
/** The view is at least a quarter of its window, and so has 512 of these columns or more. */
const WINDOW_COLUMNS = 2048;

export function readWholeTimeMap(reader: Reader, address: GraphAddress): Lookup<TimeMapArrays> {
  return reader.need(arraysUrl(address, { limit: OVERVIEW_COLUMNS }));
}

/** Returns the finest window around `view` that has arrived, and asks for the one that it needs. */
export function readTimeMapWindow(
  reader: Reader,
  address: GraphAddress,
  whole: TimeMapArrays,
  view?: Interval,
): { finest: TimeMapArrays; lookup: Lookup<TimeMapArrays> } {
  const windows = view && whole.framesPerColumn > 1 ? windowsAround(view, whole.timeRange, 2) : [];
  const urls = windows
    .slice(1)
    .map(([x_min, x_max]) => arraysUrl(address, { x_min, x_max, limit: WINDOW_COLUMNS }));
  if (urls.length === 0) return { finest: whole, lookup: { value: whole, retries: 0 } };
  const atHand = (url: string): TimeMapArrays | undefined =>
    reader.peek(url) as TimeMapArrays | undefined;
  const lookup = reader.need<TimeMapArrays>(
    urls.find((url) => atHand(url)?.framesPerColumn === 1) ?? urls[urls.length - 1],
  );
  return { finest: lookup.value ?? urls.map(atHand).findLast(Boolean) ?? whole, lookup };
}
