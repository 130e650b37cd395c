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

/** The latest event is labelled first, and a label that has no room above its line is left out. */
export function eventLabels(
  scene: Scene,
  scale: Scale,
  rect: Rect,
  { fontSize: size, foreground: colour }: FigureStyle,
  measure: Measure,
): TextPrimitive[] {
  let free = rect.x + rect.width;
  return placed(scene, scale).flatMap(({ x, label }): TextPrimitive[] => {
    const text = plain(label);
    const width = textWidth(text, size, measure);
    const end = Math.min(Math.max(x + width / 2, rect.x + width), free);
    if (end < x || end - width < rect.x) return [];
    free = end - width - size;
    return [{ kind: 'text', text, x: end, y: rect.y - 0.7 * size, align: 'end', size, colour }];
  });
}
