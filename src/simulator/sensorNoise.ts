import type { SimulationInput } from '../model/simulation/schema.ts';
import type { Snapshot } from '../physics/run/outputs.ts';

/** Scatters the bits of a 32-bit integer, by the last stage of MurmurHash3. */
function scatter(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A number between 0 and 1 that depends only on its keys. */
const uniform = (keys: number[]): number =>
  (keys.reduce((bits, key) => scatter(bits + key + 0x9e3779b9), 0) + 0.5) / 2 ** 32;

/** A standard normal number that depends only on its keys, by the Box–Muller transform. */
const normal = (...keys: number[]): number =>
  Math.sqrt(-2 * Math.log(uniform([...keys, 0]))) * Math.cos(2 * Math.PI * uniform([...keys, 1]));

/**
 * Adds white Gaussian noise to the loops and probes. It depends only on the seed, the step and the
 * sensor, so a run that starts from a step of another reads the same.
 */
export function withSensorNoise(
  snapshot: Snapshot,
  { loop_noise, probe_noise, noise_seed = 0 }: SimulationInput,
  step: number,
): Snapshot {
  const noisy = (readings: Float64Array, family: number, deviation?: number): Float64Array =>
    deviation
      ? readings.map((reading, k) => reading + deviation * normal(noise_seed, step, family, k))
      : readings;
  return {
    ...snapshot,
    loops: noisy(snapshot.loops, 0, loop_noise),
    probes: noisy(snapshot.probes, 1, probe_noise),
  };
}
