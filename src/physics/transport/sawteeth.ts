/** Sawteeth, averaged over their period. They act where q < 1. */
import { MU0 } from '../constants.ts';
import { clamp } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';
import type { Reconnection } from './currentDiffusion.ts';
import type { Diffusivities } from './models/transportModel.ts';
import type { TransportGeometry } from './transportGeometry.ts';

/** Sawteeth do not describe a plasma whose edge is near q = 1, so they end at this ρ. */
const MAX_RADIUS = 0.7;
/**
 * The period is this share of the resistive time μ₀a²/η on the axis. That is some tens of
 * milliseconds in DIII-D and some seconds in ITER.
 */
const PERIOD = 5e-4;
/** The flattening is complete where q is this far below 1. */
const ONSET = 0.05;
/** The flattening adds this many times the mean ion heat diffusivity of the core. */
const MIXING = 2;

/** Reconnection takes away the current that would bring q below 1, and leaves it just outside. */
export function reconnectionOf(
  { cellFaces, faces, minorRadius }: TransportGeometry,
  axisResistivity: number,
): Reconnection {
  const limit = zeros(cellFaces.length).fill(Infinity);
  for (let k = 1; cellFaces[k] < MAX_RADIUS; k++) limit[k] = faces.qTimesCurrent[k];
  return { limit, time: (PERIOD * MU0 * minorRadius ** 2) / axisResistivity };
}

/** Adds the mixing of heat and particles inside the outermost surface that has q < 1. */
export function addSawtoothMixing(
  { cellFaces }: TransportGeometry,
  q: Float64Array,
  { electronHeat, ionHeat, particles }: Diffusivities,
): void {
  let core = 0;
  let sum = 0;
  while (cellFaces[core + 1] < MAX_RADIUS) sum += ionHeat[++core];
  let strength = 0;
  for (let k = core; k > 0; k--) {
    strength = Math.max(strength, clamp((1 - q[k]) / ONSET, 0, 1));
    const mixing = (strength * MIXING * sum) / core;
    electronHeat[k] += mixing;
    ionHeat[k] += mixing;
    particles[k] += mixing;
  }
}
