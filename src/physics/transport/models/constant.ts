import { noDiffusivities, type TransportModel } from './transportModel.ts';

/** χₑ, χᵢ and D [m²/s], and the outward pinch [m/s]. */
export type Constants = Record<'electronHeat' | 'ionHeat' | 'particles' | 'pinch', number>;

/** The same diffusivities on every surface. */
export const constantTransport =
  ({ electronHeat, ionHeat, particles, pinch }: Constants): TransportModel =>
  (geometry) => {
    const result = noDiffusivities(geometry);
    result.electronHeat.fill(electronHeat);
    result.ionHeat.fill(ionHeat);
    result.particles.fill(particles);
    result.pinch.fill(pinch);
    return result;
  };
