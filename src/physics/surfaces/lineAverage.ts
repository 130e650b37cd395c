import type { RayTracer } from './rays.ts';

/**
 * The mean of a profile along the horizontal chord through the magnetic axis, ∫ n dR / ∫ dR. The
 * profile has its `values` on the surfaces `psiN`, which run from 0 to 1.
 */
export function lineAverage(tracer: RayTracer, psiN: Float64Array, values: Float64Array): number {
  let integral = 0;
  let length = 0;
  for (const angle of [0, Math.PI]) {
    tracer.aim(angle);
    for (let k = 1; k < psiN.length; k++) {
      const inner = tracer.distance;
      tracer.advanceTo(psiN[k]);
      integral += ((values[k - 1] + values[k]) / 2) * (tracer.distance - inner);
    }
    length += tracer.distance;
  }
  return integral / length;
}
