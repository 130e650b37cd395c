/** Places a scene's plot area, axes, legend and colour bar in a given size. */
import type { Interval } from '../../model/graphs/arrays.ts';
import type { Scale } from '../axis/scale.ts';
import { ticksOf } from '../axis/ticks.ts';
import type { Axis, Scene } from '../scene.ts';
import type { Measure } from '../text/measure.ts';
import { flatten, tex } from '../text/richText.ts';
import { bottomAxis, bottomAxisHeight, gridLines, sideAxis, sideAxisWidth } from './axes.ts';
import { layOutColourBar } from './colourBar.ts';
import { EVENT_LABEL_HEIGHT, eventLabels, eventLines } from './events.ts';
import { layOutLegend, legendMarks } from './legend.ts';
import { outline, type PlotArea, type Rect, type Primitive, type Stroke } from './primitives.ts';
import type { FigureStyle } from './style.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Figure extends Size {
  scene: Scene;
  area: PlotArea;
  /** Everything in the figure except the marks, which are drawn over it. */
  primitives: Primitive[];
  /** The background and the grid are repeated here, because they also lie inside the plot area. */
  background: string;
  grid: Stroke[];
}

/** An R–Z plot is at least this wide for its height, and the reverse, to leave room for ticks. */
const MIN_ASPECT = 0.45;
const MIN_SIDE = 10;
/** The width of a digit [em]. */
const DIGIT_WIDTH = 0.62;
const GAP_AT_EDGE = 2;

const span = ({ range }: Axis): number => range[1] - range[0];

function widened(axis: Axis, length: number): Axis {
  const extra = Math.max(0, length - span(axis)) / 2;
  const range: Interval = [axis.range[0] - extra, axis.range[1] + extra];
  return { ...axis, range };
}

/** The largest rectangle of whole pixels in `room` on which a metre is as long across as upwards. */
function atEqualAspect(room: Rect, x: Axis, y: Axis): [Rect, Axis, Axis] {
  const spanX = Math.max(span(x), MIN_ASPECT * span(y));
  const spanY = Math.max(span(y), MIN_ASPECT * span(x));
  const pixelsPerUnit = Math.min(room.width / spanX, room.height / spanY);
  const [width, height] = [spanX, spanY].map((length) => Math.ceil(length * pixelsPerUnit - 1e-6));
  const rect = {
    x: room.x + Math.round((room.width - width) / 2),
    y: room.y + Math.round((room.height - height) / 2),
    width,
    height,
  };
  return [rect, widened(x, width / pixelsPerUnit), widened(y, height / pixelsPerUnit)];
}

/** The number of ticks that fit along an axis, if each needs `ems` of room. */
export const tickCount = (pixels: number, ems: number, { fontSize }: FigureStyle): number =>
  Math.min(10, Math.floor(pixels / (ems * fontSize)));

/** This says where a plot may stand, and what is drawn around it. */
interface PlotPlacement {
  room: Rect;
  /** The most ticks on the vertical axis. */
  rowCount: number;
  /** A width of zero leaves the vertical axis out. */
  yAxisWidth: number;
  hasXAxis: boolean;
  /** Other plots stand close on either side, so labels must not reach beyond the figure. */
  isCrowded?: boolean;
  around: (plot: Rect, x: Scale) => Primitive[];
}

export function figureIn(
  scene: Scene,
  style: FigureStyle,
  size: Size,
  { room: given, rowCount, yAxisWidth, hasXAxis, isCrowded, around }: PlotPlacement,
): Figure {
  const room = {
    ...given,
    width: Math.max(MIN_SIDE, given.width),
    height: Math.max(MIN_SIDE, given.height),
  };
  const [rect, xAxis, yAxis] = scene.equalAspect
    ? atEqualAspect(room, scene.x, scene.y)
    : [room, scene.x, scene.y];
  const x: Scale = { range: xAxis.range, log: xAxis.log, pixels: [rect.x, rect.x + rect.width] };
  const y: Scale = { range: yAxis.range, log: yAxis.log, pixels: [rect.y + rect.height, rect.y] };
  const xTicks = ticksOf(xAxis, tickCount(rect.width, scene.equalAspect ? 4.5 : 6.5, style));
  const yTicks = ticksOf(yAxis, Math.min(rowCount, tickCount(rect.height, 3, style)));
  const grid = [...gridLines([xTicks, x], [yTicks, y], rect, style), ...eventLines(scene, x, rect)];
  const whole = { x: 0, y: 0, width: size.width, height: size.height };
  const xParts = hasXAxis ? bottomAxis(xTicks, x, rect, style) : [];
  return {
    width: size.width,
    height: size.height,
    scene,
    area: { rect, x, y },
    primitives: [
      { kind: 'rect', rect: whole, colour: style.background },
      ...grid,
      outline(rect, style.border),
      ...(isCrowded ? xParts.map((part) => keptWithin(part, size.width)) : xParts),
      ...(yAxisWidth > 0 ? sideAxis(yTicks, y, rect, -yAxisWidth, style) : []),
      ...around(rect, x),
    ],
    background: style.background,
    grid,
  };
}

/** A label that would be cut off at the figure's edge starts or ends there instead. */
function keptWithin(primitive: Primitive, width: number): Primitive {
  if (primitive.kind !== 'text') return primitive;
  const half = (DIGIT_WIDTH * primitive.size * flatten(primitive.text).length) / 2;
  if (primitive.x < half) return { ...primitive, x: GAP_AT_EDGE, align: 'start' };
  return primitive.x > width - half
    ? { ...primitive, x: width - GAP_AT_EDGE, align: 'end' }
    : primitive;
}

export function layOutFigure(
  scene: Scene,
  style: FigureStyle,
  size: Size,
  measure: Measure,
): Figure {
  const { margin, fontSize, title } = style;
  const top = margin.top + (title?.height ?? 0);
  const inner: Rect = {
    x: margin.left,
    y: top,
    width: size.width - margin.left - margin.right,
    height: size.height - top - margin.bottom,
  };
  const rowCount = tickCount(inner.height - 4 * fontSize, 3.6, style);

  const legend = layOutLegend(legendMarks(scene), style, inner, measure);
  const colourBar = layOutColourBar(scene, style, rowCount, measure);
  const left = sideAxisWidth(ticksOf(scene.y, rowCount), style, measure);
  const below = bottomAxisHeight(ticksOf(scene.x, 2), style);
  const above = Math.ceil(fontSize * (0.5 + (scene.events ? EVENT_LABEL_HEIGHT : 0)));
  const right = colourBar?.width ?? Math.ceil(fontSize / 2);
  const room: Rect = {
    x: Math.round(inner.x + left),
    y: Math.round(inner.y + legend.room.top + above),
    width: Math.round(inner.width - left - right - legend.room.right),
    height: Math.round(inner.height - legend.room.top - legend.room.bottom - above - below),
  };

  function around(rect: Rect, x: Scale): Primitive[] {
    const parts = [
      ...eventLabels(scene, x, rect, style, measure),
      ...(colourBar?.draw(rect) ?? []),
      ...legend.draw({
        x: rect.x,
        y: rect.y - above,
        width: rect.width + right,
        height: above + rect.height + below,
      }),
    ];
    if (title) {
      parts.push({
        kind: 'text',
        text: tex(title.text),
        x: rect.x + rect.width / 2,
        y: margin.top + title.height / 2 + rect.y - room.y,
        align: 'middle',
        size: title.size,
        colour: style.foreground,
      });
    }
    return parts;
  }
  return figureIn(scene, style, size, { room, rowCount, yAxisWidth: left, hasXAxis: true, around });
}
