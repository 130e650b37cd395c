import { addScaled, between, dot, total } from '../numerics/vectors.ts';
import { copyOf } from '../numerics/zeros.ts';
import type { Pedestal } from './confinement/regime.ts';
import { type TransportDrive, withImposed } from './drive.ts';
import { conductHeat, heatConductance, type HeldTemperature } from './energy.ts';
import { diffuseParticles, edgeFlow, type Electrons } from './particles.ts';
import type { Profiles } from './profiles.ts';
import { type Terms, termsOf, type TransportState } from './terms.ts';

/** The terms that a step used, and what left the plasma. Powers are in W, and particles per second. */
export interface Balance extends Terms {
  /** The time at the end of the step [s]. */
  time: number;
  /** The power through the boundary, with that of ELMs. */
  conducted: number;
  particleSource: number;
  particleLoss: number;
}

/** The balance of the profiles as they stand, with no step taken. */
export function balanceOf(state: TransportState, drive: TransportDrive): Balance {
  const { geometry, profiles } = state;
  const { te, ti, ne, ions } = profiles;
  const terms = termsOf(state, drive);
  const { electronHeat, ionHeat } = terms.diffusivities;
  // ELMs take their share on the pedestal's top, so the whole flow is found just inside it.
  const face = (terms.regime.pedestal?.node ?? te.length - 1) - 1;
  const flow = (density: Float64Array, chi: Float64Array, temperature: Float64Array): number =>
    heatConductance(geometry, density, chi)[face] * (temperature[face] - temperature[face + 1]);
  return {
    ...terms,
    time: drive.time,
    conducted: flow(ne, electronHeat, te) + flow(ions.fluid, ionHeat, ti),
    particleSource: total(terms.sources.particles),
    particleLoss: edgeFlow(geometry, terms.diffusivities, ne),
  };
}

/** The density's values on the boundary and the pedestal, at the end of a step. */
function heldDensities(
  ne: Float64Array,
  edge: number,
  pedestal: Pedestal | undefined,
  dt: number,
): Pick<Electrons, 'edge' | 'held'> {
  if (!pedestal?.density) return { edge };
  const { node, density } = pedestal;
  const formed = -Math.expm1(-dt / density.time);
  return {
    edge: between(edge, density.edge ?? edge, formed),
    held: { node, value: between(ne[node], density.top, formed) },
  };
}

/**
 * One backward-Euler step of current, particles and heat on fixed surfaces. Its coefficients are
 * those of the profiles at its start, and its drive is that of its end.
 */
export function transportStep(
  state: TransportState,
  drive: TransportDrive,
  dt: number,
): { profiles: Profiles; balance: Balance } {
  const { geometry, profiles: before } = state;
  const { imposed, edge, physics } = drive;
  const { volume } = geometry;
  const last = volume.length - 1;
  const { law, enclosed, ohmic, sources, exchange, regime, diffusivities } = termsOf(
    state,
    drive,
    dt,
  );
  const { pedestal } = regime;
  const heldDensity = heldDensities(before.ne, edge?.ne ?? before.ne[last], pedestal, dt);
  const diffused = diffuseParticles(
    geometry,
    diffusivities,
    { density: before.ne, source: sources.particles, ...heldDensity },
    dt,
  );
  const { ne, zeff, ions } = withImposed(
    geometry,
    { te: before.te, ti: before.ti, ne: diffused.ne, zeff: before.zeff, enclosed },
    imposed,
    physics.composition,
  );
  const held = (name: 'te' | 'ti'): HeldTemperature | undefined =>
    pedestal && { node: pedestal.node, value: pedestal[name], isCeiling: pedestal.isCeiling };
  const electronHeating = copyOf(ohmic.power);
  addScaled(electronHeating, 1, sources.electronHeating);
  const { te, ti, loss } = conductHeat(
    geometry,
    {
      temperature: before.te,
      edge: edge?.te ?? before.te[last],
      densityBefore: before.ne,
      density: ne,
      diffusivity: diffusivities.electronHeat,
      stiffness: diffusivities.electronStiffness,
      heating: electronHeating,
      cooling: sources.electronCooling,
      held: held('te'),
      imposed: imposed.te,
    },
    {
      temperature: before.ti,
      edge: edge?.ti ?? before.ti[last],
      densityBefore: before.ions.fluid,
      density: ions.fluid,
      diffusivity: diffusivities.ionHeat,
      stiffness: diffusivities.ionStiffness,
      heating: sources.ionHeating,
      cooling: sources.ionCooling,
      held: held('ti'),
      imposed: imposed.ti,
    },
    exchange,
    dt,
  );
  const scaling = (dot(volume, ne) - dot(volume, diffused.ne)) / dt;
  return {
    profiles: { te, ti, ne, zeff, ions, enclosed },
    balance: {
      law,
      enclosed,
      ohmic,
      sources,
      exchange,
      regime,
      diffusivities,
      time: drive.time,
      conducted: loss,
      particleSource: total(sources.particles) + diffused.fuelling + scaling,
      particleLoss: diffused.loss,
    },
  };
}
