import { TWO_PI } from '../constants.ts';
import { InputError } from '../errors.ts';
import { choleskyFactor, choleskySolve } from '../numerics/linearSystems.ts';
import { addScaled, dot, indicesUpTo, tabulate } from '../numerics/vectors.ts';
import type { Conductor } from './conductor.ts';
import { inductanceMatrix } from './inductance.ts';

/** The coupled loops of a machine: M dI/dt + dΦ/dt + R I = V, where Φ is the plasma's flux. */
export class Circuits {
  readonly count: number;
  /** The inductance matrix M [H], by rows. */
  readonly inductance: Float64Array;
  /** The resistance of each loop [Ω]. */
  readonly resistance: Float64Array;

  constructor(conductors: readonly Conductor[]) {
    this.count = conductors.length;
    this.inductance = inductanceMatrix(conductors);
    this.resistance = Float64Array.from(conductors, (conductor) => conductor.resistance);
    if (!this.inductance.every(Number.isFinite) || !choleskyFactor(this.inductance, this.count)) {
      throw new InputError(
        'conductors',
        'overlap or have no turns, so that some currents would store no magnetic energy',
      );
    }
  }

  /**
   * The flux [Wb] through each loop.
   *
   * @param plasmaCoupling Σ Iy G [Wb/rad], the plasma's part
   */
  linkedFlux(currents: Float64Array, plasmaCoupling?: Float64Array): Float64Array {
    const { count, inductance } = this;
    const flux = tabulate(count, (k) =>
      dot(inductance.subarray(k * count, (k + 1) * count), currents),
    );
    if (plasmaCoupling) addScaled(flux, TWO_PI, plasmaCoupling.subarray(0, count));
    return flux;
  }
}

/**
 * One backward-Euler step of the circuits. Those that are `driven` follow their supply's current;
 * the others obey M I + dt R I = flux, where `flux` is what they held before, plus dt V, less the
 * plasma's new flux.
 */
export class CircuitStep {
  readonly circuits: Circuits;
  /** The length of the step [s]. */
  readonly dt: number;
  readonly #driven: readonly number[];
  readonly #free: Int32Array;
  readonly #factor: Float64Array;

  constructor(circuits: Circuits, driven: readonly number[], dt: number) {
    const { count, inductance, resistance } = circuits;
    const free = indicesUpTo(count).filter((k) => !driven.includes(k));
    const n = free.length;
    const matrix = new Float64Array(n * n);
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < n; j++) matrix[i * n + j] = inductance[free[i] * count + free[j]];
      matrix[i * n + i] += dt * resistance[free[i]];
    }
    this.circuits = circuits;
    this.dt = dt;
    this.#driven = driven;
    this.#free = free;
    // The matrix is positive definite, because the inductance matrix is.
    this.#factor = choleskyFactor(matrix, n)!;
  }

  /** A copy of `supplied` in which the currents that are not driven solve the step's equations. */
  solve(flux: Float64Array, supplied: Float64Array): Float64Array {
    const free = this.#free;
    const { count, inductance } = this.circuits;
    const x = new Float64Array(free.length);
    for (let i = 0; i < free.length; i++) x[i] = flux[free[i]];
    for (const k of this.#driven) {
      for (let i = 0; i < free.length; i++) x[i] -= inductance[k * count + free[i]] * supplied[k];
    }
    choleskySolve(this.#factor, x);
    const currents = supplied.slice();
    for (let i = 0; i < free.length; i++) currents[free[i]] = x[i];
    return currents;
  }
}
