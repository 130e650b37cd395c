/**
 * The binary form of graph data: these objects, as CBOR with typed arrays (RFC 8746).
 * Values are in the units that `axes` names, and a missing value is NaN.
 */
import type { Variable } from './template.ts';

export type Interval = [min: number, max: number];

export interface AxisNote {
  /** The unit is plain text such as `Wb/rad`. `1` is dimensionless, and an empty text is unknown. */
  unit: string;
  /** The file does not state the unit. */
  assumed: boolean;
  /** This label replaces the template's where files differ, as they do in their radial coordinate. */
  label?: string;
}

/** `x` and `y` are as drawn: time and value, coordinate and value, or R and Z. A NaN breaks the line. */
export interface Series {
  name: string;
  x: Float64Array;
  y: Float64Array;
  /** These are the lengths of the error bars, not the positions of their ends. */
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
  /** The offset is zero, unless the values are so large that float32 would lose their differences. */
  offset: number;
  /** The least and the greatest value of the whole map, where this is not all of it. */
  range?: Interval;
  /** The ranges of R and Z of the whole map, where this is a region of it. */
  bounds?: [r: Interval, z: Interval];
  /** The values are fit to be drawn, but not to be read. */
  isCoarse?: boolean;
}

export type Region = [rMin: number, rMax: number, zMin: number, zMax: number];

/** One time slice of a graph. */
export type Frame = LineFrame | MapFrame;

/** The data of a graph without frames. The times of each series ascend. */
export interface TraceArrays {
  kind: 'traces';
  axes: Partial<Record<Variable, AxisNote>>;
  /** The span of the whole trace, whatever window was asked for. */
  timeRange: Interval;
  /** Samples were dropped, keeping the least and the greatest of each run. */
  decimated: boolean;
  series: Series[];
}

/** A run of consecutive frames of a graph. */
export interface FrameArrays {
  kind: 'frames';
  axes: Partial<Record<Variable, AxisNote>>;
  frameCount: number;
  /** The ascending times of all frames. They are sent when `start` is 0, if the graph has any. */
  times?: Float64Array;
  /** The values along the second slider of a stack of maps. */
  slices?: Float64Array;
  /** The number of nodes that a map has in its file, along R and along Z. */
  nodes?: [r: number, z: number];
  /** The whole curve that a point moves along. It is sent when `start` is 0. */
  path?: Series[];
  start: number;
  /** There is at least one frame, and fewer than were asked for if the reply would grow too large. */
  frames: Frame[];
}

/** A window of a map over time. Its `r` holds the times, and its `z` the profile's coordinate. */
export interface TimeMapArrays {
  kind: 'timeMap';
  axes: Partial<Record<Variable, AxisNote>>;
  /** The span of the whole map, whatever window was asked for. */
  timeRange: Interval;
  /** Where this is above 1, a column holds the extreme values of that many frames. */
  framesPerColumn: number;
  /** The map holds the logarithms to base 10 of the values. */
  isLog: boolean;
  map: MapFrame;
}

export type GraphArrays = TraceArrays | FrameArrays | TimeMapArrays;

export interface ArraysQuery {
  /** The window of time that is wanted of a trace. The nearest sample outside each end is sent too. */
  x_min?: number;
  x_max?: number;
  /** The most samples to send of each series of a trace, or columns of a map over time. */
  limit?: number;
  /** The index of the first frame that is wanted, and the number of frames. */
  start?: number;
  count?: number;
  /** The index along the second slider of a stack of maps. */
  slice?: number;
  /** The region that is wanted of a map. The nearest nodes outside it are sent too. */
  r_min?: number;
  r_max?: number;
  z_min?: number;
  z_max?: number;
  /** A map with more nodes than a square of this side is coarsened. */
  max_nodes?: number;
}

/** The range of each axis and of the colours over all frames. It is null where nothing is drawn. */
export interface GraphExtent {
  horizontal: Interval | null;
  vertical: Interval | null;
  colour: Interval | null;
}
