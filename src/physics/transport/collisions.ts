import { DEUTERON_MASS, ELECTRON_MASS, ELEMENTARY_CHARGE } from '../constants.ts';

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

/**
 * The power from electrons to ions per unit of Te − Ti [W/(m³ eV)]: 3 (mₑ/m_D) nₑ e/τₑ, with
 * Braginskii's τₑ. Deuterium and carbon have the same Z/A, so Zeff drops out.
 */
export function exchangeRate(ne: number, te: number): number {
  const collisionTime = (3.44e11 * te * Math.sqrt(te)) / (ne * coulombLogarithm(ne, te));
  return (3 * (ELECTRON_MASS / DEUTERON_MASS) * ne * ELEMENTARY_CHARGE) / collisionTime;
}
