import { between, contains, type Point } from '../../geometry/polygon.ts';
import { PlasmaFailure } from '../errors.ts';
import type { SearchDomain } from '../grid/domain.ts';
import { clamp } from '../numerics/vectors.ts';
import {
  type CriticalPoint,
  criticalPoints,
  determinant,
  type FluxPoint,
} from './criticalPoints.ts';

/** Where the plasma is. The solver works with a positive current, so ψ is largest on the axis. */
export interface Topology {
  axis: CriticalPoint;
  /** The X-point, or the point on the limiter, that sets the last closed surface. */
  edge: FluxPoint;
  limited: boolean;
  /** All X-points inside the limiter, in order of falling flux. */
  xPoints: CriticalPoint[];
  /**
   * The X-points inside the limiter and just outside it, so that nothing jumps when one crosses the
   * limiter.
   */
  saddles: CriticalPoint[];
  /** The flux on the axis less that on the boundary [Wb/rad], which is positive. */
  span: number;
}

const SIGHT_SAMPLES = 8;
/** The wall is not interpolated where its flux lies below the boundary's by this many cells' change. */
const SCREENED_CELLS = 1;

/** Whether ψ stays above its value at `point` all the way from the axis, so that one surface holds both. */
function inSight(
  { sampler }: SearchDomain,
  psi: Float64Array,
  axis: FluxPoint,
  point: FluxPoint,
): boolean {
  for (let k = SIGHT_SAMPLES - 1; k > 0; k--) {
    const t = k / SIGHT_SAMPLES;
    const value = sampler.at(psi, axis.r + t * (point.r - axis.r), axis.z + t * (point.z - axis.z));
    if (value < point.psi) return false;
  }
  return point.psi < axis.psi;
}

/** The highest flux on the two pieces of wall that meet at sample `k`, from a parabola along each. */
function peakNear({ wall, sampler }: SearchDomain, psi: Float64Array, k: number): FluxPoint {
  const fluxAt = ([r, z]: Point): FluxPoint => ({ r, z, psi: sampler.at(psi, r, z) });
  const start = fluxAt(wall[k]);
  let peak = start;
  for (const end of [wall[(k + 1) % wall.length], wall[(k + wall.length - 1) % wall.length]]) {
    const middle = fluxAt(between(wall[k], end, 0.5)).psi - start.psi;
    const last = fluxAt(end).psi - start.psi;
    const slope = 4 * middle - last;
    const curvature = 2 * last - 4 * middle;
    if (slope <= 0 || curvature >= 0) continue;
    const top = fluxAt(between(wall[k], end, Math.min(-slope / (2 * curvature), 1)));
    if (top.psi > peak.psi) peak = top;
  }
  return peak;
}

/** The flux at a point of the wall, or −∞ if its cell shows that it stays below `floor` as far as the next points. */
function wallFlux(
  { wall, sampler, grid }: SearchDomain,
  psi: Float64Array,
  k: number,
  floor: number,
): number {
  const i = clamp(((wall[k][0] - grid.rMin) / grid.dr) | 0, 0, grid.nr - 2);
  const j = clamp(((wall[k][1] - grid.zMin) / grid.dz) | 0, 0, grid.nz - 2);
  const cell = i * grid.nz + j;
  const across = cell + grid.nz;
  const highest = Math.max(psi[cell], psi[cell + 1], psi[across], psi[across + 1]);
  const lowest = Math.min(psi[cell], psi[cell + 1], psi[across], psi[across + 1]);
  const isFarBelow = highest + SCREENED_CELLS * (highest - lowest) < floor;
  return isFarBelow ? -Infinity : sampler.at(psi, wall[k][0], wall[k][1]);
}

/** The point where the growing plasma first touches the limiter, if it does so above `floor`. */
function wallContact(
  domain: SearchDomain,
  psi: Float64Array,
  axis: FluxPoint,
  floor: number,
): FluxPoint | undefined {
  const { wall, sampler } = domain;
  const last = wall.length - 1;
  let contact: FluxPoint | undefined;
  let before = wallFlux(domain, psi, last - 1, floor);
  let here = wallFlux(domain, psi, last, floor);
  for (let next = 0; next <= last; next++) {
    const after = wallFlux(domain, psi, next, floor);
    if (here > -Infinity && here >= before && here >= after) {
      const peak = peakNear(domain, psi, next === 0 ? last : next - 1);
      if (peak.psi > (contact?.psi ?? floor)) {
        // Just behind an X-point the flux rises outwards, which the coarse line of sight can miss.
        sampler.at(psi, peak.r, peak.z);
        const outwards =
          sampler.gradientR * (peak.r - axis.r) + sampler.gradientZ * (peak.z - axis.z);
        if (outwards < 0 && inSight(domain, psi, axis, peak)) contact = peak;
      }
    }
    before = here;
    here = after;
  }
  return contact;
}

/**
 * Finds the axis, the X-points and the boundary. Of several maxima of ψ, the axis is the one
 * nearest to `near`.
 */
export function findTopology(
  domain: SearchDomain,
  psi: Float64Array,
  near: { r: number; z: number },
): Topology {
  const away = ({ r, z }: FluxPoint): number => Math.hypot(r - near.r, z - near.z);
  let axis: CriticalPoint | undefined;
  const saddles: CriticalPoint[] = [];
  const isInside = ({ r, z }: FluxPoint): boolean => contains(domain.limiter, r, z);
  for (const point of criticalPoints(domain, psi)) {
    if (determinant(point.hessian) < 0) saddles.push(point);
    else if (point.hessian.rr < 0 && isInside(point) && (!axis || away(point) < away(axis)))
      axis = point;
  }
  if (!axis) throw new PlasmaFailure('there is no magnetic axis inside the limiter');
  saddles.sort((a, b) => b.psi - a.psi);
  const xPoint = saddles.find((point) => inSight(domain, psi, axis, point));
  const contact = wallContact(domain, psi, axis, xPoint?.psi ?? -Infinity);
  const edge = contact ?? xPoint;
  if (!edge) throw new PlasmaFailure('no closed flux surface surrounds the magnetic axis');
  const limited = contact !== undefined || !isInside(edge);
  return {
    axis,
    edge,
    limited,
    xPoints: saddles.filter(isInside),
    saddles,
    span: axis.psi - edge.psi,
  };
}

/** The normalised flux ψₙ, which is 0 on the axis and 1 on the boundary. */
export const normalisedFlux = ({ axis, span }: Topology, psi: number): number =>
  (axis.psi - psi) / span;

/**
 * Two X-points this near in ψₙ count as balanced. It is about the error of the grid, and well above
 * that of the iteration, which would otherwise swap them from step to step.
 */
const BALANCE = 1e-3;

/**
 * At most two X-points that lie on or just outside the boundary. The active one comes first, or the
 * lower of a pair.
 */
export function nearbyXPoints(topology: Topology): FluxPoint[] {
  const level = (point: FluxPoint): number => normalisedFlux(topology, point.psi);
  const nearby = topology.xPoints.filter((point) => level(point) > 1 - 1e-9 && level(point) < 1.15);
  const pair = nearby.slice(0, 2).map(({ r, z, psi }) => ({ r, z, psi }));
  const balanced = pair.length === 2 && level(pair[1]) - level(pair[0]) < BALANCE;
  return balanced ? pair.toSorted((a, b) => a.z - b.z) : pair;
}
