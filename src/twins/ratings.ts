/** The current and voltage ratings of the twins' supplies. docs/twins.md gives the sources and the method. */
import type { SimulationInput } from '../model/simulation/schema.ts';
import type { Circuit, Machine, RatingBasis } from '../physics/machine/machine.ts';
import { currentAtDensity, totalTurns } from '../physics/machine/ratings.ts';
import { toDigits } from '../physics/numerics/rounding.ts';

/**
 * The voltage on each turn [V], beyond the resistive drop. The published supplies give 4 to 35 V,
 * and those for vertical control 94 V (TCV) and 300 V (ITER).
 */
const VOLTS_PER_TURN = { ordinary: 20, fast: 100 };
/** A drawn circuit is rated for at least this many times the current of its presets. */
const PRESET_HEADROOM = 2;

/** A row gives the circuits whose names match it their current [A], voltage [V] and any polarity. */
export type RatingRow = [names: RegExp, current: number, voltage: number, polarity?: 1 | -1];

export function withRatings(machine: Machine, basis: RatingBasis, rows: RatingRow[]): Machine {
  const circuits = machine.circuits.map((circuit) => {
    const row = rows.find(([names]) => names.test(circuit.name));
    if (!row) return circuit;
    const [, maxCurrent, maxVoltage, polarity] = row;
    const ratingBasis = { current: basis, voltage: basis };
    return { ...circuit, maxCurrent, maxVoltage, ...(polarity && { polarity }), ratingBasis };
  });
  return { ...machine, circuits };
}

/** An opposed pair has no net turns, and serves the vertical control, as do the circuits named VS. */
const servesVerticalControl = ({ name, coils }: Circuit): boolean =>
  name.startsWith('VS') || coils.reduce((sum, { turns }) => sum + turns, 0) === 0;

/**
 * Estimates each rating that a machine lacks.
 *
 * @param currentOf The estimate of a circuit's rated current [A].
 * @param isFast Whether a circuit has a fast supply.
 */
export function withEstimatedRatings(
  machine: Machine,
  currentOf: (circuit: Circuit, index: number) => number = (circuit) => currentAtDensity(circuit),
  isFast = servesVerticalControl,
): Machine {
  const basisOf = (rating?: number): RatingBasis =>
    rating === undefined ? 'estimated' : 'entered';
  const circuits = machine.circuits.map((circuit, k) => {
    const maxCurrent = circuit.maxCurrent ?? toDigits(currentOf(circuit, k), 2);
    const forcing = VOLTS_PER_TURN[isFast(circuit) ? 'fast' : 'ordinary'] * totalTurns(circuit);
    return {
      ...circuit,
      maxCurrent,
      maxVoltage: circuit.maxVoltage ?? toDigits(circuit.resistance * maxCurrent + forcing, 2),
      ratingBasis: circuit.ratingBasis ?? {
        current: basisOf(circuit.maxCurrent),
        voltage: basisOf(circuit.maxVoltage),
      },
    };
  });
  return { ...machine, circuits };
}

/** A drawn coil's size may be a mere symbol, so its estimated rating also covers what its presets need. */
export function withDrawnRatings(machine: Machine, presets: { input: SimulationInput }[]): Machine {
  const steps = presets.flatMap(({ input }) => input.steps ?? []);
  return withEstimatedRatings(machine, (circuit, k) => {
    const ampereTurns = Math.max(...steps.map(({ signals }) => Math.abs(signals?.[k] ?? 0)));
    return Math.max(
      currentAtDensity(circuit),
      (PRESET_HEADROOM * ampereTurns) / circuit.referenceTurns,
    );
  });
}

/** The rated current density [A/m²] of a high-temperature superconductor. SPARC's published flat top has up to 76 MA/m². */
export const HTS_CURRENT_DENSITY = 100e6;

/** Estimates the ratings of a machine whose winding packs carry this current density [A/m²]. */
export const ratedAtDensity = (density: number, machine: Machine): Machine =>
  withEstimatedRatings(machine, (circuit) => currentAtDensity(circuit, density));
