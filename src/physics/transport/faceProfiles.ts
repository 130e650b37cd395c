import { zeros } from '../numerics/zeros.ts';
import type { Profiles } from './profiles.ts';
import { onFaces, slopeOnFaces } from './radialGrid.ts';
import type { TransportGeometry } from './transportGeometry.ts';

/** The profiles on the cell faces, where the flows are. A slope is d/dρ. */
export interface FaceProfiles {
  te: Float64Array;
  ti: Float64Array;
  ne: Float64Array;
  /** The density of the ion fluid. */
  ni: Float64Array;
  zeff: Float64Array;
  teSlope: Float64Array;
  tiSlope: Float64Array;
  neSlope: Float64Array;
  niSlope: Float64Array;
  /** The slope of the whole poloidal flux [Wb], which is taken to rise outwards. */
  fluxSlope: Float64Array;
  q: Float64Array;
}

/** The plasma as transport models and sources see it. */
export interface SampledProfiles extends Profiles {
  faces: FaceProfiles;
}

/**
 * A surface counts as enclosing at least this share of what an even current would put there, so
 * that q and the bootstrap current stay finite in a hole in the current.
 */
const MIN_ENCLOSED = 0.02;

export function withFaces(geometry: TransportGeometry, profiles: Profiles): SampledProfiles {
  const { rho, cellFaces, inductance, faces } = geometry;
  const { te, ti, ne, zeff, ions, enclosed } = profiles;
  const size = rho.length;
  const q = zeros(size + 1);
  const fluxSlope = zeros(size + 1);
  for (let k = 1; k <= size; k++) {
    const least = MIN_ENCLOSED * enclosed[size] * cellFaces[k] * cellFaces[k];
    const current = Math.max(Math.abs(enclosed[k]), least);
    const inner = Math.min(k, size - 1);
    q[k] = faces.qTimesCurrent[k] / current;
    fluxSlope[k] = (inductance[inner - 1] * current) / (rho[inner] - rho[inner - 1]);
  }
  q[0] = q[1];
  return {
    te,
    ti,
    ne,
    zeff,
    ions,
    enclosed,
    faces: {
      te: onFaces(geometry, te),
      ti: onFaces(geometry, ti),
      ne: onFaces(geometry, ne),
      ni: onFaces(geometry, ions.fluid),
      zeff: onFaces(geometry, zeff),
      teSlope: slopeOnFaces(geometry, te),
      tiSlope: slopeOnFaces(geometry, ti),
      neSlope: slopeOnFaces(geometry, ne),
      niSlope: slopeOnFaces(geometry, ions.fluid),
      fluxSlope,
      q,
    },
  };
}
