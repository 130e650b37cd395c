import { Circuits } from '../conductors/circuits.ts';
import { type DecayMode, decayModes, stepResponse } from '../conductors/decayModes.ts';
import { total } from '../numerics/vectors.ts';
import { caseConductors } from './caseModel.ts';
import type { VacuumInputs } from './caseSchema.ts';
import type { Stopwatch } from './stopwatch.ts';

export interface VacuumAnswer {
  eigen_times_passives: number[];
  eigen_times_all: number[];
  circuit_inductance: number[][];
  passive_self_inductance: number[];
  step_response: { t: number[]; circuit_currents: number[][]; passive_current_sum: number[] };
}

/**
 * The times [s] at which the step response is reported. The case's format fixes these and the
 * number of modes.
 */
const RESPONSE_TIMES = [1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1];
const slowestTimes = (modes: DecayMode[]): number[] => modes.slice(0, 20).map((mode) => mode.time);

export function solveVacuum(inputs: VacuumInputs, stopwatch: Stopwatch): VacuumAnswer {
  const circuits = new Circuits(caseConductors(inputs));
  stopwatch.endSetUp();
  const { count, inductance } = circuits;
  const coils = inputs.circuits.length;
  const modes = decayModes(circuits);
  const voltages = Float64Array.from(inputs.step_voltages);
  const responses = RESPONSE_TIMES.map((time) => stepResponse(modes, voltages, time));
  return {
    eigen_times_passives: slowestTimes(decayModes(circuits, coils)),
    eigen_times_all: slowestTimes(modes),
    circuit_inductance: inputs.circuits.map((_, k) => [
      ...inductance.subarray(k * count, k * count + coils),
    ]),
    passive_self_inductance: inputs.passives.map((_, k) => inductance[(coils + k) * (count + 1)]),
    step_response: {
      t: RESPONSE_TIMES,
      circuit_currents: responses.map((currents) => [...currents.subarray(0, coils)]),
      passive_current_sum: responses.map((currents) => total(currents.subarray(coils))),
    },
  };
}
