import { scaled } from '../numerics/vectors.ts';
import { copyOf } from '../numerics/zeros.ts';
import type { Diffusivities } from './models/transportModel.ts';
import { MIN_DENSITY } from './profiles.ts';
import type { TransportGeometry } from './transportGeometry.ts';
import { surplusOf, Tridiagonal } from './tridiagonal.ts';

/** The terms of the density equation, over one step. Densities are in m⁻³. */
export interface Electrons {
  /** The density at the start of the step, and that of the boundary at its end. */
  density: Float64Array;
  edge: number;
  /** The electrons per second into each cell. */
  source: Float64Array;
  held?: { node: number; value: number };
}

/**
 * The flow through an inner face is outwards · n[k] − (outwards − convection) · n[k + 1]. This
 * weighting is exact for a steady flow, however strong the pinch is (Scharfetter and Gummel).
 */
function outwardRate(diffusion: number, convection: number): number {
  return convection === 0 ? diffusion : -convection / Math.expm1(-convection / diffusion);
}

/** The electrons per second that cross the last inner face. */
export function edgeFlow(
  { conductance, faces }: TransportGeometry,
  { particles, pinch }: Diffusivities,
  ne: Float64Array,
): number {
  const last = ne.length - 1;
  const convection = pinch[last] * faces.area[last];
  const outwards = outwardRate(particles[last] * conductance[last - 1], convection);
  return outwards * ne[last - 1] - (outwards - convection) * ne[last];
}

/**
 * One implicit step of ∂n/∂t = ∇·(D∇n − Vn) + source.
 *
 * @returns the density, the electrons per second that leave through the boundary, and those that
 *   the held node is given
 */
export function diffuseParticles(
  { volume, conductance, faces }: TransportGeometry,
  { particles, pinch }: Diffusivities,
  { density, edge, source, held }: Electrons,
  dt: number,
): { ne: Float64Array; loss: number; fuelling: number } {
  const last = density.length - 1;
  const system = new Tridiagonal(scaled(volume, 1 / dt), copyOf(source));
  for (let k = 0; k <= last; k++) system.rhs[k] += (volume[k] * density[k]) / dt;
  for (let k = 0; k < last; k++) {
    const convection = pinch[k + 1] * faces.area[k + 1];
    const outwards = outwardRate(particles[k + 1] * conductance[k], convection);
    system.addFlow(k, outwards, outwards - convection);
  }
  const edgeRow = system.fix(last, edge);
  const heldRow = held && system.fix(held.node, held.value);
  const ne = system.solve();
  const loss = surplusOf(edgeRow, ne);
  const fuelling = heldRow ? -surplusOf(heldRow, ne) : 0;
  // The floor lies below that of a starting density, so it only stops a plasma from emptying.
  for (let k = 0; k <= last; k++) ne[k] = Math.max(ne[k], 0.01 * MIN_DENSITY);
  return { ne, loss, fuelling };
}
