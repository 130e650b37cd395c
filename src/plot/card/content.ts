/** Collects the data that a card shows now, and asks for what is missing. */
import { axisNotesOf } from '../../model/graphs/apiNames.ts';
import type {
  Frame,
  GraphArrays,
  GraphExtent,
  Interval,
  Series,
} from '../../model/graphs/arrays.ts';
import { isGeometry, isMap, kindOf } from '../../model/graphs/kinds.ts';
import { frameBetween } from '../compare/between.ts';
import { extentUrl } from '../load/download.ts';
import { readFirstFrame, readFrame } from '../load/frames.ts';
import type { Lookup, Reader } from '../load/loader.ts';
import { readMap, type MapView } from '../load/maps.ts';
import { readTimeMapWindow, readWholeTimeMap } from '../load/timeMaps.ts';
import { readDetail, readExact, readOverview } from '../load/traces.ts';
import { memoise } from '../memo.ts';
import { nearestIndex } from '../search.ts';
import { adjustedSeries, blankFrame, flippedFrame, shifted } from './adjust.ts';
import type { Layer, Outline } from './layer.ts';
import type { CardSpec, CardStatus, PlottedFile } from './request.ts';
import {
  isWithin,
  nearestFrameTime,
  openingTime,
  timeTolerance,
  type FileFrames,
} from './timeline.ts';
import { timeMapLayer } from './timeMap.ts';

export interface Content {
  layers: Layer[];
  /** The first frame and the times of each file, if the graph has frames. */
  framesByFile: FileFrames[];
  status: Omit<CardStatus, 'remarks'>;
}

interface Moment {
  cursor: number;
  /** The time of the frame, of any file, that is nearest to the cursor. */
  time: number;
  pinned: boolean;
}

type Loading = NonNullable<CardStatus['loading']>;
/** Unwraps a lookup, and notes in the card's status why there is no value. */
type Unwrap = <T>(lookup: Lookup<T>, loading: Loading) => T | undefined;

const mirrored = (range: Interval | null): Interval | null => range && [-range[1], -range[0]];

/** Someone can change the type of a custom graph while this page still shows the old one. */
function ofKind<T extends GraphArrays>(kind: T['kind'], lookup: Lookup<T>): Lookup<T> {
  if (!lookup.value || lookup.value.kind === kind) return lookup;
  return { error: 'The type of this graph has been changed. Reload the page.', retries: 0 };
}

export function isCompared({ files, referenceId }: CardSpec): boolean {
  return files.length > 1 && files.some(({ fileId }) => fileId === referenceId);
}

function traceLayers(
  spec: CardSpec,
  file: PlottedFile,
  reader: Reader,
  unwrap: Unwrap,
  exact: boolean,
): Layer[] {
  const overview = unwrap(ofKind('traces', readOverview(reader, file)), 'first');
  if (!overview) return [];
  const { shift, flip } = file;
  const view = spec.x && ([spec.x[0] - shift, spec.x[1] - shift] as Interval);
  let arrays = exact ? unwrap(readExact(reader, file, overview, view), 'detail') : undefined;
  if (!arrays) {
    const detail = readDetail(reader, file, overview, view);
    if (detail.refining || detail.error) unwrap({ ...detail, value: undefined }, 'detail');
    arrays = detail.value;
  }
  const [first, last] = overview.timeRange;
  const series = arrays.series.map((each) => adjustedSeries(each, shift, flip));
  const timeRange: Interval = [first + shift, last + shift];
  return [
    {
      file,
      axes: axisNotesOf(kindOf(spec.graph), overview),
      frame: { kind: 'lines', series },
      timeRange,
      extent: { horizontal: timeRange },
      decimated: arrays.decimated,
    },
  ];
}

function timeMapLayers(spec: CardSpec, file: PlottedFile, reader: Reader, unwrap: Unwrap): Layer[] {
  const whole = unwrap(ofKind('timeMap', readWholeTimeMap(reader, file)), 'first');
  if (!whole) return [];
  const view = spec.x && ([spec.x[0] - file.shift, spec.x[1] - file.shift] as Interval);
  const { finest, lookup } = readTimeMapWindow(reader, file, whole, view);
  unwrap(lookup, 'detail');
  return [timeMapLayer(spec, file, whole, finest)];
}

/** A point that moves along a curve is drawn on the whole of that curve. */
const onPath = memoise((frame: Frame, path: Series[]): Frame =>
  frame.kind === 'lines' ? { ...frame, series: [...path, ...frame.series] } : frame,
);

/**
 * The range of a file over all its frames. Curves and points always move within these fixed axes,
 * and other graphs do so if the user chooses.
 */
function extentOfAllFrames(
  spec: CardSpec,
  file: PlottedFile,
  reader: Reader,
  unwrap: Unwrap,
): Layer['extent'] {
  const kind = kindOf(spec.graph);
  if (spec.settings.valueRange !== 'all' && !isGeometry(kind)) return undefined;
  // The server reads every frame for this, which takes seconds if they are large maps.
  const need = isMap(kind) ? 'needLater' : 'need';
  const extent = unwrap(reader[need]<GraphExtent>(extentUrl(file)), 'detail');
  if (!extent || !file.flip) return extent;
  return kind.vertical === 'value'
    ? { ...extent, vertical: mirrored(extent.vertical) }
    : { ...extent, colour: mirrored(extent.colour) };
}

/** The frame that a file shows when the time cursor is at `cursor` and the slider is at `time`. */
function frameAt(
  times: Float64Array,
  { cursor, time }: Moment,
  spec: CardSpec,
  read: (index: number) => Frame | undefined,
  opening: Frame,
): Pick<Partial<Layer>, 'frame' | 'time' | 'lacks' | 'interpolated' | 'isOfOtherTime'> {
  const index = nearestIndex(times, time);
  if (!isWithin(times, cursor)) {
    // A single equilibrium is there to be laid over others, and may have no slider that leads to it.
    if (times.length === 1)
      return { frame: read(0), time: isWithin(times, time) ? time : times[0], isOfOtherTime: true };
    return { frame: blankFrame(opening), time: cursor, lacks: 'data' };
  }
  const isStored = Math.abs(times[index] - time) <= timeTolerance(times, index);
  if (isStored) return { frame: read(index), time };
  if (!isCompared(spec) || !isWithin(times, time))
    return { frame: read(index), time: times[index] };

  const below = times[index] < time ? index : index - 1;
  const earlier = read(below);
  const later = read(below + 1);
  const weight = (time - times[below]) / (times[below + 1] - times[below]);
  const frame = earlier && later && frameBetween(earlier, later, weight, kindOf(spec.graph));
  return { frame, time, interpolated: true };
}

function frameLayer(
  spec: CardSpec,
  { file, first, axes }: FileFrames,
  moment: Moment,
  reader: Reader,
  unwrap: Unwrap,
  view?: MapView,
): Layer[] {
  const slice =
    first.slices && spec.slice ? Math.min(spec.slice, first.slices.length - 1) : undefined;
  const firstOfSlice = slice ? unwrap(readFirstFrame(reader, file, slice), 'frames') : first;
  if (!firstOfSlice) return [];

  const { pinned } = moment;
  const playing = spec.playing && !pinned;
  const read = (index: number): Frame | undefined => {
    const place = { index, slice, playing };
    if (!view) return unwrap(readFrame(reader, file, firstOfSlice, place), 'frames');
    const map = readMap(reader, file, firstOfSlice, place, view);
    if (map.refining) unwrap({ retries: 0 }, 'detail');
    return unwrap(map, 'frames');
  };
  const times = firstOfSlice.times && shifted(firstOfSlice.times, file.shift);
  const extent = first.path ? undefined : extentOfAllFrames(spec, file, reader, unwrap);
  const { frame, ...when } = times
    ? frameAt(times, moment, spec, read, firstOfSlice.frames[0])
    : { frame: read(0) };
  if (!frame) return [];
  return [
    {
      ...when,
      file,
      axes,
      frame: first.path ? onPath(frame, first.path) : file.flip ? flippedFrame(frame) : frame,
      timeRange: times && [times[0], times[times.length - 1]],
      slice: first.slices?.[slice ?? 0],
      extent,
      pinned,
    },
  ];
}

const isInMetres = ({ r, z }: Layer['axes']): boolean => r?.unit === 'm' && z?.unit === 'm';

/** Reads the outlines of a map's own file, at the time of that map. */
function outlinesOver(map: Layer, spec: CardSpec, reader: Reader, unwrap: Unwrap): Outline[] {
  if (map.pinned || map.lacks || !isInMetres(map.axes)) return [];
  return (spec.outlines ?? []).flatMap(({ part, graph, files }): Outline[] => {
    const file = files.find(({ fileId }) => fileId === map.file.fileId);
    if (!file) return [];
    // An outline that fails is noted beside the map, and does not take the map with it.
    function lacking(lookup: Lookup<unknown>): Outline[] {
      if (lookup.error !== undefined) return [{ part, series: [], hasFailed: true }];
      unwrap(lookup, 'frames');
      return [];
    }
    const opening = readFirstFrame(reader, file);
    const first = opening.value;
    if (!first) return lacking(opening);
    if (!isInMetres(axisNotesOf(kindOf(graph), first))) return [];
    const times = first.times && shifted(first.times, file.shift);
    const time = map.time ?? spec.time ?? times?.[0] ?? 0;
    if (times && times.length > 1 && !isWithin(times, time)) return [];
    const index = times ? nearestIndex(times, time) : 0;
    const frame = readFrame(reader, file, first, { index, playing: spec.playing });
    if (frame.value?.kind !== 'lines') return lacking(frame);
    const isOnTime =
      !times ||
      (times.length === 1 && part !== 'boundary') ||
      (map.time !== undefined && Math.abs(times[index] - time) <= timeTolerance(times, index));
    return [{ part, series: frame.value.series, otherTime: isOnTime ? undefined : times[index] }];
  });
}

function momentsOf(spec: CardSpec, framesByFile: FileFrames[]): Moment[] {
  const at = (cursor: number, pinned: boolean): Moment => ({
    cursor,
    time: nearestFrameTime(framesByFile, cursor) ?? cursor,
    pinned,
  });
  const shown = at(spec.time ?? openingTime(framesByFile) ?? 0, false);
  return spec.pinnedTime === undefined ? [shown] : [shown, at(spec.pinnedTime, true)];
}

/** A card that awaits several things reports the one that comes last in this list. */
const URGENCY: (Loading | undefined)[] = [undefined, 'detail', 'first', 'frames'];

export interface Purpose {
  /** Every sample of a trace is needed, as it is for a comparison or a table. */
  exact?: boolean;
  /** The size of the plot area on the screen, in device pixels. Without it, maps are whole and exact. */
  pixels?: MapView['pixels'];
}

export function gatherContent(spec: CardSpec, reader: Reader, purpose: Purpose = {}): Content {
  const { exact = isCompared(spec), pixels } = purpose;
  const failures = new Map<PlottedFile, string>();
  const retries = new Map<PlottedFile, number>();
  let loading: Loading | undefined;
  const unwrapperOf =
    (file: PlottedFile): Unwrap =>
    (lookup, awaited) => {
      if (lookup.error !== undefined) failures.set(file, lookup.error);
      else if (lookup.value === undefined) {
        if (lookup.retries > (retries.get(file) ?? 0)) retries.set(file, lookup.retries);
        if (URGENCY.indexOf(awaited) > URGENCY.indexOf(loading)) loading = awaited;
      }
      return lookup.value;
    };

  const kind = kindOf(spec.graph);
  const isTrace = !kind.hasFrames;
  const framesByFile = (isTrace ? [] : spec.files).flatMap((file) => {
    const first = unwrapperOf(file)(ofKind('frames', readFirstFrame(reader, file)), 'first');
    return first ? [{ file, first, axes: axisNotesOf(kind, first) }] : [];
  });
  const moments = momentsOf(spec, framesByFile);
  const view = pixels && isMap(kind) && !exact ? { pixels, x: spec.x, y: spec.y } : undefined;
  const layers = isTrace
    ? spec.files.flatMap((file) =>
        (isMap(kind) ? timeMapLayers : traceLayers)(spec, file, reader, unwrapperOf(file), exact),
      )
    : framesByFile.flatMap((frames) =>
        moments.flatMap((moment) =>
          frameLayer(spec, frames, moment, reader, unwrapperOf(frames.file), view),
        ),
      );
  if (spec.outlines) {
    for (const layer of layers)
      layer.outlines = outlinesOver(layer, spec, reader, unwrapperOf(layer.file));
  }
  const status = {
    loading,
    retries: Math.max(0, ...retries.values()),
    retryingFiles: retries.size,
    failures: [...failures].map(([{ fileName }, message]) => ({ fileName, message })),
  };
  return { layers, framesByFile, status };
}
