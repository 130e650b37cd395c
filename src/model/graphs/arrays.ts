/**
 * The binary form of graph data: these objects, as CBOR with typed arrays (RFC 8746).
 * Values are in the units that `axes` names, and a missing value is NaN.
 */
import type { Variable } from './template.ts';

export type Interval = [min: number, max: number];

export interface AxisNote {
  /** Plain text such as `m^-3` or `Wb/rad`; `1` is dimensionless and an empty text is unknown. */
  unit: string;
  /** The file does not state the unit. */
  assumed: boolean;
  /** Replaces the template's label where files differ in it, as in their radial coordinate. */
  label?: string;
}

/** `x` and `y` are as drawn: time and value, coordinate and value, or R and Z. NaN lifts the pen. */
export interface Series {
  name: string;
  x: Float64Array;
  y: Float64Array;
  /** Lengths of the error bars, not their ends. */
  error?: { below: Float64Array; above: Float64Array };
}

export interface LineFrame {
  kind: 'lines';
  series: Series[];
}

export interface MapFrame {
  kind: 'map';
  /** Both axes ascend, evenly or not. */
  r: Float64Array;
  z: Float64Array;
  /** The value at `r[i]`, `z[j]` is `offset + values[j * r.length + i]`. */
  values: Float32Array;
  /** Zero, unless the values lie so far from zero that float32 would lose their differences. */
  offset: number;
}

export type Frame = LineFrame | MapFrame;

/** A 0D graph. The times of each series ascend. */
export interface TraceArrays {
  kind: 'traces';
  axes: Partial<Record<Variable, AxisNote>>;
  /** The span of the whole trace, whatever window was asked for. */
  timeRange: Interval;
  /** Samples were dropped, keeping the least and the greatest of each run. */
  decimated: boolean;
  series: Series[];
}

/** A window of frames of any other graph. */
export interface FrameArrays {
  kind: 'frames';
  axes: Partial<Record<Variable, AxisNote>>;
  frameCount: number;
  /** The ascending times of all frames. Sent when `start` is 0, if the graph has a time at all. */
  times?: Float64Array;
  /** The values along a 3D graph's second slider. */
  slices?: Float64Array;
  start: number;
  /** At least one, and fewer than asked for where a reply would grow too large. */
  frames: Frame[];
}

export type GraphArrays = TraceArrays | FrameArrays;

export interface ArraysQuery {
  /** Traces: a window in time. The nearest sample outside each end is sent too. */
  x_min?: number;
  x_max?: number;
  /** Traces: the most samples of one series. */
  limit?: number;
  /** Frames: the first index, and how many. */
  start?: number;
  count?: number;
  /** 3D graphs: the index along the second slider. */
  slice?: number;
}

/** The span over all frames of what is drawn across, upwards and as colour; null where there is none. */
export interface GraphExtent {
  horizontal: Interval | null;
  vertical: Interval | null;
  colour: Interval | null;
}
