import { MU0 } from '../constants.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Grid } from '../grid/grid.ts';
import type { Stencil } from '../grid/sampler.ts';
import { addScaled, scale, total } from '../numerics/vectors.ts';
import { type CurrentProfile, meanOf, type FluxFunction } from './currentProfile.ts';
import { nodeValues } from './nodeValues.ts';
import type { PlasmaRegion } from './plasmaRegion.ts';

/** The current [A] through the cell of each node of the plasma. */
export interface PlasmaCurrent extends Stencil {
  /** The factors that turn the profile's flux functions into p′ and FF′. */
  pprimeScale: number;
  ffprimeScale: number;
}

const MIN_NODES = 20;

/** What each term of J puts through each cell [A], before it is scaled. */
export function termsOf(
  grid: Grid,
  region: PlasmaRegion,
  pprime: FluxFunction,
  ffprime: FluxFunction,
): Float64Array[] {
  const { count, nodes, uncut } = region;
  if (count < MIN_NODES) throw new PlasmaFailure('the plasma has shrunk to a few grid cells');
  const cell = grid.dr * grid.dz;
  const terms = [nodeValues(pprime, region), nodeValues(ffprime, region)];
  const [pressure, poloidal] = terms;
  for (let k = 0; k < count; k++) {
    const r = grid.nodeR[nodes[k]];
    const area = cell * uncut[k];
    pressure[k] *= area * r;
    poloidal[k] *= area / (MU0 * r);
  }
  return terms;
}

/** Spreads a current `ip` [A] over a region as J = R p′ + FF′/(μ₀R). */
export function plasmaCurrent(
  grid: Grid,
  region: PlasmaRegion,
  { pprime, ffprime, axisPressure }: CurrentProfile,
  ip: number,
  span: number,
): PlasmaCurrent {
  const [pressure, poloidal] = termsOf(grid, region, pprime, ffprime);
  let pprimeScale = ip / (total(pressure) + total(poloidal));
  let ffprimeScale = pprimeScale;
  if (axisPressure !== undefined) {
    pprimeScale = axisPressure / (span * meanOf(pprime));
    ffprimeScale = (ip - pprimeScale * total(pressure)) / total(poloidal);
  }
  if (!Number.isFinite(ffprimeScale)) throw new PlasmaFailure('p′ and FF′ carry no net current');
  // The first term's array becomes the sum, which saves a large allocation.
  const weights = pressure;
  scale(weights, pprimeScale);
  addScaled(weights, ffprimeScale, poloidal);
  return { nodes: region.nodes.slice(0, region.count), weights, pprimeScale, ffprimeScale };
}
