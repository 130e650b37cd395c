import type { Geometry } from '../geometry.ts';
import type { Kinetics } from '../profiles.ts';

/** Each array has a value for each inner face of the radial grid [m²/s]. */
export interface Diffusivities {
  electronHeat: Float64Array;
  ionHeat: Float64Array;
  particles: Float64Array;
}

/** A transport model says how fast turbulence carries heat and particles across the flux surfaces. */
export type TransportModel = (geometry: Geometry, kinetics: Kinetics) => Diffusivities;
