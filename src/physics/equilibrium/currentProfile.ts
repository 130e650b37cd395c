import { MU0 } from '../constants.ts';
import { interpolateLinear } from '../numerics/interpolation.ts';
import { tabulate, total } from '../numerics/vectors.ts';

/** A function of ψₙ, as its values at even steps from 0 to 1. */
export type FluxFunction = Float64Array;

/**
 * The free functions of J = R p′ + FF′/(μ₀R), each up to a factor. Both factors are the same and
 * give the plasma current, unless `axisPressure` [Pa] sets that of p′.
 */
export interface CurrentProfile {
  pprime: FluxFunction;
  ffprime: FluxFunction;
  axisPressure?: number;
}

export const INTERVALS = 512;

export const fluxFunctionOf = (valueAt: (psiN: number) => number): FluxFunction =>
  tabulate(INTERVALS + 1, (k) => valueAt(k / INTERVALS));

export function valueAtFlux(values: FluxFunction, psiN: number): number {
  // This runs for each node in each iteration, and comparisons are faster than Math.min and Math.max.
  if (psiN <= 0) return values[0];
  if (psiN >= 1) return values[INTERVALS];
  const position = psiN * INTERVALS;
  const k = position | 0;
  return values[k] + (position - k) * (values[k + 1] - values[k]);
}

/** The mean of a flux function over ψₙ, by the trapezoidal rule. */
export const meanOf = (values: FluxFunction): number =>
  (total(values) - (values[0] + values[INTERVALS]) / 2) / INTERVALS;

/** The integral of a flux function over ψₙ, from each ψₙ to the boundary. */
export function integralToEdge(values: FluxFunction): FluxFunction {
  const integral = new Float64Array(INTERVALS + 1);
  for (let k = INTERVALS - 1; k >= 0; k--) {
    integral[k] = integral[k + 1] + (values[k] + values[k + 1]) / (2 * INTERVALS);
  }
  return integral;
}

/**
 * The current profile for tables of p′ [Pa/(Wb/rad)] and FF′ [T²m²/(Wb/rad)], which are
 * interpolated linearly.
 */
export function tabulatedProfile(
  psiN: ArrayLike<number>,
  pprime: ArrayLike<number>,
  ffprime: ArrayLike<number>,
): CurrentProfile {
  return {
    pprime: fluxFunctionOf((x) => interpolateLinear(psiN, pprime, x)),
    ffprime: fluxFunctionOf((x) => interpolateLinear(psiN, ffprime, x)),
  };
}

export interface PowerLaw {
  weight: number;
  exponent: number;
}

/**
 * The current profile J ∝ w₁ (R/R₀)(1 − ψₙ)^α₁ + w₂ (R₀/R)(1 − ψₙ)^α₂. The first term comes from
 * p′, and the second from FF′.
 */
export function powerLawProfile(
  r0: number,
  pressure: PowerLaw,
  poloidal: PowerLaw,
): CurrentProfile {
  // A small exponent makes a step at the boundary. Its height is taken just inside, so that the
  // cells on the boundary treat it as one.
  const term = ({ weight, exponent }: PowerLaw, factor: number): FluxFunction =>
    fluxFunctionOf((psiN) => factor * weight * Math.max(1 - psiN, 0.5 / INTERVALS) ** exponent);
  return { pprime: term(pressure, 1 / r0), ffprime: term(poloidal, MU0 * r0) };
}

/** A power law with one exponent, in which the pressure drives this share of the current at `r0`. */
export const sharedPowerLaw = (
  r0: number,
  pressureShare: number,
  exponent: number,
): CurrentProfile =>
  powerLawProfile(r0, { weight: pressureShare, exponent }, { weight: 1 - pressureShare, exponent });
