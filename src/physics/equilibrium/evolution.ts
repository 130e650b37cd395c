import type { CircuitStep } from '../conductors/circuits.ts';
import { addScaled, clamp, largestDifference } from '../numerics/vectors.ts';
import type { Constraint } from './constraints.ts';
import type { CurrentProfile } from './currentProfile.ts';
import { type Equilibrium, type EquilibriumSolver, GRID_ERROR, type Guess } from './solver.ts';
import type { ConstrainedEquilibrium } from './staticEquilibrium.ts';
import { type Conditions, forwardResponse, type PlasmaLoop } from './forwardResponse.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';

/** What acts on the plasma and the conductors during one time step. */
export interface Drive {
  step: CircuitStep;
  /** [V] on the first conductors; the rest are shorted. */
  voltages: Float64Array;
  /** A vector of currents, of which those that the step drives and the artificial fields count. */
  supplied: Float64Array;
  /** The plasma current [A] at the end of the step, or what its circuit equation needs. */
  ip: number | Pick<PlasmaLoop, 'resistance' | 'drive'>;
  constraints: readonly Constraint[];
}

/** The conditions at the end of a backward-Euler step from `before`. */
export function conditionsAfter(
  before: Equilibrium,
  { step, voltages, supplied, ip, constraints }: Drive,
): Conditions {
  const flux = step.circuits.linkedFlux(before.currents, before.coupling);
  addScaled(flux, step.dt, voltages);
  return {
    currents: step.solve(flux, supplied),
    step,
    ip: typeof ip === 'number' ? ip : { ...ip, psiBefore: before.psi, dt: step.dt },
    constraints,
  };
}

/** A step is solved to this share of what it changes, within bounds that are relative to the flux span. */
const TOLERANCE = { share: 0.01, least: 2e-5, most: 2e-4 };
/** Of the polynomial through past states that gives the first guess. */
const ORDER = 2;

/** An equilibrium that moves through time with its circuits. */
export class Evolution {
  private readonly solver: EquilibriumSolver;
  /** The latest states, newest first, with the time [s] since each. */
  private history: { state: Equilibrium; age: number }[];

  constructor(solver: EquilibriumSolver, start: Equilibrium) {
    this.solver = solver;
    this.history = [{ state: start, age: 0 }];
  }

  get state(): Equilibrium {
    return this.history[0].state;
  }

  /** The state after one more step, which `accept` then makes the present one. @throws PlasmaFailure */
  solveNext(profile: CurrentProfile, drive: Drive): ConstrainedEquilibrium {
    const { solver } = this;
    const respond = forwardResponse(solver, conditionsAfter(this.state, drive));
    const past = this.aged(drive.step.dt);
    const predicted = extrapolate(past);
    const change = largestDifference(predicted.psi, this.state.psi) / this.state.topology.span;
    const tolerance = clamp(TOLERANCE.share * change, TOLERANCE.least, TOLERANCE.most);
    const solve = (guess: Guess, similar: boolean): ConstrainedEquilibrium =>
      solver.solve(guess, profile, respond, {
        tolerance,
        similar,
        settleFor: GRID_ERROR,
      });
    const quick = orFailure(() => solve(predicted, past.length > 1));
    return quick instanceof PlasmaFailure ? solve(this.state, false) : quick;
  }

  accept(state: Equilibrium, dt: number): void {
    this.history = [{ state, age: 0 }, ...this.aged(dt).slice(0, ORDER)];
  }

  private aged(dt: number): Evolution['history'] {
    return this.history.map(({ state, age }) => ({ state, age: age + dt }));
  }
}

/** The polynomial through past states, at age zero. */
function extrapolate(past: { state: Equilibrium; age: number }[]): Guess {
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
