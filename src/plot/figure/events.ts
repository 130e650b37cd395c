/** Draws a scene's events as dashed lines across the plot, with their labels above it. */
import { pixelMapper, type Scale } from '../axis/scale.ts';
import type { Scene, SceneEvent } from '../scene.ts';
import { textWidth, type Measure } from '../text/measure.ts';
import { plain } from '../text/richText.ts';
import { crisp, hairlines, type Rect, type Stroke, type TextPrimitive } from './primitives.ts';
import { DASHES, type FigureStyle } from './style.ts';

/** The room that the labels take above the plot [em]. */
export const EVENT_LABEL_HEIGHT = 0.8;

/** The events in view, each at the pixel of its line, from right to left. */
const placed = ({ events = [] }: Scene, scale: Scale): SceneEvent[] =>
  events
    .filter(({ x }) => x >= scale.range[0] && x <= scale.range[1])
    .map((event) => ({
      ...event,
      x: crisp(Math.min(pixelMapper(scale)(event.x), scale.pixels[1] - 1)),
    }))
    .toSorted((a, b) => b.x - a.x);

export const eventLines = (scene: Scene, scale: Scale, { y, height }: Rect): Stroke[] =>
  placed(scene, scale).map(({ x, colour }) =>
    hairlines([x, y, x, y + height], colour, DASHES.dash),
  );

/** A label that reaches over earlier lines names them too, in order. One that has no room is left out. */
export function eventLabels(
  scene: Scene,
  scale: Scale,
  rect: Rect,
  { fontSize: size, foreground: colour }: FigureStyle,
  measure: Measure,
): TextPrimitive[] {
  const waiting = placed(scene, scale);
  const labels: TextPrimitive[] = [];
  let free = rect.x + rect.width;
  while (waiting.length > 0) {
    const last = waiting[0].x;
    let label = '';
    let width: number;
    let end: number;
    do {
      const event = waiting.shift()!;
      label = label ? `${event.label}, ${label}` : event.label;
      width = textWidth(plain(label), size, measure);
      end = Math.min(Math.max((event.x + last + width) / 2, width), free);
    } while (waiting.length > 0 && waiting[0].x > end - width - size);
    if (end < width) continue;
    labels.push({
      kind: 'text',
      text: plain(label),
      x: end,
      y: rect.y - 0.7 * size,
      align: 'end',
      size,
      colour,
    });
    free = end - width - size;
  }
  return labels;
}
