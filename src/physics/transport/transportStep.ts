import { dot, scaled, total } from '../numerics/vectors.ts';
import { exchangeRate } from './collisions.ts';
import { diffuseCurrent, type Dissipation, dissipation } from './currentDiffusion.ts';
import { conductHeat, heatConductance } from './energy.ts';
import type { Geometry } from './geometry.ts';
import type { Diffusivities, TransportModel } from './models/transportModel.ts';
import { neoclassicalOhmsLaw, type OhmsLaw } from './neoclassical.ts';
import { diffuseParticles } from './particles.ts';
import {
  effectiveCharge,
  ionDensity,
  type Kinetics,
  type Profiles,
  volumeAverage,
} from './profiles.ts';
import { withSawteeth } from './sawteeth.ts';
import { combineSources } from './sources/combined.ts';
import type { SourceName } from './sources/registry.ts';
import type { SourceSettings, SourceTerms } from './sources/transportSource.ts';

/** Profiles that take the place of their equations, in the units of `Kinetics`. */
export interface Imposed extends Partial<Kinetics> {
  /** The impurity density [m⁻³], in place of `zeff`. */
  nz?: Float64Array;
  /** The density is scaled to this volume average [m⁻³]. */
  meanDensity?: number;
}

export interface TransportDrive extends SourceSettings {
  imposed: Imposed;
}

/** The terms of the equations, as a step used them. Powers are in W, and particles per second. */
export interface Balance {
  law: OhmsLaw;
  ohmic: Dissipation;
  diffusivities: Diffusivities;
  /** The sum of all sources. */
  sources: SourceTerms;
  sourcePowers: Record<SourceName, number>;
  conducted: number;
  particleSource: number;
  particleLoss: number;
}

export function withImposed<T extends Kinetics>(
  geometry: Geometry,
  kinetics: T,
  imposed: Imposed,
): T {
  const { te = kinetics.te, ti = kinetics.ti, zeff = kinetics.zeff, meanDensity, nz } = imposed;
  const shape = imposed.ne ?? kinetics.ne;
  const ne = meanDensity ? scaled(shape, meanDensity / volumeAverage(geometry, shape)) : shape;
  return {
    ...kinetics,
    te,
    ti,
    ne,
    zeff: nz?.map((density, k) => effectiveCharge(density / ne[k])) ?? zeff,
  };
}

/** The flux surfaces, and the profiles on them. */
interface TransportState {
  geometry: Geometry;
  profiles: Profiles;
}

/** The coefficients of the equations, which depend on the kinetic profiles alone. */
function coefficientsOf(
  { geometry, profiles }: TransportState,
  model: TransportModel,
  drive: TransportDrive,
) {
  return {
    law: withSawteeth(geometry, neoclassicalOhmsLaw(geometry, profiles)),
    diffusivities: model(geometry, profiles),
    sources: combineSources(geometry, profiles, drive),
  };
}

/** The balance of the profiles as they stand, with no step taken. */
export function balanceOf(
  state: TransportState,
  model: TransportModel,
  drive: TransportDrive,
): Balance {
  const { geometry, profiles } = state;
  const { law, diffusivities, sources } = coefficientsOf(state, model, drive);
  const { te, ti, ne } = profiles;
  const { electronHeat, ionHeat, particles } = diffusivities;
  const face = te.length - 2;
  const flow = (density: Float64Array, chi: Float64Array, temperature: Float64Array): number =>
    heatConductance(geometry, density, chi)[face] * (temperature[face] - temperature[face + 1]);
  return {
    law,
    diffusivities,
    sources,
    sourcePowers: sources.powersAt(profiles),
    ohmic: dissipation(geometry, law, profiles.enclosed),
    conducted: flow(ne, electronHeat, te) + flow(ionDensity(profiles), ionHeat, ti),
    particleSource: total(sources.particles),
    particleLoss: diffuseParticles(geometry, ne, particles, sources.particles, 1e-12).loss,
  };
}

/** One step of current, particles and heat on fixed surfaces, with coefficients from its start. */
export function transportStep(
  state: TransportState,
  model: TransportModel,
  drive: TransportDrive,
  ip: number,
  dt: number,
): { profiles: Profiles; balance: Balance } {
  const { geometry, profiles: before } = state;
  const { imposed } = drive;
  const { volume } = geometry;
  const { law, diffusivities, sources } = coefficientsOf(state, model, drive);
  const enclosed = diffuseCurrent(geometry, law, before.enclosed, ip, dt);
  const ohmic = dissipation(geometry, law, enclosed);
  const diffused = diffuseParticles(
    geometry,
    before.ne,
    diffusivities.particles,
    sources.particles,
    dt,
  );
  const { ne, zeff } = withImposed(geometry, { ...before, ne: diffused.ne }, imposed);
  const heat = conductHeat(
    geometry,
    {
      temperature: before.te,
      densityBefore: before.ne,
      density: ne,
      diffusivity: diffusivities.electronHeat,
      heating: sources.electronHeating.map((power, k) => power + ohmic.power[k]),
      cooling: sources.electronCooling,
      imposed: imposed.te,
    },
    {
      temperature: before.ti,
      densityBefore: ionDensity(before),
      density: ionDensity({ ne, zeff }),
      diffusivity: diffusivities.ionHeat,
      heating: sources.ionHeating,
      cooling: sources.ionCooling,
      imposed: imposed.ti,
    },
    volume.map((cell, k) => cell * exchangeRate(ne[k], before.te[k])),
    dt,
  );
  const fuelling = (dot(volume, ne) - dot(volume, diffused.ne)) / dt;
  return {
    profiles: { te: heat.te, ti: heat.ti, ne, zeff, enclosed },
    balance: {
      law,
      diffusivities,
      sources,
      sourcePowers: sources.powersAt(heat),
      ohmic,
      conducted: heat.loss,
      particleSource: total(sources.particles) + fuelling,
      particleLoss: diffused.loss,
    },
  };
}
