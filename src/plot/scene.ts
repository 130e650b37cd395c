/** A scene is what a plot shows, in data units. The WebGL and SVG back ends both draw from it. */
import type { AxisNote, Interval, MapFrame, Series } from '../model/graphs/arrays.ts';
import type { ColourScale } from './colours.ts';
import type { RichText } from './text/richText.ts';

export interface Quantity extends AxisNote {
  /** The label may hold TeX between dollar signs. */
  label: string;
}

export interface MapQuantity extends Quantity {
  /** The map and its levels hold the logarithms to base 10 of the values. */
  log?: boolean;
}

/** Returns the value for which a number of a map or of its levels stands. */
export const shownValue = ({ log }: MapQuantity, number: number): number =>
  log ? 10 ** number : number;

export interface Axis extends Quantity {
  range: Interval;
  log: boolean;
}

export interface LineMark {
  kind: 'line';
  name: RichText;
  series: Series;
  /** The line's file has no data at the time on show. */
  isBlank?: boolean;
  /** The line is a boundary, limiter or vessel over a map, which sets no range and is in no legend. */
  isOutline?: boolean;
  /** `series.x` ascends, so that a window of it can be found and thinned quickly. */
  sorted: boolean;
  colour: string;
  /** A width of zero draws no line. */
  width: number;
  dash: number[];
  /** The diameter of a marker. Zero draws no markers. */
  markerSize: number;
  /** Markers are left out while this many points or more are in view. */
  markerLimit: number;
}

/** The levels divide `range` into `count` bands of equal width. */
export interface Levels {
  range: Interval;
  count: number;
}

export interface MapMark {
  kind: 'map';
  name: RichText;
  frame: MapFrame;
  isBlank?: boolean;
  levels: Levels;
  /** A heat map is filled, and has no isolines. */
  style: 'filled' | 'contour' | 'single-color' | 'heat';
  scale: ColourScale;
  /** The colour of the isolines in the single-colour style. */
  colour: string;
}

export type Mark = LineMark | MapMark;

export const isFilled = ({ style }: MapMark): boolean => style === 'filled' || style === 'heat';

export const isOutline = (mark: Mark): boolean => mark.kind === 'line' && !!mark.isOutline;

/** A moment that is marked across a trace. */
export interface SceneEvent {
  x: number;
  label: string;
  colour: string;
}

export interface Scene {
  x: Axis;
  y: Axis;
  /** The quantity that a map's colours or isolines stand for. */
  value?: MapQuantity;
  equalAspect: boolean;
  marks: Mark[];
  events?: SceneEvent[];
}
