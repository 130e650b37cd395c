/** Collects the data that a card shows now, and asks for what is missing. */
import { axisNotesOf } from '../../model/graphs/apiNames.ts';
import type { Frame, GraphArrays, GraphExtent, Interval } from '../../model/graphs/arrays.ts';
import { isGeometry, kindOf } from '../../model/graphs/kinds.ts';
import { frameBetween } from '../compare/between.ts';
import { extentUrl } from '../load/download.ts';
import { readFrame, readHead } from '../load/frames.ts';
import type { Lookup, Reader } from '../load/loader.ts';
import { readDetail, readExact, readOverview } from '../load/traces.ts';
import { nearestIndex } from '../search.ts';
import { adjustedSeries, blankFrame, flippedFrame, shifted } from './adjust.ts';
import type { Layer } from './layer.ts';
import type { CardSpec, CardStatus, Source } from './request.ts';
import { isWithin, nearestFrameTime, openingTime, timeTolerance, type Head } from './timeline.ts';

export interface Content {
  layers: Layer[];
  /** Of each file that has frames. */
  heads: Head[];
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
type Take = <T>(lookup: Lookup<T>, loading: Loading) => T | undefined;

const mirrored = (range: Interval | null): Interval | null => range && [-range[1], -range[0]];

/** Someone can change the type of a custom graph while this page still shows the old one. */
function ofKind<T extends GraphArrays>(kind: T['kind'], lookup: Lookup<T>): Lookup<T> {
  if (!lookup.value || lookup.value.kind === kind) return lookup;
  return { error: 'The type of this graph has been changed. Reload the page.', retries: 0 };
}

export function isCompared({ sources, referenceId }: CardSpec): boolean {
  return sources.length > 1 && sources.some(({ fileId }) => fileId === referenceId);
}

function traceLayers(
  spec: CardSpec,
  source: Source,
  reader: Reader,
  take: Take,
  exact: boolean,
): Layer[] {
  const overview = take(ofKind('traces', readOverview(reader, source)), 'first');
  if (!overview) return [];
  const { shift, flip } = source;
  const view = spec.x && ([spec.x[0] - shift, spec.x[1] - shift] as Interval);
  let arrays = exact ? take(readExact(reader, source, overview, view), 'detail') : undefined;
  if (!arrays) {
    const detail = readDetail(reader, source, overview, view);
    if (detail.refining || detail.error) take({ ...detail, value: undefined }, 'detail');
    arrays = detail.value;
  }
  const [first, last] = overview.timeRange;
  const series = arrays.series.map((each) => adjustedSeries(each, shift, flip));
  const timeRange: Interval = [first + shift, last + shift];
  return [
    {
      source,
      axes: axisNotesOf(kindOf(spec.graph), overview),
      frame: { kind: 'lines', series },
      timeRange,
      extent: { horizontal: timeRange },
      decimated: arrays.decimated,
    },
  ];
}

/** Curves and points move within fixed axes; other graphs do when the range of all frames is chosen. */
function extentOfAllFrames(
  spec: CardSpec,
  source: Source,
  reader: Reader,
  take: Take,
): Layer['extent'] {
  const kind = kindOf(spec.graph);
  if (spec.settings.valueRange !== 'all' && !isGeometry(kind)) return undefined;
  const extent = take(reader.need<GraphExtent>(extentUrl(source)), 'detail');
  if (!extent || !source.flip) return extent;
  return kind.vertical === 'value'
    ? { ...extent, vertical: mirrored(extent.vertical) }
    : { ...extent, colour: mirrored(extent.colour) };
}

/** What a file shows when the time cursor is at `cursor`, and the slider at the frame time `time`. */
function frameAt(
  times: Float64Array,
  { cursor, time }: Moment,
  spec: CardSpec,
  read: (index: number) => Frame | undefined,
): Pick<Partial<Layer>, 'frame' | 'time' | 'lacks' | 'interpolated' | 'isOfOtherTime'> {
  const index = nearestIndex(times, time);
  if (!isWithin(times, cursor)) {
    // A single equilibrium is there to be laid over others, and may have no slider that leads to it.
    if (times.length === 1)
      return { frame: read(0), time: isWithin(times, time) ? time : times[0], isOfOtherTime: true };
    return { frame: blankFrame(read(0)!), time: cursor, lacks: 'data' };
  }
  const isStored = Math.abs(times[index] - time) <= timeTolerance(times, index);
  if (isStored) return { frame: read(index), time };
  if (!isCompared(spec) || !isWithin(times, time))
    return { frame: read(index), time: times[index] };

  const below = times[index] < time ? index : index - 1;
  const [earlier, later] = [read(below), read(below + 1)];
  const weight = (time - times[below]) / (times[below + 1] - times[below]);
  const frame = earlier && later && frameBetween(earlier, later, weight, kindOf(spec.graph));
  return { frame, time, interpolated: true };
}

function frameLayer(
  spec: CardSpec,
  { source, head: first, axes }: Head,
  moment: Moment,
  reader: Reader,
  take: Take,
): Layer[] {
  const slice =
    first.slices && spec.slice ? Math.min(spec.slice, first.slices.length - 1) : undefined;
  const head = slice ? take(readHead(reader, source, slice), 'frames') : first;
  if (!head) return [];

  const { pinned } = moment;
  const playing = spec.playing && !pinned;
  const read = (index: number): Frame | undefined =>
    take(readFrame(reader, source, head, { index, slice, playing }), 'frames');
  const times = head.times && shifted(head.times, source.shift);
  const extent = extentOfAllFrames(spec, source, reader, take);
  const { frame, ...when } = times ? frameAt(times, moment, spec, read) : { frame: read(0) };
  if (!frame) return [];
  return [
    {
      ...when,
      source,
      axes,
      frame: source.flip ? flippedFrame(frame) : frame,
      timeRange: times && [times[0], times[times.length - 1]],
      slice: first.slices?.[slice ?? 0],
      extent,
      pinned,
    },
  ];
}

function momentsOf(spec: CardSpec, heads: Head[]): Moment[] {
  const at = (cursor: number, pinned: boolean): Moment => ({
    cursor,
    time: nearestFrameTime(heads, cursor) ?? cursor,
    pinned,
  });
  const shown = at(spec.time ?? openingTime(heads) ?? 0, false);
  return spec.pinnedTime === undefined ? [shown] : [shown, at(spec.pinnedTime, true)];
}

const URGENCY: (Loading | undefined)[] = [undefined, 'detail', 'first', 'frames'];

/** `exact` asks for every sample of a trace, as a comparison and a table need. */
export function gatherContent(spec: CardSpec, reader: Reader, exact = isCompared(spec)): Content {
  const failures = new Map<Source, string>();
  const retries = new Map<Source, number>();
  let loading: Loading | undefined;
  const takeFor =
    (source: Source): Take =>
    (lookup, awaited) => {
      if (lookup.error !== undefined) failures.set(source, lookup.error);
      else if (lookup.value === undefined) {
        if (lookup.retries > (retries.get(source) ?? 0)) retries.set(source, lookup.retries);
        if (URGENCY.indexOf(awaited) > URGENCY.indexOf(loading)) loading = awaited;
      }
      return lookup.value;
    };

  const kind = kindOf(spec.graph);
  const isTrace = !kind.hasFrames;
  const heads = (isTrace ? [] : spec.sources).flatMap((source) => {
    const head = takeFor(source)(ofKind('frames', readHead(reader, source)), 'first');
    return head ? [{ source, head, axes: axisNotesOf(kind, head) }] : [];
  });
  const moments = momentsOf(spec, heads);
  const layers = isTrace
    ? spec.sources.flatMap((source) => traceLayers(spec, source, reader, takeFor(source), exact))
    : heads.flatMap((head) =>
        moments.flatMap((moment) => frameLayer(spec, head, moment, reader, takeFor(head.source))),
      );
  const status = {
    loading,
    retries: Math.max(0, ...retries.values()),
    retryingFiles: retries.size,
    failures: [...failures].map(([{ fileName }, message]) => ({ fileName, message })),
  };
  return { layers, heads, status };
}
