/**
 * Relations between tables of flux functions. `psiN` ascends to 1, and `span` is
 * ψ_boundary − ψ_axis [Wb/rad], with its sign.
 */

/** The function whose derivative in ψ is `slope`, and which is 0 on the boundary. */
export function integralFromBoundary(
  psiN: Float64Array,
  slope: Float64Array,
  span: number,
): Float64Array {
  const integral = new Float64Array(psiN.length);
  for (let k = psiN.length - 2; k >= 0; k--) {
    const width = span * (psiN[k + 1] - psiN[k]);
    integral[k] = integral[k + 1] - (width * (slope[k] + slope[k + 1])) / 2;
  }
  return integral;
}

/** F [T m] from F² = F_vacuum² + 2 ∫ FF′ dψ, with the sign of the vacuum field. */
export function fFromFfprime(
  psiN: Float64Array,
  ffprime: Float64Array,
  span: number,
  vacuumF: number,
): Float64Array {
  return integralFromBoundary(psiN, ffprime, span).map(
    (integral) => Math.sign(vacuumF) * Math.sqrt(vacuumF ** 2 + 2 * integral),
  );
}

/** The derivative in ψ, to second order, of three or more values at even steps of ψₙ. */
export function derivativeInFlux(values: Float64Array, span: number): Float64Array {
  const last = values.length - 1;
  return values.map((_, k) => {
    const middle = Math.min(Math.max(k, 1), last - 1);
    const slope = (values[middle + 1] - values[middle - 1]) / 2;
    const curvature = values[middle + 1] - 2 * values[middle] + values[middle - 1];
    return ((slope + (k - middle) * curvature) * last) / span;
  });
}
