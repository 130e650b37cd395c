import type { CircuitStep } from '../conductors/circuits.ts';
import { addScaled, clamp, largestDifference } from '../numerics/vectors.ts';
import type { Constraint } from './constraints.ts';
import type { CurrentProfile } from './currentProfile.ts';
import { type Equilibrium, type EquilibriumSolver, GRID_ERROR, type Guess } from './solver.ts';
import type { ConstrainedEquilibrium } from './staticEquilibrium.ts';
import type { Conditions, PlasmaLoop } from './forwardResponse.ts';
import { type RatedSupply, saturatingResponse } from './saturation.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';

/** What acts on the plasma and the conductors during one time step. */
export interface Drive {
  step: CircuitStep;
  /** The voltages [V] on the first conductors. The other conductors are shorted. */
  voltages: Float64Array;
  /**
   * The currents that the supplies give. Only those of the driven circuits and the artificial
   * fields are read.
   */
  supplied: Float64Array;
  /** The plasma current [A] at the end of the step, or what its circuit equation needs. */
  ip: number | Pick<PlasmaLoop, 'resistance' | 'drive'>;
  constraints: readonly Constraint[];
  /** The supplies that saturate. */
  rated?: readonly RatedSupply[];
}

/** The conditions at the end of a backward-Euler step from `before`. */
export function conditionsAfter(
  before: Equilibrium,
  { step, voltages, supplied, ip, constraints }: Drive,
): Conditions & { step: CircuitStep } {
  const flux = step.circuits.linkedFlux(before.currents, before.coupling);
  addScaled(flux, step.dt, voltages);
  const currents = step.solve(flux, supplied);
  for (const { pending } of constraints) if (pending) addScaled(currents, 1, pending);
  return {
    currents,
    step,
    ip: typeof ip === 'number' ? ip : { psiBefore: before.psi, dt: step.dt, ...ip },
    constraints,
  };
}

/**
 * A step is solved to a share of the change that it makes, within bounds that are relative to the
 * flux span.
 */
const TOLERANCE = { share: 0.01, min: 2e-5, max: 2e-4 };
/**
 * The order of the polynomial through past states that gives the first guess. A straight line saves a
 * few iterations, but always lags, and a plasma without feedback adds those errors up.
 */
const ORDER = 2;

interface PastState {
  state: Guess;
  /** The time since that state [s]. */
  age: number;
}

/** An equilibrium that moves through time with its circuits. */
export class Evolution {
  readonly #solver: EquilibriumSolver;
  #state: Equilibrium;
  /** The best estimates of the latest states, newest first. */
  #history: PastState[];
  /** That of the state which `solveNext` last gave. */
  #nextEstimate: Guess;

  constructor(solver: EquilibriumSolver, start: Equilibrium) {
    this.#solver = solver;
    this.#state = start;
    this.#history = [{ state: start, age: 0 }];
    this.#nextEstimate = start;
  }

  get state(): Equilibrium {
    return this.#state;
  }

  /** The state after one more step, which `accept` then makes the present one. @throws PlasmaFailure */
  solveNext(profile: CurrentProfile, drive: Drive): ConstrainedEquilibrium {
    const solver = this.#solver;
    const conditions = conditionsAfter(this.state, drive);
    const respond = saturatingResponse(solver, conditions, this.state, drive.rated ?? []);
    const past = this.#aged(drive.step.dt);
    const predicted = extrapolate(past);
    const change = largestDifference(predicted.psi, this.state.psi) / this.state.topology.span;
    const tolerance = clamp(TOLERANCE.share * change, TOLERANCE.min, TOLERANCE.max);
    const solve = (guess: Guess, similar: boolean): ConstrainedEquilibrium =>
      solver.solve(guess, profile, respond, {
        tolerance,
        similar,
        settleFor: GRID_ERROR,
      });
    const quick = orFailure(() => solve(predicted, past.length > 1));
    const next = quick instanceof PlasmaFailure ? solve(this.state, false) : quick;
    this.#nextEstimate = solver.nextIterate(next);
    return next;
  }

  /** @param state What `solveNext` last gave. */
  accept(state: Equilibrium, dt: number): void {
    this.#state = state;
    this.#history = [{ state: this.#nextEstimate, age: 0 }, ...this.#aged(dt).slice(0, ORDER)];
  }

  #aged(dt: number): PastState[] {
    return this.#history.map(({ state, age }) => ({ state, age: age + dt }));
  }
}

/** Extrapolates the polynomial through past states to the present, where the age is zero. */
function extrapolate(past: PastState[]): Guess {
  const guess = {
    psi: new Float64Array(past[0].state.psi.length),
    ip: 0,
    topology: past[0].state.topology,
  };
  for (const { state, age } of past) {
    let weight = 1;
    for (const other of past) if (other.age !== age) weight *= other.age / (other.age - age);
    addScaled(guess.psi, weight, state.psi);
    guess.ip += weight * state.ip;
  }
  return guess;
}
