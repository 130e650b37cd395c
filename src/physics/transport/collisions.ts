import { ATOMIC_MASS, ELECTRON_MASS, ELEMENTARY_CHARGE } from '../constants.ts';
import { zeros } from '../numerics/zeros.ts';
import { fuelMass, impurityMass } from './ions.ts';
import type { Kinetics } from './profiles.ts';

// Densities are in m⁻³ and temperatures in eV.

/**
 * The Coulomb logarithm of electrons. It is held above 5, because a cold, dense plasma leaves the
 * formula's range.
 */
export const coulombLogarithm = (ne: number, te: number): number =>
  Math.max(31.3 - Math.log(Math.sqrt(ne) / te), 5);

/** Spitzer's parallel resistivity [Ω m], as in Sauter et al., Phys. Plasmas 6, 2834 (1999). */
export function spitzerResistivity(ne: number, te: number, zeff: number): number {
  const chargeFactor = 0.58 + 0.74 / (0.76 + zeff);
  return (zeff * chargeFactor * coulombLogarithm(ne, te)) / (1.9012e4 * te * Math.sqrt(te));
}

/** Σ n Z²/(A nₑ) over all ions, on each node. It sets how fast they take energy from other particles. */
export function ionDrag({ ne, ions }: Pick<Kinetics, 'ne' | 'ions'>): Float64Array {
  const { composition, main, charge } = ions;
  const fuel = fuelMass(composition);
  const impurity = impurityMass(composition);
  const drag = zeros(ne.length);
  for (let k = 0; k < ne.length; k++)
    drag[k] = (main[k] / fuel + ((ne[k] - main[k]) * charge[k]) / impurity) / ne[k];
  return drag;
}

/**
 * The power from electrons to ions in each cell, per unit of Tₑ − Tᵢ [W/eV]. For a unit of volume it
 * is 3 (mₑ/m_u) (Σ n Z²/A) e/τₑ, with Braginskii's τₑ.
 */
export function heatExchange(
  volume: Float64Array,
  kinetics: Pick<Kinetics, 'te' | 'ne' | 'ions'>,
): Float64Array {
  const { te, ne } = kinetics;
  const rates = ionDrag(kinetics);
  for (let k = 0; k < ne.length; k++) {
    const collisionTime =
      (3.44e11 * te[k] * Math.sqrt(te[k])) / (ne[k] * coulombLogarithm(ne[k], te[k]));
    rates[k] *=
      (3 * (ELECTRON_MASS / ATOMIC_MASS) * ne[k] * ELEMENTARY_CHARGE * volume[k]) / collisionTime;
  }
  return rates;
}
