import type { PlasmaShape } from '../../geometry/plasmaShape.ts';
import { between, type Point } from '../../geometry/polygon.ts';
import type { TargetShape } from '../inverse/shapeErrors.ts';

const POINTS = 32;
/** A half with an X-point gets this share of its height from straight flanks, which makes about a right angle. */
const POINTED = 0.35;

/**
 * A target for the inverse solver, from a shape in metres. It is Miller's D shape,
 * (R + a cos(θ + asin δ sin θ), Z + κ a sin θ), drawn out to a corner where a half has an X-point.
 */
export function dShape(shape: PlasmaShape): TargetShape {
  const { R, Z, a } = shape;
  const upper = {
    kappa: shape.upperElongation,
    delta: shape.upperTriangularity,
    hasXPoint: shape.upperXPointSeverity > 0,
  };
  const lower = {
    kappa: shape.lowerElongation,
    delta: shape.lowerTriangularity,
    hasXPoint: shape.lowerXPointSeverity > 0,
  };
  const halfAt = (side: number): typeof upper => (side > 0 ? upper : lower);
  const pointAt = (angle: number): Point => {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const { kappa, delta, hasXPoint } = halfAt(sin);
    if (!hasXPoint) return [R + a * Math.cos(angle + Math.asin(delta) * sin), Z + kappa * a * sin];
    const height = (1 - POINTED) * Math.abs(sin) + POINTED * (1 - Math.abs(cos));
    const lean = delta * height ** 2;
    // The side that the corner leans towards would otherwise bulge beyond the minor radius.
    const width = cos * delta < 0 ? 1 - Math.abs(lean) / 2 : 1;
    return [R + a * (width * cos - lean), Z + Math.sign(sin) * kappa * a * height];
  };
  return {
    boundary: Array.from({ length: POINTS }, (_, k) => pointAt((2 * Math.PI * k) / POINTS)),
    xPoints: [-1, 1]
      .filter((side) => halfAt(side).hasXPoint)
      .map((side) => pointAt((side * Math.PI) / 2)),
  };
}

/** A null at the tip of a boundary that is still round would take far larger currents than the finished shape. */
export const xPointWeight = (severity: number): number => severity ** 6;

/** A D shape whose X-points are formed as far as their severities say, from 0 for round to 1 for pointed. */
export function formingShape(shape: PlasmaShape): TargetShape {
  const { lowerXPointSeverity: lower, upperXPointSeverity: upper } = shape;
  const round = dShape({ ...shape, lowerXPointSeverity: 0, upperXPointSeverity: 0 });
  const pointed = dShape(shape);
  return {
    boundary: round.boundary.map((point, k) =>
      between(point, pointed.boundary[k], point[1] > shape.Z ? upper : lower),
    ),
    xPoints: pointed.xPoints,
    xPointWeights: [lower, upper].filter((severity) => severity > 0).map(xPointWeight),
  };
}
