/** Where the plasma lies against the limiter: its gaps, and the points at which its divertor legs strike. */
import { between, contains, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { nearbyXPoints } from '../equilibrium/topology.ts';
import type { Domain } from '../grid/domain.ts';

/** The share of the way from `from` to `to` at which the line first crosses an outline. It may be more than 1. */
function firstCrossing(outline: Polygon, from: Point, to: Point): number {
  const alongR = to[0] - from[0];
  const alongZ = to[1] - from[1];
  let first = Infinity;
  for (let k = 0, last = outline.length - 1; k < outline.length; last = k++) {
    const sideR = outline[k][0] - outline[last][0];
    const sideZ = outline[k][1] - outline[last][1];
    const awayR = outline[last][0] - from[0];
    const awayZ = outline[last][1] - from[1];
    const cross = alongR * sideZ - alongZ * sideR;
    const onSide = (awayR * alongZ - awayZ * alongR) / cross;
    const share = (awayR * sideZ - awayZ * sideR) / cross;
    if (onSide >= 0 && onSide <= 1 && share >= 0 && share < first) first = share;
  }
  return first;
}

/** The distance [m] from a point of the boundary to the limiter, along a unit vector. It is 0 where they touch. */
export function gapAlong(limiter: Polygon, [r, z]: Point, [alongR, alongZ]: Point): number {
  const gap = firstCrossing(limiter, [r, z], [r + alongR, z + alongZ]);
  return Number.isFinite(gap) && contains(limiter, r, z) ? gap : 0;
}

/**
 * The points at which the two legs of the active X-point meet the limiter, with the inner one first.
 * A limited plasma has none.
 *
 * @param half Takes the X-point of that half of the plasma, even if it lies just outside the boundary.
 */
export function strikePoints(
  { grid, sampler, limiter }: Domain,
  { psi, topology }: Equilibrium,
  half?: 'upper' | 'lower',
): Point[] {
  if (topology.limited) return [];
  const { axis, xPoints } = topology;
  // Of a balanced double null the lower X-point comes first.
  const chosen = nearbyXPoints(topology).find(
    ({ z }) => !half || half === (z > axis.z ? 'upper' : 'lower'),
  );
  if (!chosen) return [];
  const xPoint = xPoints.find(({ r, z }) => r === chosen.r && z === chosen.z)!;
  const stride = Math.min(grid.dr, grid.dz);

  /** Follows the separatrix in strides, and returns to it after each by one step of Newton's method. */
  function followLeg(angle: number): Point | undefined {
    let at: Point = [xPoint.r, xPoint.z];
    let heading: Point = [Math.cos(angle), Math.sin(angle)];
    for (let strides = 0; strides < 4 * (grid.nr + grid.nz); strides++) {
      const r = at[0] + stride * heading[0];
      const z = at[1] + stride * heading[1];
      const miss = xPoint.psi - sampler.at(psi, r, z);
      const { gradientR, gradientZ } = sampler;
      const slope = Math.hypot(gradientR, gradientZ);
      const next: Point = [
        r + (miss * gradientR) / slope ** 2,
        z + (miss * gradientZ) / slope ** 2,
      ];
      const share = firstCrossing(limiter, at, next);
      if (share <= 1) return between(at, next, share);
      const onwards = Math.sign(gradientR * heading[1] - gradientZ * heading[0]) / slope;
      heading = [-onwards * gradientZ, onwards * gradientR];
      at = next;
    }
    return undefined;
  }

  // ψ keeps its value along four directions from a saddle. The legs are the two beside the private flux.
  const { rr, rz, zz } = xPoint.hessian;
  const rising = Math.atan2(2 * rz, rr - zz) / 2;
  const isInwards =
    Math.cos(rising) * (axis.r - xPoint.r) + Math.sin(rising) * (axis.z - xPoint.z) > 0;
  const middle = rising + (isInwards ? Math.PI : 0);
  const opening = Math.acos(-(rr + zz) / Math.hypot(rr - zz, 2 * rz)) / 2;
  const points = [followLeg(middle - opening), followLeg(middle + opening)];
  return points.every((point) => point !== undefined) ? points.toSorted((a, b) => a[0] - b[0]) : [];
}
