import { ELEMENTARY_CHARGE } from '../constants.ts';
import { dot, total } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';
import type { Ions } from './ions.ts';
import type { TransportGeometry } from './transportGeometry.ts';

/** Each node has Tₑ and Tᵢ [eV], nₑ [m⁻³], the effective charge, and the ions that follow from them. */
export interface Kinetics {
  te: Float64Array;
  ti: Float64Array;
  ne: Float64Array;
  zeff: Float64Array;
  ions: Ions;
}

export interface Profiles extends Kinetics {
  /** The toroidal current [A] inside each cell face, from 0 on the axis to Ip. */
  enclosed: Float64Array;
}

/**
 * The floors of the temperature [eV] and the density [m⁻³], because the collision formulas fail at
 * zero.
 */
export const MIN_TEMPERATURE = 0.5;
export const MIN_DENSITY = 1e16;

/** The thermal pressure of electrons and ions [Pa]. */
export function thermalPressure({ te, ti, ne, ions }: Kinetics): Float64Array {
  const pressure = zeros(te.length);
  for (let k = 0; k < te.length; k++)
    pressure[k] = ELEMENTARY_CHARGE * (ne[k] * te[k] + ions.fluid[k] * ti[k]);
  return pressure;
}

/** The thermal energy, (3/2) ∫ p dV [J]. */
export const thermalEnergy = ({ volume }: TransportGeometry, kinetics: Kinetics): number =>
  1.5 * dot(volume, thermalPressure(kinetics));

export const volumeAverage = ({ volume }: TransportGeometry, values: Float64Array): number =>
  dot(volume, values) / total(volume);

/** The mean of nodal values across the plasma's width. */
export function widthAverage(
  { faces: { radius } }: TransportGeometry,
  values: Float64Array,
): number {
  let sum = 0;
  for (let k = 0; k < values.length; k++) sum += values[k] * (radius[k + 1] - radius[k]);
  return sum / radius[values.length];
}
