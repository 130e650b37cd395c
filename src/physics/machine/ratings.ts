import { areaOf } from '../../geometry/polygon.ts';
import type { Circuit } from './machine.ts';

export interface Range {
  min: number;
  max: number;
}

/** A supply at its upper (1) or lower (−1) rating. */
export interface Saturation {
  circuit: number;
  quantity: 'current' | 'voltage';
  side: 1 | -1;
}

/** The current density [A/m²] of a rated winding pack. TCV's ratings give 25 to 44 MA/m². */
export const RATED_CURRENT_DENSITY = 35e6;

/** The currents [A] that a circuit's supply can give, or a share of them. */
export function currentRange({ maxCurrent = Infinity, polarity }: Circuit, share = 1): Range {
  return {
    min: polarity === 1 ? 0 : -share * maxCurrent,
    max: polarity === -1 ? 0 : share * maxCurrent,
  };
}

export const totalTurns = ({ coils }: Circuit): number =>
  coils.reduce((sum, { turns }) => sum + Math.abs(turns), 0);

/** The current [A] at which a circuit's winding packs have this mean current density [A/m²]. */
export const currentAtDensity = (circuit: Circuit, density = RATED_CURRENT_DENSITY): number =>
  (density * circuit.coils.reduce((sum, { corners }) => sum + areaOf(corners), 0)) /
  totalTurns(circuit);

/** The current [A] by which a circuit's use is judged, also if it has no rating. */
export const ratedCurrent = (circuit: Circuit): number =>
  circuit.maxCurrent || currentAtDensity(circuit);
