import type { Box } from '../../../geometry/replica/boxes.ts';
import type { Position } from '../../../geometry/replica/curves.ts';
import { DEGREE } from '../../../geometry/replica/plates.ts';
import type { Shape } from '../../../model/replica/replica.ts';

export type Transform = (position: Position) => Position;

/**
 * Rounds to a nanometre, so that a quarter turn leaves whole numbers whole. Adding 0 drops a
 * negative zero.
 */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

export const withPoints = (shape: Shape, positions: readonly Position[]): Shape => ({
  ...shape,
  points: positions.map(({ x, y }, i) => ({
    x: tidy(x),
    y: tidy(y),
    isCurveControl: shape.points[i].isCurveControl,
  })),
});

export const transformed = (shape: Shape, transform: Transform): Shape =>
  withPoints(shape, shape.points.map(transform));

export const translation =
  (by: Position): Transform =>
  ({ x, y }) => ({ x: x + by.x, y: y + by.y });

export const mirrorInZ: Transform = ({ x, y }) => ({ x, y: -y });

export function rotation(pivot: Position, degrees: number): Transform {
  const cos = Math.cos(degrees * DEGREE);
  const sin = Math.sin(degrees * DEGREE);
  return ({ x, y }) => ({
    x: pivot.x + (x - pivot.x) * cos - (y - pivot.y) * sin,
    y: pivot.y + (x - pivot.x) * sin + (y - pivot.y) * cos,
  });
}

/** A side or corner of a box: −1 for its lower end along an axis, 1 for the upper, 0 for neither. */
export type Grip = Record<keyof Position, number>;

const MIN_SIZE = 10;

/** Stretches `box` by pulling `grip` through `pull`, while the opposite side stays. */
export function stretch(box: Box, grip: Grip, pull: Position, keepAspect: boolean): Transform {
  const axis = (low: number, high: number, side: number, by: number) => {
    const size = high - low;
    const least = size > MIN_SIZE ? MIN_SIZE / size : size > 0 ? 1 : 0;
    return {
      anchor: side === 0 ? (low + high) / 2 : side > 0 ? low : high,
      least,
      factor: size > 0 && side !== 0 ? Math.max(least, (size + side * by) / size) : undefined,
    };
  };
  const h = axis(box.minX, box.maxX, grip.x, pull.x);
  const v = axis(box.minY, box.maxY, grip.y, pull.y);
  const common = Math.max(h.factor ?? 0, v.factor ?? 0, h.least, v.least) || 1;
  const [factorX, factorY] = keepAspect ? [common, common] : [h.factor ?? 1, v.factor ?? 1];
  return ({ x, y }) => ({
    x: h.anchor + (x - h.anchor) * factorX,
    y: v.anchor + (y - v.anchor) * factorY,
  });
}
