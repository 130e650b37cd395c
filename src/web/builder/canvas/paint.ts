/** Paints in millimetres times `zoom`, with Z negated, so that a layer only has to be moved to pan. */
import type { Graphics } from 'pixi.js';
import type { Position } from '../../../geometry/replica/curves.ts';
import { directionOf, stepFrom } from '../../../geometry/replica/plates.ts';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';
import { footprintOf } from '../editor/shapes.ts';

const POLYGON_FILL = { blanket: 0.14, tf_coil: 0.1, vessel: 0.05 } as Partial<
  Record<Shape['element'], number>
>;
const ARROWHEAD_PIXELS = 7;
const LOOP_RADIUS_PIXELS = 3.5;

export const scaled = (points: readonly Position[], zoom: number): number[] =>
  points.flatMap(({ x, y }) => [x * zoom, -y * zoom]);

export function paintOutline(
  graphics: Graphics,
  shape: Shape,
  zoom: number,
  colour: string,
  width: number,
): void {
  const { path } = footprintOf(shape);
  const kind = kindOf(shape);
  if (kind === 'point') graphics.circle(path[0].x * zoom, -path[0].y * zoom, LOOP_RADIUS_PIXELS);
  else if (kind === 'vector') {
    const [tail, tip] = path;
    const barbs = [150, -150].map((turn) =>
      stepFrom(tip, ARROWHEAD_PIXELS / zoom, directionOf(tail, tip) + turn),
    );
    graphics.poly(scaled(path, zoom), false).poly(scaled([barbs[0], tip, barbs[1]], zoom), false);
  } else {
    graphics.poly(scaled(path, zoom));
    const alpha = POLYGON_FILL[shape.element];
    if (alpha) graphics.fill({ color: colour, alpha });
  }
  graphics.stroke({ color: colour, width, join: 'bevel' });
}
