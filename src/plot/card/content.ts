/** Collects the data that a card shows now, and asks for what is missing. */
import type { Frame, FrameArrays, GraphExtent, Interval } from '../../model/graphs/arrays.ts';
import { extentUrl } from '../load/download.ts';
import { readFrame, readHead } from '../load/frames.ts';
import type { Lookup, Reader } from '../load/loader.ts';
import { readDetail, readExact, readOverview } from '../load/traces.ts';
import { nearestIndex } from '../search.ts';
import { adjustedSeries, flippedFrame, shifted } from './adjust.ts';
import type { CardSpec, CardStatus, Source } from './request.ts';

/** One file's part in the picture, already shifted and flipped. */
export interface Layer {
  source: Source;
  axes: FrameArrays['axes'];
  frame: Frame;
  time?: number;
  /** What the axes should hold beside this frame. */
  extent?: Partial<GraphExtent>;
  decimated?: boolean;
  pinned?: boolean;
}

export interface Content {
  layers: Layer[];
  /** Of each file that has frames. */
  heads: { source: Source; head: FrameArrays }[];
  status: Omit<CardStatus, 'remarks'>;
}

type Loading = NonNullable<CardStatus['loading']>;
/** Unwraps a lookup, and notes in the card's status why there is no value. */
type Take = <T>(lookup: Lookup<T>, loading: Loading) => T | undefined;

const mirrored = (range: Interval | null): Interval | null => range && [-range[1], -range[0]];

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
  const overview = take(readOverview(reader, source), 'first');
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
  const extent = { horizontal: [first + shift, last + shift] as Interval };
  return [
    {
      source,
      axes: overview.axes,
      frame: { kind: 'lines', series },
      extent,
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
  const type = spec.graph.type.name;
  if (spec.settings.valueRange !== 'all' && type !== 'PB' && type !== 'XY') return undefined;
  const extent = take(reader.need<GraphExtent>(extentUrl(source)), 'detail');
  if (!extent || !source.flip) return extent;
  return type === '1D'
    ? { ...extent, vertical: mirrored(extent.vertical) }
    : { ...extent, colour: mirrored(extent.colour) };
}

function frameLayers(
  spec: CardSpec,
  source: Source,
  reader: Reader,
  take: Take,
  heads: Content['heads'],
): Layer[] {
  const first = take(readHead(reader, source), 'first');
  if (!first) return [];
  heads.push({ source, head: first });
  const slice =
    first.slices && spec.slice ? Math.min(spec.slice, first.slices.length - 1) : undefined;
  const head = slice ? take(readHead(reader, source, slice), 'frames') : first;
  if (!head) return [];

  const times = head.times && shifted(head.times, source.shift);
  const extent = extentOfAllFrames(spec, source, reader, take);
  const layerAt = (time: number | undefined, pinned: boolean): Layer[] => {
    const index = times && time !== undefined ? nearestIndex(times, time) : 0;
    const frame = take(
      readFrame(reader, source, head, { index, slice, playing: spec.playing && !pinned }),
      'frames',
    );
    if (!frame) return [];
    return [
      {
        source,
        axes: head.axes,
        frame: source.flip ? flippedFrame(frame) : frame,
        time: times?.[index],
        extent,
        pinned,
      },
    ];
  };
  return [
    ...layerAt(spec.time, false),
    ...(spec.pinnedTime === undefined ? [] : layerAt(spec.pinnedTime, true)),
  ];
}

const URGENCY: (Loading | undefined)[] = [undefined, 'detail', 'first', 'frames'];

/** `exact` asks for every sample of a trace, as a comparison and a table need. */
export function gatherContent(spec: CardSpec, reader: Reader, exact = isCompared(spec)): Content {
  const heads: Content['heads'] = [];
  const status: Content['status'] = { retries: 0, retryingFiles: 0, failures: [] };
  const layers = spec.sources.flatMap((source) => {
    let failure: string | undefined;
    let retries = 0;
    const take: Take = (lookup, loading) => {
      if (lookup.error !== undefined) failure = lookup.error;
      else if (lookup.value === undefined) {
        retries = Math.max(retries, lookup.retries);
        if (URGENCY.indexOf(loading) > URGENCY.indexOf(status.loading)) status.loading = loading;
      }
      return lookup.value;
    };
    const found =
      spec.graph.type.name === '0D'
        ? traceLayers(spec, source, reader, take, exact)
        : frameLayers(spec, source, reader, take, heads);
    if (failure !== undefined)
      status.failures.push({ fileName: source.fileName, message: failure });
    if (retries > 0) status.retryingFiles++;
    status.retries = Math.max(status.retries, retries);
    return found;
  });
  return { layers, heads, status };
}
