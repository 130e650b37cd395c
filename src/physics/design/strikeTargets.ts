/** The places on the limiter at which the legs of an X-point are to strike. */
import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { nearestOnOutline, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { TargetShape } from '../inverse/shapeErrors.ts';
import { formingShape, xPointWeight } from './dShape.ts';

/** The legs are in the order of `strikePoints`. */
export const LEGS = ['inner', 'outer'] as const;
export type Leg = (typeof LEGS)[number];
export type StrikeTargets = Partial<Record<Leg, Point>>;

export interface PlacedStrike {
  leg: Leg;
  /** The point of the limiter that is nearest to the one asked for. */
  point: Point;
  /** A target is for the X-point on its own side of the plasma. */
  half: 'upper' | 'lower';
  /** How far that X-point has formed, from 0 to 1. */
  severity: number;
}

/** The field is weak near an X-point, so the flux at a strike point counts far more than at a point of the boundary. */
const WEIGHT = 4;

const halfAt = ({ Z }: PlasmaShape, z: number): PlacedStrike['half'] => (z > Z ? 'upper' : 'lower');

export const placedStrikes = (
  limiter: Polygon,
  shape: PlasmaShape,
  targets: StrikeTargets = {},
): PlacedStrike[] =>
  LEGS.flatMap((leg) => {
    if (!targets[leg]) return [];
    const point = nearestOnOutline(limiter, targets[leg]);
    const half = halfAt(shape, point[1]);
    return { leg, point, half, severity: shape[`${half}XPointSeverity`] };
  });

/** A shape's target, with each strike point on the flux surface of its X-point. They come in as that forms. */
export function shapeWithStrikes(
  limiter: Polygon,
  shape: PlasmaShape,
  targets?: StrikeTargets,
): TargetShape {
  const target = formingShape(shape);
  const anchors = placedStrikes(limiter, shape, targets).flatMap(({ point, half, severity }) => {
    const xPoint = target.xPoints!.find(([, z]) => halfAt(shape, z) === half);
    const weight = WEIGHT * xPointWeight(severity);
    return xPoint ? [point, xPoint].map((one) => ({ point: one, weight })) : [];
  });
  return { ...target, anchors };
}
