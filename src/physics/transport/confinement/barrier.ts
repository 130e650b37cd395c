/** How a regime changes the diffusivities of the transport model. Each function works in place. */
import { ELEMENTARY_CHARGE } from '../../constants.ts';
import { clamp } from '../../numerics/vectors.ts';
import type { SampledProfiles } from '../faceProfiles.ts';
import type { Diffusivities } from '../models/transportModel.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import type { Pedestal } from './regime.ts';

/** Where the density has no pedestal of its own, the pinch keeps its ratio to D. */
export function addBarrier({ node, barrier, density }: Pedestal, model: Diffusivities): void {
  for (let k = node + 1; k < model.pinch.length; k++) {
    model.pinch[k] = density ? 0 : (model.pinch[k] * barrier.particles) / (model.particles[k] || 1);
  }
  model.electronHeat.fill(barrier.heat, node + 1);
  model.ionHeat.fill(barrier.heat, node + 1);
  model.particles.fill(barrier.particles, node + 1);
  model.electronStiffness.fill(0, node + 1);
  model.ionStiffness.fill(0, node + 1);
}

/** The model's diffusivities are scaled by a factor within these bounds. */
const MIN_SCALE = 0.02;
const MAX_SCALE = 50;
/** This difference [eV] keeps the weights of a face finite where both profiles are flat. */
const FLAT = 1e-6;

/**
 * Scales transport inside node `top`, so that the steady state of the present sources has the thermal
 * energy `steadyEnergy` [J]. In that state the temperature drops across each face have grown until
 * they conduct the net power inside it, and each drop carries the energy of all the cells inside.
 *
 * @param netPower The heating less the cooling of each cell [W].
 */
export function scaleToEnergy(
  { volume, conductance }: TransportGeometry,
  { te, ti, ne, ions, faces }: SampledProfiles,
  { top, steadyEnergy, netPower }: { top: number; steadyEnergy: number; netPower: Float64Array },
  model: Diffusivities,
): void {
  let base = 0;
  for (let k = 0; k < volume.length; k++) {
    const node = Math.max(k, top);
    base += 1.5 * ELEMENTARY_CHARGE * volume[k] * (ne[k] * te[node] + ions.fluid[k] * ti[node]);
  }
  let electronCount = 0;
  let ionCount = 0;
  let power = 0;
  let core = 0;
  for (let k = 0; k < top; k++) {
    electronCount += volume[k] * ne[k];
    ionCount += volume[k] * ions.fluid[k];
    power += netPower[k];
    const teDrop = Math.abs(te[k] - te[k + 1]) + FLAT;
    const tiDrop = Math.abs(ti[k] - ti[k + 1]) + FLAT;
    const flow =
      conductance[k] *
      (faces.ne[k + 1] * model.electronHeat[k + 1] * teDrop +
        faces.ni[k + 1] * model.ionHeat[k + 1] * tiDrop);
    core += (1.5 * (electronCount * teDrop + ionCount * tiDrop) * power) / flow;
  }
  const scale =
    steadyEnergy > base ? clamp(core / (steadyEnergy - base), MIN_SCALE, MAX_SCALE) : MAX_SCALE;
  for (const values of [model.electronHeat, model.ionHeat, model.particles, model.pinch])
    for (let k = 0; k <= top; k++) values[k] *= scale;
}
