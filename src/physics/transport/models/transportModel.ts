import { clamp } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import type { SampledProfiles } from '../faceProfiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';

/** Each array has a value for each cell face of the radial grid. */
export interface Diffusivities {
  /** χₑ, χᵢ and D [m²/s]. */
  electronHeat: Float64Array;
  ionHeat: Float64Array;
  particles: Float64Array;
  /** The speed at which particles drift outwards [m/s]. */
  pinch: Float64Array;
  /** d ln χ / d ln |∇T| of each species, which lets a stiff model take long steps. */
  electronStiffness: Float64Array;
  ionStiffness: Float64Array;
}

/** A transport model says how fast turbulence carries heat and particles across the flux surfaces. */
export type TransportModel = (
  geometry: TransportGeometry,
  profiles: SampledProfiles,
  isHMode: boolean,
) => Diffusivities;

export const noDiffusivities = ({ cellFaces: { length } }: TransportGeometry): Diffusivities => ({
  electronHeat: zeros(length),
  ionHeat: zeros(length),
  particles: zeros(length),
  pinch: zeros(length),
  electronStiffness: zeros(length),
  ionStiffness: zeros(length),
});

/** The least and the greatest diffusivity [m²/s]. */
export interface Bounds {
  min: number;
  max: number;
}

function clip(values: Float64Array, { min, max }: Bounds, stiffness?: Float64Array): void {
  for (let k = 0; k < values.length; k++) {
    const clipped = clamp(values[k], min, max);
    if (stiffness && clipped !== values[k]) stiffness[k] = 0;
    values[k] = clipped;
  }
}

export const bounded =
  (model: TransportModel, heat: Bounds, particles: Bounds): TransportModel =>
  (geometry, profiles, isHMode) => {
    const result = model(geometry, profiles, isHMode);
    clip(result.electronHeat, heat, result.electronStiffness);
    clip(result.ionHeat, heat, result.ionStiffness);
    clip(result.particles, particles);
    return result;
  };

/** Gives a model the inward pinch that leaves n ∝ exp(−peaking ρ²) where there is no source. */
export const withPeaking =
  (model: TransportModel, peaking: number): TransportModel =>
  (geometry, profiles, isHMode) => {
    const { rho, conductance, faces } = geometry;
    const result = model(geometry, profiles, isHMode);
    for (let k = 1; k < rho.length; k++) {
      const fall = peaking * (rho[k] * rho[k] - rho[k - 1] * rho[k - 1]);
      result.pinch[k] = (-fall * result.particles[k] * conductance[k - 1]) / faces.area[k];
    }
    return result;
  };
