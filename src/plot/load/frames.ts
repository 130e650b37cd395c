/** Frames arrive in windows, some ahead of the play head. */
import type { Frame, FrameArrays, MapFrame } from '../../model/graphs/arrays.ts';
import { arraysUrl, type GraphAddress } from './download.ts';
import type { Lookup, Reader } from './loader.ts';

const WINDOW_BYTES = 2 * 2 ** 20;
const MAX_WINDOW_FRAMES = 256;
/** A request costs as much as a megabyte does, so large frames still come a few at a time. */
const FEW_FRAMES = { count: 4, bytes: 8 * 2 ** 20 };
/** Windows of large frames are short, so several are fetched ahead. */
const FRAMES_AHEAD = 8;

/** A larger map opens coarsened to this side, so that its first picture comes quickly. */
const MAX_OPENING_NODES = 300;

/** Reads a file's first frame, which comes with the times of all its frames. */
export function readFirstFrame(
  reader: Reader,
  address: GraphAddress,
  slice?: number,
): Lookup<FrameArrays> {
  return reader.need(
    arraysUrl(address, { start: 0, count: 1, slice, max_nodes: MAX_OPENING_NODES }),
  );
}

/** Reads one frame of a map as coarsely as its first. */
export function readCoarseFrame(
  reader: Reader,
  address: GraphAddress,
  start: number,
  slice?: number,
): Lookup<MapFrame> {
  const url = arraysUrl(address, { start, count: 1, slice, max_nodes: MAX_OPENING_NODES });
  const { value, ...state } = reader.need<FrameArrays>(url);
  return { ...state, value: value?.frames[0] as MapFrame | undefined };
}

const isCoarse = (frame: Frame): boolean => frame.kind === 'map' && !!frame.isCoarse;

function windowLength({ frames: [frame], nodes }: FrameArrays, playing: boolean): number {
  if (isCoarse(frame) && !playing) return 1;
  const bytes =
    frame.kind === 'map'
      ? Math.max(frame.values.byteLength, 4 * (nodes?.[0] ?? 0) * (nodes?.[1] ?? 0))
      : frame.series.reduce((sum, { y }) => sum + 2 * y.byteLength, 1);
  const few = Math.min(FEW_FRAMES.count, FEW_FRAMES.bytes / bytes);
  return Math.floor(Math.min(Math.max(WINDOW_BYTES / bytes, few, 1), MAX_WINDOW_FRAMES));
}

export interface FramePlace {
  index: number;
  slice?: number;
  playing: boolean;
}

export function readFrame(
  reader: Reader,
  address: GraphAddress,
  first: FrameArrays,
  place: FramePlace,
): Lookup<Frame> {
  const { index, slice, playing } = place;
  const length = windowLength(first, playing);
  const windowStart = index - (index % length);

  const urlFrom = (start: number): string =>
    arraysUrl(address, { start, count: length - (start % length), slice });

  if (playing && first.frameCount > 1) {
    let start = windowStart;
    for (let ahead = 0; ahead <= Math.ceil(FRAMES_AHEAD / length); ahead++) {
      reader.prefetch(urlFrom(start));
      start = start + length < first.frameCount ? start + length : 0;
    }
  }
  if (index === 0 && !isCoarse(first.frames[0])) return { value: first.frames[0], retries: 0 };

  // The server may send fewer frames than were asked for.
  for (let start = windowStart; ;) {
    const { value: window, ...state } = reader.need<FrameArrays>(urlFrom(start));
    if (!window) return state;
    if (index < start + window.frames.length)
      return { value: window.frames[index - start], retries: 0 };
    start += window.frames.length;
  }
}
