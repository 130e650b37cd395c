import { ELEMENTARY_CHARGE } from '../constants.ts';
import { dot, total } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';

/**
 * A deuterium plasma with one impurity. Each node has Tₑ and Tᵢ [eV], nₑ [m⁻³] and the effective
 * charge.
 */
export interface Kinetics {
  te: Float64Array;
  ti: Float64Array;
  ne: Float64Array;
  zeff: Float64Array;
}

export interface Profiles extends Kinetics {
  /** The toroidal current [A] inside each cell face, from 0 on the axis to Ip. */
  enclosed: Float64Array;
}

/** The impurity is carbon. */
export const IMPURITY_CHARGE = 6;
/**
 * The floors of the temperature [eV] and the density [m⁻³], because the collision formulas fail at
 * zero.
 */
export const MIN_TEMPERATURE = 0.5;
export const MIN_DENSITY = 1e16;

/** The number of ions of all kinds per electron, by quasi-neutrality. */
export const ionsPerElectron = (zeff: number): number =>
  (IMPURITY_CHARGE + 1 - Math.min(zeff, IMPURITY_CHARGE)) / IMPURITY_CHARGE;

/**
 * Zeff, from the ratio of the impurity density to the electron density. It is at most that of a
 * pure impurity plasma.
 */
export const effectiveCharge = (impurityShare: number): number =>
  Math.min(1 + IMPURITY_CHARGE * (IMPURITY_CHARGE - 1) * impurityShare, IMPURITY_CHARGE);

export const ionDensity = ({ ne, zeff }: Pick<Kinetics, 'ne' | 'zeff'>): Float64Array =>
  ne.map((density, k) => density * ionsPerElectron(zeff[k]));

/** The thermal pressure of electrons and ions [Pa]. */
export const thermalPressure = ({ te, ti, ne, zeff }: Kinetics): Float64Array =>
  ne.map((density, k) => ELEMENTARY_CHARGE * density * (te[k] + ionsPerElectron(zeff[k]) * ti[k]));

export const volumeAverage = ({ volume }: Geometry, values: Float64Array): number =>
  dot(volume, values) / total(volume);

/** The slope of nodal values against ψₙ, on the nodes. */
export function fluxSlope({ psiN }: Geometry, values: Float64Array): Float64Array {
  const last = psiN.length - 1;
  return values.map((_, k) => {
    const inner = Math.max(k - 1, 0);
    const outer = Math.min(k + 1, last);
    return (values[outer] - values[inner]) / (psiN[outer] - psiN[inner]);
  });
}
