import { MU0 } from '../constants.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Grid } from '../grid/grid.ts';
import type { Stencil } from '../grid/sampler.ts';
import { type CurrentProfile, integralToEdge, shapeAt } from './currentProfile.ts';
import type { PlasmaRegion } from './plasmaRegion.ts';

/** The current [A] through the cell of each node of the plasma. */
export interface PlasmaCurrent extends Stencil {
  /** The factors that turn the profile's shapes into p′ and FF′. */
  pprimeScale: number;
  ffprimeScale: number;
}

const FEWEST_NODES = 20;

/** Spreads a current `ip` [A] over a region as J = R p′ + FF′/(μ₀R). */
export function plasmaCurrent(
  grid: Grid,
  region: PlasmaRegion,
  profile: CurrentProfile,
  ip: number,
  span: number,
): PlasmaCurrent {
  const { count, nodes, psiN, filled, uncut } = region;
  if (count < FEWEST_NODES) throw new PlasmaFailure('the plasma has shrunk to a few grid cells');
  const { pprime, ffprime, axisPressure } = profile;
  const edgePprime = shapeAt(pprime, 1);
  const edgeFfprime = shapeAt(ffprime, 1);
  const cell = grid.dr * grid.dz;
  const weights = new Float64Array(count);
  const poloidal = new Float64Array(count);
  let pressureSum = 0;
  let poloidalSum = 0;
  for (let k = 0; k < count; k++) {
    const r = grid.r[(nodes[k] / grid.nz) | 0];
    // Only the step at the boundary is weighted by area; the rest falls to zero there by itself.
    const empty = 1 - filled[k];
    const area = cell * uncut[k];
    weights[k] = area * r * (shapeAt(pprime, psiN[k]) - empty * edgePprime);
    poloidal[k] = (area * (shapeAt(ffprime, psiN[k]) - empty * edgeFfprime)) / (MU0 * r);
    pressureSum += weights[k];
    poloidalSum += poloidal[k];
  }

  let pprimeScale = ip / (pressureSum + poloidalSum);
  let ffprimeScale = pprimeScale;
  if (axisPressure !== undefined) {
    pprimeScale = axisPressure / (span * integralToEdge(pprime)[0]);
    ffprimeScale = (ip - pprimeScale * pressureSum) / poloidalSum;
  }
  if (!Number.isFinite(ffprimeScale)) throw new PlasmaFailure('p′ and FF′ carry no net current');
  for (let k = 0; k < count; k++)
    weights[k] = pprimeScale * weights[k] + ffprimeScale * poloidal[k];
  return { nodes: nodes.slice(0, count), weights, pprimeScale, ffprimeScale };
}
