import type { CircuitStep } from '../conductors/circuits.ts';
import type { MachineModel } from '../machine/machineModel.ts';

/** What drives a circuit, and so what its demand means. */
export type Supply =
  /** The supply imposes the demanded current [A]. */
  | { kind: 'current' }
  /** The supply applies the demanded voltage [V], and the current follows the circuit's equation. */
  | { kind: 'voltage' }
  /** The circuit starts with the demanded current [A], and is then shorted. */
  | { kind: 'shorted' };

/** The supplies of a machine's circuits. A vector of currents is as `ConductorField` describes it. */
export class Supplies {
  /** The circuits whose currents are imposed. The others obey their circuit equations. */
  readonly driven: number[];
  readonly #model: MachineModel;
  readonly #supplies: readonly Supply[];

  constructor(model: MachineModel, supplies: readonly Supply[]) {
    this.#model = model;
    this.#supplies = supplies;
    this.driven = supplies.flatMap(({ kind }, circuit) => (kind === 'current' ? [circuit] : []));
  }

  /** The vector of currents that the demands hold in a steady state. */
  steadyCurrents(demands: Float64Array): Float64Array {
    const { field, circuits } = this.#model;
    const currents = new Float64Array(field.size);
    for (const [k, { kind }] of this.#supplies.entries())
      currents[k] = kind === 'voltage' ? demands[k] / circuits.resistance[k] : demands[k];
    return currents;
  }

  /** The same currents once those of the shorted circuits have died away. */
  withoutShorted(currents: Float64Array): Float64Array {
    return currents.map((current, k) => (this.#supplies[k]?.kind === 'shorted' ? 0 : current));
  }

  /** The demands at the start of a time step. A current ramps over the step, and a voltage acts for all of it. */
  startingDemands(previous: Float64Array, next: Float64Array): Float64Array {
    return previous.map((demand, k) => (this.#supplies[k].kind === 'voltage' ? next[k] : demand));
  }

  /** The voltage [V] that each conductor gets while its supply aims for these steady currents. */
  appliedVoltages(steadyCurrents: Float64Array): Float64Array {
    return this.#model.circuits.resistance.map((ohms, k) =>
      this.#supplies[k]?.kind === 'voltage' ? ohms * steadyCurrents[k] : 0,
    );
  }

  /**
   * The currents at the end of a step during which the supplies add `change` to their own, with the
   * eddy currents. A voltage supply applies what would give its circuit that change in vacuum.
   */
  response(step: CircuitStep, change: Float64Array): Float64Array {
    const { circuits, dt } = step;
    const voltSeconds = circuits
      .linkedFlux(change)
      .map((flux, k) =>
        change[k] !== 0 && this.#supplies[k].kind === 'voltage'
          ? flux + dt * circuits.resistance[k] * change[k]
          : 0,
      );
    return step.solve(voltSeconds, change);
  }
}
