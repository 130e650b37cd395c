/** The points of the target boundary that can be dragged, and what each does to the shape. */
import type { Point } from '../../../geometry/polygon.ts';
import { type FullShape, MAX_TRIANGULARITY } from '../../../model/scenario/schema.ts';
import { clamp } from '../../../physics/numerics/vectors.ts';

export interface ShapeHandle {
  label: string;
  place: Point;
  /** Gives the parts of the shape that change when the handle is moved to a place. */
  movedTo(place: Point): Partial<FullShape>;
}

/** A dragged shape is given to the millimetre, and its ratios to as many places. */
const rounded = (shape: Record<string, number>): Partial<FullShape> =>
  Object.fromEntries(
    Object.entries(shape).map(([name, value]) => [name, Number(value.toFixed(3)) + 0]),
  );

/** Moving one extreme of the boundary leaves the opposite one, and the other dimension, as they are. */
export function handlesOf({
  r,
  z,
  a,
  kappa,
  delta_upper,
  delta_lower,
  x_points,
}: FullShape): ShapeHandle[] {
  const side = (label: string, sign: 1 | -1): ShapeHandle => ({
    label,
    place: [r + sign * a, z],
    movedTo([edge]) {
      const opposite = r - sign * a;
      const radius = (sign * (edge - opposite)) / 2;
      return rounded({ r: (edge + opposite) / 2, a: radius, kappa: (kappa * a) / radius });
    },
  });
  const tip = (
    half: 'upper' | 'lower',
    label: string,
    sign: 1 | -1,
    delta: number,
  ): ShapeHandle => ({
    label:
      x_points === half || x_points === 'both' ? `${sign > 0 ? 'Upper' : 'Lower'} X-point` : label,
    place: [r - delta * a, z + sign * kappa * a],
    movedTo([across, height]) {
      const opposite = z - sign * kappa * a;
      return rounded({
        z: (height + opposite) / 2,
        kappa: (sign * (height - opposite)) / (2 * a),
        [`delta_${half}`]: clamp((r - across) / a, -MAX_TRIANGULARITY, MAX_TRIANGULARITY),
      });
    },
  });
  return [
    {
      label: 'Middle of the plasma',
      place: [r, z],
      movedTo: (place) => rounded({ r: place[0], z: place[1] }),
    },
    side('Inner edge', -1),
    side('Outer edge', 1),
    tip('upper', 'Top of the plasma', 1, delta_upper),
    tip('lower', 'Bottom of the plasma', -1, delta_lower),
  ];
}
