/** The coefficients and sources of the transport equations, for given profiles. */
import { addScaled, total } from '../numerics/vectors.ts';
import { copyOf, zeros } from '../numerics/zeros.ts';
import { heatExchange } from './collisions.ts';
import { addBarrier, scaleToEnergy } from './confinement/barrier.ts';
import type { Regime } from './confinement/regime.ts';
import { diffuseCurrent, type Dissipation, dissipation, type OhmsLaw } from './currentDiffusion.ts';
import type { TransportDrive } from './drive.ts';
import { type SampledProfiles, withFaces } from './faceProfiles.ts';
import type { Diffusivities } from './models/transportModel.ts';
import { neoclassical } from './neoclassical.ts';
import type { Profiles } from './profiles.ts';
import { addSawtoothMixing, reconnectionOf } from './sawteeth.ts';
import { type CombinedSources, combineSources, gainOf, lossOf } from './sources/combined.ts';
import type { TransportGeometry } from './transportGeometry.ts';

export interface Terms {
  law: OhmsLaw & { bootstrap: Float64Array };
  /** The current inside each cell face [A], to which `ohmic` belongs. */
  enclosed: Float64Array;
  ohmic: Dissipation;
  sources: CombinedSources;
  /** The power from electrons to ions in each cell, per eV of Tₑ − Tᵢ [W/eV]. */
  exchange: Float64Array;
  regime: Regime;
  diffusivities: Diffusivities;
}

/** The flux surfaces, the profiles on them, and the regime that they were last in. */
export interface TransportState {
  geometry: TransportGeometry;
  profiles: Profiles;
  balance?: Pick<Terms, 'regime'>;
}

function ohmsLaw(
  geometry: TransportGeometry,
  profiles: SampledProfiles,
  { physics }: TransportDrive,
  driven: Float64Array,
): Terms['law'] {
  const { conductivity, bootstrap } = neoclassical(geometry, profiles);
  const resistivity = zeros(conductivity.length);
  for (let k = 0; k < resistivity.length; k++)
    resistivity[k] = physics.resistivityFactor / conductivity[k];
  if (!physics.hasBootstrap) bootstrap.fill(0);
  const nonInductive = copyOf(bootstrap);
  addScaled(nonInductive, 1, driven);
  const reconnection = physics.hasSawteeth ? reconnectionOf(geometry, resistivity[0]) : undefined;
  return { resistivity, bootstrap, nonInductive, reconnection };
}

function diffusivitiesOf(
  geometry: TransportGeometry,
  profiles: SampledProfiles,
  { physics }: TransportDrive,
  { regime, sources, ohmic }: Pick<Terms, 'regime' | 'sources' | 'ohmic'>,
): Diffusivities {
  const { pedestal, steadyEnergy } = regime;
  const { te, ti, faces } = profiles;
  const diffusivities = physics.model(geometry, profiles, pedestal !== undefined);
  if (physics.hasSawteeth) addSawtoothMixing(geometry, faces.q, diffusivities);
  if (pedestal) addBarrier(pedestal, diffusivities);
  if (steadyEnergy !== undefined) {
    const { electronHeating, ionHeating, electronCooling, ionCooling } = sources;
    const netPower = copyOf(ohmic.power);
    for (let k = 0; k < netPower.length; k++) {
      const cooling = electronCooling[k] * te[k] + ionCooling[k] * ti[k];
      netPower[k] += electronHeating[k] + ionHeating[k] - cooling;
    }
    const top = pedestal?.node ?? te.length - 1;
    scaleToEnergy(geometry, profiles, { top, steadyEnergy, netPower }, diffusivities);
  }
  return diffusivities;
}

/**
 * The terms for the profiles as they stand. With a step `dt` [s], the current first diffuses for that
 * long, because the heating and so the regime depend on it.
 */
export function termsOf(state: TransportState, drive: TransportDrive, dt = 0): Terms {
  const { geometry } = state;
  const { physics, time, ip, imposed, imposedCurrent } = drive;
  const profiles = withFaces(geometry, state.profiles);
  const sources = combineSources(physics.sources, geometry, profiles, drive);
  const law = ohmsLaw(geometry, profiles, drive, sources.current);
  const enclosed =
    imposedCurrent ??
    (dt > 0 ? diffuseCurrent(geometry, law, profiles.enclosed, ip, dt) : profiles.enclosed);
  const ohmic = dissipation(geometry, law, enclosed);
  ohmic.power = physics.ohmicHeating(ohmic, enclosed);
  const regime = physics.confinement({
    geometry,
    profiles,
    time,
    heating: total(ohmic.power) + gainOf(sources),
    cooling: lossOf(sources, profiles),
    wasHMode: state.balance?.regime.pedestal !== undefined,
    isMeanDensityImposed: imposed.meanDensity !== undefined,
  });
  return {
    law,
    enclosed,
    ohmic,
    sources,
    exchange: physics.hasExchange
      ? heatExchange(geometry.volume, profiles)
      : zeros(geometry.volume.length),
    regime,
    diffusivities: diffusivitiesOf(geometry, profiles, drive, { regime, sources, ohmic }),
  };
}
