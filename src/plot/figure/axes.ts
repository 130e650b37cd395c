/** Lays out the ticks, labels and grid lines along one side of a rectangle. */
import { pixelMapper, type Scale } from '../axis/scale.ts';
import type { Ticks } from '../axis/ticks.ts';
import { textWidth, type Measure } from '../text/measure.ts';
import type { RichText } from '../text/richText.ts';
import {
  crisp,
  hairlines,
  type Rect,
  type Primitive,
  type Stroke,
  type TextPrimitive,
} from './primitives.ts';
import { DASHES, type FigureStyle } from './style.ts';

const TICK_LENGTH = 4;
const LABEL_GAP = 3;

/** With labels off, a factor or an offset is still shown: the ticks would mislead without it. */
const titleOf = (ticks: Ticks, style: FigureStyle): RichText =>
  style.axisLabels ? ticks.title : ticks.notation;
const titleRoom = (ticks: Ticks, style: FigureStyle): number =>
  titleOf(ticks, style).length > 0 ? 1.6 * style.fontSize : 0;

/**
 * The width of a vertical axis. It grows in whole steps, so that the plot stays still as labels
 * change during play.
 */
export function sideAxisWidth(ticks: Ticks, style: FigureStyle, measure: Measure): number {
  const widest = Math.max(
    0,
    ...ticks.ticks.map(({ label }) => textWidth(label, style.fontSize, measure)),
  );
  const ems = Math.max(2.6, Math.ceil(widest / style.fontSize - 0.6) + 0.6);
  return Math.ceil(TICK_LENGTH + LABEL_GAP + ems * style.fontSize + titleRoom(ticks, style));
}

export function bottomAxisHeight(ticks: Ticks, style: FigureStyle): number {
  return Math.ceil(TICK_LENGTH + LABEL_GAP + 1.1 * style.fontSize + titleRoom(ticks, style));
}

function label(
  text: RichText,
  x: number,
  y: number,
  align: TextPrimitive['align'],
  style: FigureStyle,
): TextPrimitive {
  return { kind: 'text', text, x, y, align, size: style.fontSize, colour: style.foreground };
}

function placed({ ticks }: Ticks, scale: Scale): { at: number; text: RichText }[] {
  const toPixel = pixelMapper(scale);
  return ticks.map(({ value, label: text }) => ({ at: crisp(toPixel(value)), text }));
}

export function bottomAxis(
  ticks: Ticks,
  scale: Scale,
  rect: Rect,
  style: FigureStyle,
): Primitive[] {
  const marks = placed(ticks, scale);
  const edge = rect.y + rect.height;
  const titleY = edge + bottomAxisHeight(ticks, style) - 0.6 * style.fontSize;
  return [
    hairlines(
      marks.flatMap(({ at }) => [at, edge + 0.5, at, edge + TICK_LENGTH, NaN, NaN]),
      style.border,
    ),
    ...marks.map(({ at, text }) =>
      label(text, at, edge + TICK_LENGTH + LABEL_GAP + 0.55 * style.fontSize, 'middle', style),
    ),
    label(titleOf(ticks, style), rect.x + rect.width / 2, titleY, 'middle', style),
  ];
}

/**
 * Lays out a vertical axis. `width` comes from `sideAxisWidth`, and a negative one puts the axis on
 * the left.
 */
export function sideAxis(
  ticks: Ticks,
  scale: Scale,
  rect: Rect,
  width: number,
  style: FigureStyle,
): Primitive[] {
  const marks = placed(ticks, scale);
  const outwards = Math.sign(width);
  const edge = outwards < 0 ? rect.x : rect.x + rect.width;
  const labelX = edge + outwards * (TICK_LENGTH + LABEL_GAP);
  const titleX = edge + width - outwards * 0.65 * style.fontSize;
  return [
    hairlines(
      marks.flatMap(({ at }) => [
        edge + outwards / 2,
        at,
        edge + outwards * TICK_LENGTH,
        at,
        NaN,
        NaN,
      ]),
      style.border,
    ),
    ...marks.map(({ at, text }) => label(text, labelX, at, outwards < 0 ? 'end' : 'start', style)),
    {
      ...label(titleOf(ticks, style), titleX, rect.y + rect.height / 2, 'middle', style),
      isRotated: true,
    },
  ];
}

export function gridLines(
  x: [Ticks, Scale],
  y: [Ticks, Scale],
  rect: Rect,
  { grid }: FigureStyle,
): Stroke[] {
  const right = rect.x + rect.width;
  const bottom = rect.y + rect.height;
  const points = [
    ...(grid.vertical ? placed(...x).flatMap(({ at }) => [at, rect.y, at, bottom, NaN, NaN]) : []),
    ...(grid.horizontal ? placed(...y).flatMap(({ at }) => [rect.x, at, right, at, NaN, NaN]) : []),
  ];
  return points.length > 0
    ? [
        hairlines(
          points,
          grid.colour,
          DASHES[grid.dash].map((part) => 1.5 * part),
        ),
      ]
    : [];
}
