/** Everything that acts on the profiles: the physics that a run has chosen, and its inputs at one moment. */
import { scaled } from '../numerics/vectors.ts';
import type { Confinement } from './confinement/regime.ts';
import type { Dissipation } from './currentDiffusion.ts';
import { type Composition, DEUTERIUM_WITH_CARBON, effectiveCharge, ionsOf } from './ions.ts';
import { bohmGyroBohm, ERBA } from './models/bohmGyroBohm.ts';
import { bounded, type TransportModel, withPeaking } from './models/transportModel.ts';
import { type Kinetics, type Profiles, volumeAverage } from './profiles.ts';
import { SOURCES } from './sources/registry.ts';
import type { SourceSettings, TransportSource } from './sources/transportSource.ts';
import type { TransportGeometry } from './transportGeometry.ts';

export interface TransportPhysics extends Pick<SourceSettings, 'wallReflection'> {
  composition: Composition;
  model: TransportModel;
  confinement: Confinement;
  sources: readonly TransportSource[];
  hasSawteeth: boolean;
  hasBootstrap: boolean;
  hasExchange: boolean;
  resistivityFactor: number;
  /** The power [W] with which a current heats the electrons of each cell. */
  ohmicHeating: (ohmic: Dissipation, enclosed: Float64Array) => Float64Array;
}

/** The floors stand for neoclassical transport where the gradients vanish [m²/s]. */
const HEAT_BOUNDS = { min: 0.1, max: 100 };
const PARTICLE_BOUNDS = { min: 0.04, max: 100 };
export const DEFAULT_DENSITY_PEAKING = 0.7;

/** A model of turbulence as runs use it: within bounds, and with a pinch that peaks the density. */
export const turbulence = (
  model: TransportModel,
  peaking = DEFAULT_DENSITY_PEAKING,
): TransportModel => withPeaking(bounded(model, HEAT_BOUNDS, PARTICLE_BOUNDS), peaking);

/** An L-mode plasma of deuterium with carbon. */
export const DEFAULT_PHYSICS: TransportPhysics = {
  composition: DEUTERIUM_WITH_CARBON,
  model: turbulence(bohmGyroBohm(ERBA)),
  confinement: () => ({}),
  sources: SOURCES,
  wallReflection: 1,
  hasSawteeth: true,
  hasBootstrap: true,
  hasExchange: true,
  resistivityFactor: 1,
  ohmicHeating: ({ power }) => power,
};

/** Profiles that take the place of their equations, in the units of `Kinetics`. */
export interface Imposed extends Partial<Omit<Kinetics, 'ions'>> {
  /** The impurity density [m⁻³], in place of `zeff`. */
  nz?: Float64Array;
  /** The density is scaled to this volume average [m⁻³]. */
  meanDensity?: number;
}

export interface TransportDrive extends SourceSettings {
  physics: TransportPhysics;
  /** The time since the start [s], and the plasma current [A]. */
  time: number;
  ip: number;
  imposed: Imposed;
  /** The current inside each cell face [A], in place of its equation. */
  imposedCurrent?: Float64Array;
  /** The values on the boundary. Without them it keeps those that it has. */
  edge?: Record<'te' | 'ti' | 'ne', number>;
}

/** Replaces what is imposed, and finds the ions of the result. */
export function withImposed(
  geometry: TransportGeometry,
  profiles: Omit<Profiles, 'ions'>,
  imposed: Imposed,
  composition: Composition,
): Profiles {
  const { te = profiles.te, ti = profiles.ti, meanDensity, nz } = imposed;
  const shape = imposed.ne ?? profiles.ne;
  const ne = meanDensity ? scaled(shape, meanDensity / volumeAverage(geometry, shape)) : shape;
  const zeff = nz ? effectiveCharge(composition, { te, ne, nz }) : (imposed.zeff ?? profiles.zeff);
  const ions = ionsOf(composition, { te, ne, zeff });
  return { te, ti, ne, zeff, ions, enclosed: profiles.enclosed };
}
