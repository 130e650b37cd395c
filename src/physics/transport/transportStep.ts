import { ELEMENTARY_CHARGE } from '../constants.ts';
import { dot, scaled, total } from '../numerics/vectors.ts';
import { bremsstrahlung, exchangeRate } from './collisions.ts';
import { diffuseCurrent, type Dissipation, dissipation } from './currentDiffusion.ts';
import { conductHeat, heatConductance } from './energy.ts';
import type { Geometry } from './geometry.ts';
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
import { heaterPower, IONISATION_COST, neutralReactions } from './sources.ts';
import { bohmGyroBohm, type Diffusivities } from './turbulence.ts';

/** Profiles that take the place of their equations, in the units of `Kinetics`. */
export interface Imposed extends Partial<Kinetics> {
  /** The impurity density [m⁻³], in place of `zeff`. */
  nz?: Float64Array;
  /** The density is scaled to this volume average [m⁻³]. */
  meanDensity?: number;
}

export interface TransportDrive {
  imposed: Imposed;
  electronHeaters: number[][];
  ionHeaters: number[][];
  /** Of atoms at the boundary [m⁻³]. */
  neutralDensity: number;
}

/** The terms of the equations, as a step used them. Powers are in W, and particles per second. */
export interface Balance {
  law: OhmsLaw;
  ohmic: Dissipation;
  diffusivities: Diffusivities;
  electronHeating: Float64Array;
  ionHeating: Float64Array;
  radiated: number;
  toNeutrals: number;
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

/** What depends on the kinetic profiles alone. The coolings are per cell and per eV. */
function termsOf(geometry: Geometry, kinetics: Kinetics, drive: TransportDrive) {
  const { te, ne, zeff } = kinetics;
  const { ionisations, chargeExchanges } = neutralReactions(
    geometry,
    kinetics,
    drive.neutralDensity,
  );
  return {
    law: withSawteeth(geometry, neoclassicalOhmsLaw(geometry, kinetics)),
    diffusivities: bohmGyroBohm(geometry, kinetics),
    electronHeating: heaterPower(geometry, drive.electronHeaters),
    ionHeating: heaterPower(geometry, drive.ionHeaters),
    ionisations,
    radiationCooling: geometry.volume.map(
      (volume, k) => (volume * bremsstrahlung(ne[k], te[k], zeff[k])) / te[k],
    ),
    ionisationCooling: ionisations.map(
      (rate, k) => (ELEMENTARY_CHARGE * IONISATION_COST * rate) / te[k],
    ),
    // A hot ion leaves as an atom. Only a share does, since most of those are ionised again.
    exchangeCooling: chargeExchanges.map(
      (rate, k) => 1.5 * ELEMENTARY_CHARGE * Math.min(rate, ionisations[k]),
    ),
  };
}

function losses(terms: ReturnType<typeof termsOf>, { te, ti }: Pick<Kinetics, 'te' | 'ti'>) {
  return {
    radiated: dot(terms.radiationCooling, te),
    toNeutrals: dot(terms.ionisationCooling, te) + dot(terms.exchangeCooling, ti),
  };
}

/** The balance of profiles as they stand, with no step taken. */
export function balanceOf(geometry: Geometry, profiles: Profiles, drive: TransportDrive): Balance {
  const terms = termsOf(geometry, profiles, drive);
  const { te, ti, ne } = profiles;
  const { electronHeat, ionHeat, particles } = terms.diffusivities;
  const face = te.length - 2;
  const flow = (density: Float64Array, chi: Float64Array, temperature: Float64Array): number =>
    heatConductance(geometry, density, chi)[face] * (temperature[face] - temperature[face + 1]);
  return {
    ...terms,
    ...losses(terms, profiles),
    ohmic: dissipation(geometry, terms.law, profiles.enclosed),
    conducted: flow(ne, electronHeat, te) + flow(ionDensity(profiles), ionHeat, ti),
    particleSource: total(terms.ionisations),
    particleLoss: diffuseParticles(geometry, ne, particles, terms.ionisations, 1e-12).loss,
  };
}

/** One step of current, particles and heat on fixed surfaces, with coefficients from its start. */
export function transportStep(
  geometry: Geometry,
  before: Profiles,
  drive: TransportDrive,
  ip: number,
  dt: number,
): { profiles: Profiles; balance: Balance } {
  const { imposed } = drive;
  const { volume } = geometry;
  const terms = termsOf(geometry, before, drive);
  const { diffusivities } = terms;
  const enclosed = diffuseCurrent(geometry, terms.law, before.enclosed, ip, dt);
  const ohmic = dissipation(geometry, terms.law, enclosed);
  const diffused = diffuseParticles(
    geometry,
    before.ne,
    diffusivities.particles,
    terms.ionisations,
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
      heating: terms.electronHeating.map((power, k) => power + ohmic.power[k]),
      cooling: terms.radiationCooling.map((value, k) => value + terms.ionisationCooling[k]),
      imposed: imposed.te,
    },
    {
      temperature: before.ti,
      densityBefore: ionDensity(before),
      density: ionDensity({ ne, zeff }),
      diffusivity: diffusivities.ionHeat,
      heating: terms.ionHeating,
      cooling: terms.exchangeCooling,
      imposed: imposed.ti,
    },
    volume.map((cell, k) => cell * exchangeRate(ne[k], before.te[k])),
    dt,
  );
  const fuelling = (dot(volume, ne) - dot(volume, diffused.ne)) / dt;
  return {
    profiles: { te: heat.te, ti: heat.ti, ne, zeff, enclosed },
    balance: {
      ...terms,
      ...losses(terms, heat),
      ohmic,
      conducted: heat.loss,
      particleSource: total(terms.ionisations) + fuelling,
      particleLoss: diffused.loss,
    },
  };
}
