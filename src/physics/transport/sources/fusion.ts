import { ELEMENTARY_CHARGE } from '../../constants.ts';
import { zeros } from '../../numerics/zeros.ts';
import { ionDrag } from '../collisions.ts';
import type { SampledProfiles } from '../faceProfiles.ts';
import { cellTotals, onFaces } from '../radialGrid.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import type { SourceTerms, TransportSource } from './transportSource.ts';

/** The energy with which a D-T reaction heats the plasma [eV]. */
const ALPHA_ENERGY = 3.5e6;
/** The whole power of the reactions, with their neutrons, over that of the alphas. */
export const FUSION_OVER_ALPHA = 17.6e6 / ALPHA_ENERGY;
/** The mass of an alpha in atomic units, and the energy with which it starts to slow down [eV]. */
export const ALPHA_MASS = 4.0026;
const BIRTH_ENERGY = 3.52e6;

/**
 * The D-T reactivity ⟨σv⟩ [m³/s] at an ion temperature [eV], from Bosch and Hale, Nucl. Fusion 32,
 * 611 (1992). Their fit ends at 100 keV, and keeps that value beyond.
 */
export function reactivity(ti: number): number {
  const t = Math.min(ti / 1e3, 100);
  const numerator = t * (1.51361e-2 + t * (4.60643e-3 - t * 1.0675e-4));
  const denominator = 1 + t * (7.51886e-2 + t * (1.35e-2 + t * 1.366e-5));
  const theta = t / (1 - numerator / denominator);
  const xi = Math.cbrt((34.3827 * 34.3827) / (4 * theta));
  return 1.17302e-15 * theta * Math.sqrt(xi / (1124656 * t * t * t)) * Math.exp(-3 * xi);
}

/**
 * The share of an alpha's energy that the ions take as it slows down (Mikkelsen and Singer, Nucl.
 * Technol./Fusion 4, 237, 1983). At the critical energy [eV], ions and electrons drag equally.
 */
export function ionShare(criticalEnergy: number): number {
  const square = BIRTH_ENERGY / criticalEnergy;
  const x = Math.sqrt(square);
  const logarithm = Math.log((1 - x + square) / ((1 + x) * (1 + x))) / 3;
  const angle = Math.atan((2 * x - 1) / Math.sqrt(3)) + Math.PI / 6;
  return (logarithm + (2 * angle) / Math.sqrt(3)) / square;
}

/** Alphas heat at once and in place. `criticalRatio` gives their critical energy over Tₑ on a node. */
export function alphaTerms(
  geometry: TransportGeometry,
  { te, ions, faces }: SampledProfiles,
  criticalRatio: (node: number) => number,
): Partial<SourceTerms> {
  const { D, T } = ions.composition.fuel;
  const density = onFaces(geometry, ions.main);
  for (let k = 0; k < density.length; k++)
    density[k] *= density[k] * D * T * reactivity(faces.ti[k]) * ALPHA_ENERGY * ELEMENTARY_CHARGE;
  const electronHeating = cellTotals(geometry.volume, density);
  const ionHeating = zeros(te.length);
  for (let k = 0; k < te.length; k++) {
    ionHeating[k] = electronHeating[k] * ionShare(criticalRatio(k) * te[k]);
    electronHeating[k] -= ionHeating[k];
  }
  return { electronHeating, ionHeating };
}

/** The critical energy is Stix's, E_c = 14.8 A Tₑ (Σ n Z²/(A nₑ))^(2/3). */
export const alphaHeating: TransportSource<'alpha'> = {
  name: 'alpha',
  kind: 'gain',
  title: 'Alpha heating power',
  description: 'Power of the alphas of D-T fusion',
  terms(geometry, profiles) {
    const { D, T } = profiles.ions.composition.fuel;
    if (D * T === 0) return {};
    const drag = ionDrag(profiles);
    return alphaTerms(geometry, profiles, (k) => 14.8 * ALPHA_MASS * Math.cbrt(drag[k] * drag[k]));
  },
};
