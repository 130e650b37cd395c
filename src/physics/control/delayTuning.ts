/** How a position loop is slowed so that the supplies' delay τ does not make it oscillate. */
import { orFailure, PlasmaFailure } from '../errors.ts';

/** The loops are tuned as if the wall's rate were at most this over τ. */
const MAX_PACE = 0.1;
/** A loop would oscillate with more than these gains at these rates, which are in units of 1/τ. */
const MAX_GAINS = [
  { rate: 1.5, gain: 0.85 },
  { rate: 10, gain: 0.5 },
];

/** The rate [1/s] that takes the place of the wall's in the tuning, with a delay [s]. */
export const paceOf = (wallRate: number, delay: number): number =>
  Math.min(wallRate, MAX_PACE / delay);

/**
 * The time [s] over which a loop's effort must be smoothed. Coils inside the wall move the plasma at
 * once, so without it the loop's gain would stay above 1 at every rate.
 *
 * @param loopGainAt The gain of the open loop for a motion that grows at a rate [1/s].
 */
export function smoothingFor(delay: number, loopGainAt: (rate: number) => number): number {
  if (delay === 0) return 0;
  const times = MAX_GAINS.map((most) => {
    const rate = most.rate / delay;
    const gain = orFailure(() => loopGainAt(rate));
    // Coils that cannot move the plasma so quickly cannot make it oscillate either.
    return gain instanceof PlasmaFailure ? 0 : (gain / most.gain - 1) / rate;
  });
  return Math.max(0, ...times);
}
