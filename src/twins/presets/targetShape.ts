import type { Point } from '../../geometry/polygon.ts';
import type { TargetShape } from '../../physics/inverse/shapeFit.ts';

export interface ShapeParameters {
  /** [m] */
  r: number;
  z?: number;
  a: number;
  kappa: number;
  delta: number;
  /** Where the boundary comes to an X-point. */
  nulls?: 'lower' | 'upper' | 'both';
}

const POINTS = 32;
/** How much of the height comes from straight flanks, which gives an X-point about its right angle. */
const POINTED = 0.35;

/** A D shape, with its top or bottom drawn out to a corner where it has an X-point. */
export function targetShape({ r, z = 0, a, kappa, delta, nulls }: ShapeParameters): TargetShape {
  const isPointed = (side: number): boolean =>
    nulls === 'both' || nulls === (side > 0 ? 'upper' : 'lower');
  const pointAt = (angle: number): Point => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    if (!isPointed(sin))
      return [r + a * Math.cos(angle + Math.asin(delta) * sin), z + kappa * a * sin];
    const height = (1 - POINTED) * Math.abs(sin) + POINTED * (1 - Math.abs(cos));
    const lean = delta * height ** 2;
    // The side that the corner leans towards would otherwise bulge beyond the minor radius.
    const width = cos * delta < 0 ? 1 - Math.abs(lean) / 2 : 1;
    return [r + a * (width * cos - lean), z + Math.sign(sin) * kappa * a * height];
  };
  return {
    boundary: Array.from({ length: POINTS }, (_, k) => pointAt((2 * Math.PI * k) / POINTS)),
    xPoints: [-1, 1].filter(isPointed).map((side) => pointAt((side * Math.PI) / 2)),
  };
}
