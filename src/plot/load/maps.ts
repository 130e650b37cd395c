/**
 * Reads a map at the resolution and for the region that its card shows, so that the cost follows
 * pixels and not data. While it plays, that is an overview. Once it is still, it is exact.
 */
import type { FrameArrays, Interval, MapFrame, Region } from '../../model/graphs/arrays.ts';
import {
  coarseLength,
  type Strides,
  MAX_FRAMES_PER_WINDOW,
  readRecord,
  recordBytes,
  sizeOfRecords,
  STRIDES,
} from '../../model/maps/overview.ts';
import { ends } from '../axis/range.ts';
import { valueExtent } from '../maps/field.ts';
import { memoise } from '../memo.ts';
import { arraysUrl, type GraphAddress } from './download.ts';
import { readCoarseFrame, readFrame, type FramePlace } from './frames.ts';
import type { Lookup, Reader } from './loader.ts';
import { overviewKey, type OverviewWindow } from './overviews.ts';

/** This says how a card shows a map. */
export interface MapView {
  /** The size of the plot area in device pixels, which is unknown until the card is laid out. */
  pixels: [across: number, up: number] | 'unknown';
  /** The ranges on show, where they are not the map's own. */
  x?: Interval;
  y?: Interval;
}

export interface MapLookup extends Lookup<MapFrame> {
  /** The exact values are on their way. */
  refining?: boolean;
}

const PIXELS_PER_NODE = 2;
const WINDOW_BYTES = 2 ** 19;
const MIN_WINDOW_FRAMES = 4;
const WINDOWS_AHEAD = 2;
/** A region is read in place of the whole map if it is at most this share of it. */
const MAX_REGION_SHARE = 0.4;

type Level = Omit<OverviewWindow, 'start' | 'count'> & { nodes: number[] };

const widthOf = ([from, to]: Interval): number => to - from;

/** Widens a range to a fixed grid, so that small pans and zooms ask for the same region again. */
export function snapped(view: Interval, whole: Interval): Interval {
  const halvings = Math.max(0, Math.floor(Math.log2(widthOf(whole) / widthOf(view))));
  const step = widthOf(whole) / 2 ** (halvings + 3);
  const onGrid = (value: number, round: (steps: number) => number): number =>
    Math.min(Math.max(whole[0] + step * round((value - whole[0]) / step), whole[0]), whole[1]);
  return [onGrid(view[0], Math.floor), onGrid(view[1], Math.ceil)];
}

/** Finds the coarsest strides that leave a node for every two pixels. */
function stridesFor(nodes: number[], shares: number[], { pixels }: MapView): Strides {
  return nodes.map((count, axis) => {
    const most =
      ((count - 1) * shares[axis] * PIXELS_PER_NODE) / (pixels === 'unknown' ? 1 : pixels[axis]);
    return STRIDES.findLast((stride) => stride <= most && stride < count) ?? 1;
  }) as Strides;
}

/** Returns the level that covers the whole map and, for a large map that is zoomed, a finer one. */
function levelsFor(
  first: FrameArrays,
  view: MapView,
  slice?: number,
): [whole: Level, part?: Level] {
  const opening = first.frames[0] as MapFrame;
  const nodes = first.nodes ?? [opening.r.length, opening.z.length];
  const extents = [opening.r, opening.z].map(ends);
  const ranges = [view.x ?? extents[0], view.y ?? extents[1]];
  const sharesOf = (all: Interval[]): number[] =>
    all.map((range, i) => widthOf(range) / widthOf(extents[i]));
  const zoomed: Level = { strides: stridesFor(nodes, sharesOf(ranges), view), slice, nodes };
  const sides = ranges.map((range, axis) => snapped(range, extents[axis]));
  const [across, up] = sharesOf(sides);
  if (!opening.isCoarse || !(across * up <= MAX_REGION_SHARE)) return [zoomed];
  return [
    { strides: stridesFor(nodes, [1, 1], view), slice, nodes },
    {
      ...zoomed,
      region: sides.flat() as Region,
      nodes: [nodes[0] * across + 2, nodes[1] * up + 2],
    },
  ];
}

const frameIn = memoise(readRecord);

function readOverview(
  reader: Reader,
  address: GraphAddress,
  { frameCount }: FrameArrays,
  { nodes, ...level }: Level,
  { index, playing }: FramePlace,
): Lookup<MapFrame> {
  const [columns, rows] = nodes.map((count, axis) =>
    coarseLength(Math.ceil(count), level.strides[axis]),
  );
  const fitting = Math.floor(WINDOW_BYTES / recordBytes(columns, rows));
  const length = Math.min(Math.max(fitting, MIN_WINDOW_FRAMES), MAX_FRAMES_PER_WINDOW);
  const keyFrom = (start: number): string =>
    overviewKey(address, { ...level, start, count: length - (start % length) });
  const held = (start: number): Uint8Array | undefined =>
    reader.peek(keyFrom(start)) as Uint8Array | undefined;
  const countOf = (records: Uint8Array): number => records.length / sizeOfRecords(records);

  let start = index - (index % length);
  // The server may send fewer frames than were asked for.
  for (
    let records = held(start);
    records && index >= start + countOf(records);
    records = held(start)
  ) {
    start += countOf(records);
  }
  if (!playing && !held(start)) {
    const { value, ...state } = reader.need<Uint8Array>(
      overviewKey(address, { ...level, start: index, count: 1 }),
    );
    return { ...state, value: value && frameIn(value, 0) };
  }
  const { value, ...state } = reader.need<Uint8Array>(keyFrom(start));
  for (let next = start, ahead = 0; playing && ahead < WINDOWS_AHEAD; ahead++) {
    const records = held(next);
    next += records ? countOf(records) : length - (next % length);
    if (next >= frameCount) next = 0;
    reader.prefetch(keyFrom(next));
  }
  return { ...state, value: value && frameIn(value, index - start) };
}

/** A region keeps the axes and the colours of the map that it is a part of. */
const asPartOf = memoise((part: MapFrame, whole: MapFrame): MapFrame => ({
  ...part,
  range: valueExtent(whole),
  bounds: [ends(whole.r), ends(whole.z)],
}));

export function readMap(
  reader: Reader,
  address: GraphAddress,
  first: FrameArrays,
  place: FramePlace,
  view: MapView,
): MapLookup {
  const { index, slice } = place;
  const opening = first.frames[0] as MapFrame;
  const playing = place.playing && first.frameCount > 1;
  if (playing && view.pixels === 'unknown') return readCoarseFrame(reader, address, index, slice);
  const [whole, part] = levelsFor(first, view, slice);
  const overview = (level: Level): Lookup<MapFrame> =>
    view.pixels === 'unknown'
      ? readCoarseFrame(reader, address, index, slice)
      : readOverview(reader, address, first, level, { ...place, playing });
  if (!playing && first.frameCount > 1 && view.pixels !== 'unknown' && !view.x) {
    // This has the server build the overview before anyone presses play.
    reader.prefetch(overviewKey(address, { strides: whole.strides, slice, start: 0, count: 1 }));
  }
  const exactWhole = (): Lookup<MapFrame> =>
    readFrame(reader, address, first, { ...place, playing: false }) as Lookup<MapFrame>;
  if (!playing && !opening.isCoarse) return exactWhole();

  const exact = playing || part ? undefined : exactWhole();
  if (exact && (exact.value || exact.error)) return exact;
  const base = index === 0 && !playing ? { value: opening, retries: 0 } : overview(whole);
  if (!part) return { ...base, refining: !playing };

  let detail: Lookup<MapFrame>;
  if (playing) detail = overview(part);
  else {
    const [r_min, r_max, z_min, z_max] = part.region!;
    const url = arraysUrl(address, { start: index, count: 1, slice, r_min, r_max, z_min, z_max });
    const { value, ...state } = reader.need<FrameArrays>(url);
    detail = { ...state, value: value?.frames[0] as MapFrame | undefined };
  }
  if (!base.value || (!detail.value && !playing && !detail.error))
    return { ...base, refining: !playing };
  return { ...detail, value: detail.value && asPartOf(detail.value, base.value) };
}
