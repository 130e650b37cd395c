import type { CircuitStep } from '../conductors/circuits.ts';
import type { RatedSupply } from '../equilibrium/saturation.ts';
import type { MachineModel } from '../machine/machineModel.ts';
import { currentRange, type Saturation } from '../machine/ratings.ts';
import { tabulate } from '../numerics/vectors.ts';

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
  /** The supplies that saturate during a time step. A shorted circuit has none. */
  readonly rated: RatedSupply[];
  readonly #saturates: boolean;
  readonly #model: MachineModel;
  readonly #supplies: readonly Supply[];

  constructor(model: MachineModel, supplies: readonly Supply[], saturates: boolean) {
    this.#saturates = saturates;
    this.#model = model;
    this.#supplies = supplies;
    this.driven = supplies.flatMap(({ kind }, circuit) => (kind === 'current' ? [circuit] : []));
    this.rated = model.machine.circuits.flatMap((ratings, circuit) => {
      if (!saturates || supplies[circuit].kind === 'shorted') return [];
      const unit = tabulate(model.field.size, (k) => Number(k === circuit));
      return {
        circuit,
        currents: currentRange(ratings),
        maxVoltage: ratings.maxVoltage ?? Infinity,
        correction: (step) => this.response(step, unit),
      };
    });
  }

  /** The nearest steady currents that the supplies can hold, and the supplies that fall short. */
  withinRatings(steady: Float64Array): { currents: Float64Array; saturations: Saturation[] } {
    const currents = steady.slice();
    const saturations: Saturation[] = [];
    if (!this.#saturates) return { currents, saturations };
    for (const [circuit, ratings] of this.#model.machine.circuits.entries()) {
      const side = steady[circuit] > 0 ? 1 : -1;
      const byCurrent = Math.abs(currentRange(ratings)[side > 0 ? 'max' : 'min']);
      const byVoltage = (ratings.maxVoltage ?? Infinity) / ratings.resistance;
      if (Math.abs(steady[circuit]) <= Math.min(byCurrent, byVoltage)) continue;
      currents[circuit] = side * Math.min(byCurrent, byVoltage);
      saturations.push({ circuit, quantity: byVoltage < byCurrent ? 'voltage' : 'current', side });
    }
    return { currents, saturations };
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
