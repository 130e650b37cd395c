/** Compares each file of a card with the reference file. */
import type { Frame, Series } from '../../model/graphs/arrays.ts';
import { isGeometry, isProfile, kindOf, variablesOf } from '../../model/graphs/kinds.ts';
import { withoutTarget } from '../../model/graphs/targets.ts';
import { formatQuantity } from '../axis/quantity.ts';
import { intersection, union } from '../axis/range.ts';
import { blankFrame } from '../card/adjust.ts';
import { formatTime, formatTimes, LACKS, type Layer } from '../card/layer.ts';
import type { CardSpec } from '../card/request.ts';
import { distanceRms, mapDifference, rms, seriesDifference, seriesRms } from './difference.ts';

export interface Comparison {
  layers: Layer[];
  /** The layers hold differences from the reference. */
  isDifference: boolean;
  remarks: string[];
}

/** A difference and its RMS, or the reason why there is none. */
type Outcome = { difference?: Frame; rms: number } | string;

/** Traces that share this much of the time in view are said to be compared over all of it. */
const WHOLE_SHARE = 0.99;

function matchByName(series: Series[], reference: Series[]): [Series, Series][] {
  if (series.length === 1 && reference.length === 1) return [[series[0], reference[0]]];
  return series.flatMap((each) =>
    reference
      .filter(({ name }) => name === each.name)
      .map((match): [Series, Series] => [each, match]),
  );
}

/** Gives the reason if two layers are not the same quantity over the same coordinates. */
function mismatch(layer: Layer, reference: Layer, spec: CardSpec): string | undefined {
  const kind = kindOf(spec.graph);
  if (isProfile(kind) && layer.axes.radial?.label !== reference.axes.radial?.label)
    return 'its coordinate is not that of the reference';
  const isTimed = layer.timeRange && reference.timeRange;
  const differs = variablesOf(kind).some(
    (variable) =>
      (variable !== 'time' || isTimed) &&
      layer.axes[variable]?.unit !== reference.axes[variable]?.unit,
  );
  if (differs) return 'its units are not those of the reference';
  const slice = layer.slice ?? 0;
  const otherSlice = reference.slice ?? 0;
  if (Math.abs(slice - otherSlice) > 1e-6 * Math.abs(slice))
    return 'its slice is not that of the reference';
  return undefined;
}

/** Says which of the two layers has no data at the time on show, if either. */
function lackOf(layer: Layer, reference: Layer): Pick<Layer, 'lacks' | 'time'> | undefined {
  if (layer.lacks) return { lacks: 'data', time: layer.time };
  if (reference.lacks) return { lacks: 'reference', time: reference.time };
  const isApart =
    layer.time !== undefined && reference.time !== undefined && layer.time !== reference.time;
  if (!isApart) return undefined;
  return reference.isOfOtherTime
    ? { lacks: 'reference', time: layer.time }
    : { lacks: 'data', time: reference.time };
}

function compareLayer(layer: Layer, reference: Layer, spec: CardSpec): Outcome {
  const kind = kindOf(spec.graph);
  if (layer.decimated || reference.decimated)
    return 'too many samples in view to compare exactly; zoom in';
  if (layer.frame.kind === 'map' || reference.frame.kind === 'map') {
    if (layer.frame.kind !== 'map' || reference.frame.kind !== 'map') return 'not comparable';
    const difference = mapDifference(layer.frame, reference.frame);
    return { difference, rms: rms(difference.values) };
  }
  const matched = matchByName(
    withoutTarget(layer.frame.series),
    withoutTarget(reference.frame.series),
  );
  if (matched.length === 0) return 'no signal has the same name as one in the reference';
  if (isGeometry(kind))
    return { rms: rms(matched.map(([a, b]) => distanceRms(a, b, kind.drawnAs === 'curves'))) };
  const series = matched.map(([a, b]) => seriesDifference(a, b));
  return {
    difference: { kind: 'lines', series },
    rms: rms(series.map((each) => seriesRms(each, spec.x))),
  };
}

/**
 * Says where an RMS holds: at a frame's time, or over the part of the view that both traces cover.
 */
function scopeOf(layer: Layer, reference: Layer, spec: CardSpec): string {
  const time = layer.time ?? reference.time;
  if (time !== undefined) return ` at ${formatTime(time, layer)}`;
  if (!layer.timeRange || !reference.timeRange) return '';
  const ranges = [layer.timeRange, reference.timeRange];
  const inView = intersection([union(ranges), ...(spec.x ? [spec.x] : [])]);
  const shared = intersection([inView, ...ranges]);
  const isWhole = shared[1] - shared[0] >= WHOLE_SHARE * (inView[1] - inView[0]);
  return isWhole ? '' : ` ${formatTimes(shared, layer)}, where both have data`;
}

/** A layer's difference from the reference, if it has one, and the card's remark about it. */
function differenceFrom(
  layer: Layer,
  reference: Layer,
  spec: CardSpec,
): { difference?: Layer; remark?: string } {
  const why = mismatch(layer, reference, spec);
  if (why) return { remark: `not compared, because ${why}` };
  const asDifference = (frame: Frame): Layer => ({
    ...layer,
    frame,
    time: layer.time ?? reference.time,
    interpolated: layer.interpolated ?? reference.interpolated,
    extent: { horizontal: layer.extent?.horizontal },
  });
  const lack = lackOf(layer, reference);
  if (lack) {
    return isGeometry(kindOf(spec.graph))
      ? {}
      : { difference: { ...asDifference(blankFrame(layer.frame)), ...lack, interpolated: false } };
  }
  const outcome = compareLayer(layer, reference, spec);
  if (typeof outcome === 'string') return { remark: outcome };
  if (Number.isNaN(outcome.rms)) return { remark: 'no overlap with the reference here' };
  const { unit = '' } = layer.axes.value ?? layer.axes.r ?? {};
  const amount = formatQuantity(Number(outcome.rms.toPrecision(4)), unit);
  return {
    difference: outcome.difference && asDifference(outcome.difference),
    remark: `RMS ${outcome.difference ? 'difference' : 'distance'} ${amount}${scopeOf(layer, reference, spec)}`,
  };
}

/**
 * The remark for a file that has no data at the time, or in the window of time, that is on show.
 */
function absenceOf(layer: Layer, { graph, x }: CardSpec): string | undefined {
  const { timeRange, time, lacks, isOfOtherTime } = layer;
  if (!timeRange) return undefined;
  if (isOfOtherTime) return `has data only at ${formatTime(timeRange[0], layer)}`;
  const own = `its times run ${formatTimes(timeRange, layer)}`;
  if (lacks) return `${LACKS.data} at ${formatTime(time!, layer)}; ${own}`;
  const isOutOfView = !kindOf(graph).hasFrames && x && (x[0] > timeRange[1] || x[1] < timeRange[0]);
  return isOutOfView ? `${LACKS.data} in this window; ${own}` : undefined;
}

export function compare(layers: Layer[], spec: CardSpec): Comparison {
  const differences: Layer[] = [];
  const remarks = [...(spec.notes ?? [])];
  for (const layer of layers) {
    const reference = layers.find(
      ({ file, pinned }) => file.fileId === spec.referenceId && pinned === layer.pinned,
    );
    const { difference, remark } =
      reference && reference !== layer ? differenceFrom(layer, reference, spec) : {};
    if (difference) differences.push(difference);
    const said = [absenceOf(layer, spec), remark].filter(Boolean).join('; ');
    if (said && !layer.pinned) remarks.push(`${layer.file.fileName}: ${said}`);
  }
  if (layers.some(({ decimated, frame }) => decimated && frame.kind === 'map'))
    remarks.push('Each column shows the extreme of several times. Zoom in to see them all');
  if (spec.hasReferenceElsewhere)
    remarks.push('Not compared, because the reference has another coordinate');
  else if (spec.referenceId && !spec.files.some(({ fileId }) => fileId === spec.referenceId))
    remarks.push('Not compared, because the reference is not mapped to this graph');
  const isDifference = differences.length > 0 && !spec.overlay;
  return { layers: isDifference ? differences : layers, isDifference, remarks };
}
