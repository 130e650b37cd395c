/**
 * The value of a flux function at each node of a plasma. A pedestal's current, or a step at the
 * boundary, is thinner than a cell. Point samples of it would make the force on the plasma ripple as
 * the boundary crosses the nodes, whereas averages of the smooth rest would cost the solver its
 * accuracy. So the function is split into those two parts, and only the thin one is averaged.
 */
import { type FluxFunction, INTERVALS, valueAtFlux } from './currentProfile.ts';
import type { PlasmaRegion } from './plasmaRegion.ts';

/** The thin part lies in the outer quarter of ψₙ. Depths are in intervals of the table, from the boundary. */
const DEPTH = INTERVALS / 4;
/** There the smooth part is the parabola through 0 on the boundary, and through the values at that depth and this one. */
const ANCHOR = (5 * DEPTH) / 4;

const smooth = new Float64Array(INTERVALS + 1);
/** The thin part by depth, and its first and second integrals from the boundary. */
const thin = new Float64Array(DEPTH + 2);
const once = new Float64Array(DEPTH + 1);
const twice = new Float64Array(DEPTH + 1);

function split(values: FluxFunction): void {
  const slope = values[INTERVALS - DEPTH] / DEPTH;
  const bend = (values[INTERVALS - ANCHOR] / ANCHOR - slope) / (ANCHOR - DEPTH);
  smooth.set(values);
  for (let depth = 0; depth < DEPTH; depth++) {
    const k = INTERVALS - depth;
    smooth[k] = depth * (slope + bend * (depth - DEPTH));
    thin[depth] = values[k] - smooth[k];
  }
  for (let depth = 0; depth < DEPTH; depth++) {
    once[depth + 1] = once[depth] + 0.5 * (thin[depth] + thin[depth + 1]);
    twice[depth + 1] = twice[depth] + once[depth] + (1 / 6) * (2 * thin[depth] + thin[depth + 1]);
  }
}

/** The second integral of the thin part, which is a cubic in each interval. */
function twiceAt(depth: number): number {
  if (depth <= 0) return 0;
  const k = depth < DEPTH ? depth | 0 : DEPTH;
  const t = depth - k;
  return twice[k] + t * (once[k] + t * (0.5 * thin[k] + (1 / 6) * t * (thin[k + 1] - thin[k])));
}

/**
 * The average has a weight that falls linearly to zero a cell away, and so is a second difference of
 * the second integral. It shares a layer between the nodes on both sides, and keeps its sum and its centre.
 */
export function nodeValues(
  values: FluxFunction,
  { count, psiN, spread }: PlasmaRegion,
): Float64Array {
  split(values);
  const result = new Float64Array(count);
  for (let k = 0; k < count; k++) {
    result[k] = valueAtFlux(smooth, psiN[k]);
    const depth = (1 - psiN[k]) * INTERVALS;
    const reach = spread[k] * INTERVALS;
    if (depth - reach >= DEPTH) continue;
    const difference = twiceAt(depth - reach) - 2 * twiceAt(depth) + twiceAt(depth + reach);
    result[k] += difference / (reach * reach);
  }
  return result;
}
