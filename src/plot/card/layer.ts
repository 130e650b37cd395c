import type { AxisNotes } from '../../model/graphs/apiNames.ts';
import type { Frame, GraphExtent, Interval, Series } from '../../model/graphs/arrays.ts';
import { formatQuantity } from '../axis/quantity.ts';
import type { OutlineSource, PlottedFile } from './request.ts';

export interface Outline extends Pick<OutlineSource, 'part'> {
  series: Series[];
  /** The outline's own time, if it moves and has no frame at the time of its map. */
  otherTime?: number;
  hasFailed?: boolean;
}

/** A layer is one file's part of a card's picture, with its shift and its flip applied. */
export interface Layer {
  file: PlottedFile;
  axes: AxisNotes;
  frame: Frame;
  time?: number;
  /** The file's first and last time. */
  timeRange?: Interval;
  /** The value along the second slider of a stack of maps. */
  slice?: number;
  /** The frame is blank because `time` is outside the times of this file, or of its reference. */
  lacks?: 'data' | 'reference';
  /** The frame lies between two of the file's own. */
  interpolated?: boolean;
  /** This is the file's only frame, and it is shown although the card is at another time. */
  isOfOtherTime?: boolean;
  /** The ranges that the axes must cover in addition to this frame. */
  extent?: Partial<GraphExtent>;
  decimated?: boolean;
  /** The map holds the logarithms to base 10 of its values. */
  isLog?: boolean;
  pinned?: boolean;
  outlines?: Outline[];
}

export const timeUnit = ({ axes }: Pick<Layer, 'axes'>): string => axes.time?.unit ?? 's';

/** Writes a frame's time, or its number where the file has numbers in place of times. */
export function formatTime(time: number, layer: Pick<Layer, 'axes'>): string {
  const unit = timeUnit(layer);
  if (unit !== 's') return `${unit || 'index'} ${formatQuantity(time, '')}`;
  return formatQuantity(time, unit, time > 1e6 ? 1e-5 : 1e-3);
}

export const formatTimes = ([from, to]: Interval, layer: Pick<Layer, 'axes'>): string =>
  `from ${formatTime(from, layer)} to ${formatTime(to, layer)}`;

/** Writes the time of a frame and its slice in a stack, as far as it has them. */
export function placeOf(layer: Layer): string {
  const { time, slice, axes } = layer;
  return [
    time !== undefined && formatTime(time, layer),
    slice !== undefined && `slice ${formatQuantity(slice, axes.radial?.unit ?? '')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The time and slice of all the layers, or undefined if they differ. */
export function sharedPlace(layers: Layer[]): string | undefined {
  const places = new Set(layers.map(placeOf).filter(Boolean));
  return places.size === 1 ? [...places][0] : undefined;
}

export const LACKS = { data: 'no data', reference: 'the reference has no data' };
