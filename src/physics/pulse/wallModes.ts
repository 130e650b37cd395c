/** The patterns of eddy current that last longest. */
import type { MachineModel } from '../machine/machineModel.ts';
import { addScaled, dot, scaled, tabulate, total } from '../numerics/vectors.ts';

export interface WallMode {
  /** The currents of all loops [A], which are 0 in the coils. Their magnitudes add up to 1. */
  currents: Float64Array;
  /** The time in which the mode decays by a factor of e [s]. */
  decayTime: number;
  /** The amplitude [A] that a sudden ampere in each loop takes from the mode. */
  induced: Float64Array;
}

/** Modes of nearly one decay time stay mixed after so many iterations, which does no harm. */
const ITERATIONS = 30;

/**
 * Solves M v = τ R v for the passive conductors by power iteration, with the slowest mode first.
 *
 * @param shortest Modes that decay in less than this time [s] are left out.
 */
export function wallModes(
  { machine, circuits }: MachineModel,
  shortest: number,
  most: number,
): WallMode[] {
  const { count, resistance } = circuits;
  const coils = machine.circuits.length;
  const heat = (a: Float64Array, b: Float64Array): number =>
    total(a.map((current, k) => current * resistance[k] * b[k]));
  const modes: WallMode[] = [];
  while (modes.length < Math.min(most, count - coils)) {
    // The start has no symmetry, so that it has a part of every mode.
    let currents = tabulate(count, (k) => (k < coils ? 0 : Math.sin((modes.length + 1) * k * k)));
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      const next = circuits
        .linkedFlux(currents)
        .map((flux, k) => (k < coils ? 0 : flux / resistance[k]));
      for (const { currents: slower } of modes)
        addScaled(next, -heat(next, slower) / heat(slower, slower), slower);
      currents = scaled(next, 1 / total(next.map(Math.abs)));
    }
    const flux = circuits.linkedFlux(currents);
    const inductance = dot(flux, currents);
    const decayTime = inductance / heat(currents, currents);
    if (!(decayTime > shortest)) break;
    modes.push({ currents, decayTime, induced: scaled(flux, 1 / inductance) });
  }
  return modes;
}
