import { type Circuits, CircuitStep } from '../conductors/circuits.ts';
import type { Direction } from '../conductors/conductorField.ts';
import type { Grid } from '../grid/grid.ts';
import { addScaled } from '../numerics/vectors.ts';
import { axisMeasure } from './constraints.ts';
import { conditionsAfter } from './evolution.ts';
import type { CurrentLaw, Equilibrium, EquilibriumSolver, Guess } from './solver.ts';
import { type ConstrainedCurrents, forwardResponse, type PlasmaLoop } from './forwardResponse.ts';

/** An equilibrium with its circuits, to be linearised with its supplies held. */
export interface OperatingPoint {
  solver: EquilibriumSolver;
  state: Equilibrium;
  circuits: Circuits;
  /** The conductors whose currents are imposed. */
  driven: readonly number[];
  plasmaResistance: PlasmaLoop['resistance'];
  /** How the current answers a motion that grows by e in this time [s]. Without it, p′ and FF′ keep their form. */
  currentLaw?: (time: number) => CurrentLaw;
}

export interface Actuator {
  direction: Direction;
  /** What a unit of effort during a step adds to the currents at its end. */
  currents(step: CircuitStep): Float64Array;
}

type Flux = Pick<Guess, 'psi' | 'ip'>;

/** How the last trial displacements changed ψ and Ip. A trial on a similar plasma starts from them, and converges sooner. */
export interface Deflection {
  ahead?: Flux;
  /** The sum of the changes to both sides, which a linear plasma would not have. */
  asymmetry?: Flux;
}

function plus(from: Flux, factor: number, change: Flux): Flux {
  const psi = from.psi.slice();
  addScaled(psi, factor, change.psi);
  return { psi, ip: from.ip + factor * change.ip };
}

/** The trial displacement [m]. It is the same on every grid: a tenth of a standard cell, or about 0.4 % of the minor radius. */
export const trialDisplacement = ({ rMin, rMax, zMin, zMax }: Grid): number =>
  Math.min(rMax - rMin, zMax - zMin) / 640;

/**
 * The effort of the first actuator per metre of motion, while any others hold still, when that
 * motion grows as exp(rate · t). This is the inverse transfer function at s = rate, and one
 * backward-Euler step of length 1/rate gives it exactly.
 */
export function stiffness(
  point: OperatingPoint,
  actuators: readonly Actuator[],
  rate: number,
  deflection: Deflection = {},
): number {
  const { solver, state, circuits, plasmaResistance: resistance } = point;
  const step = new CircuitStep(circuits, point.driven, 1 / rate);
  const { axis } = state.topology;
  const constraints = actuators.map((actuator) => ({
    measure: axisMeasure(actuator.direction),
    target: axis[actuator.direction],
    currents: actuator.currents(step),
  }));
  // These voltages cancel every resistive drop, so that only the actuators move anything.
  const stationary = conditionsAfter(state, {
    step,
    voltages: circuits.resistance.map((ohms, k) => ohms * state.currents[k]),
    supplied: state.currents,
    ip: { resistance, drive: resistance(state.current) * state.ip },
    constraints,
  });
  const shift = trialDisplacement(solver.domain.grid);
  const law = point.currentLaw?.(step.dt) ?? solver.lawOf(state.profile);
  const displaced = (side: 1 | -1, change?: Flux): Flux & ConstrainedCurrents => {
    const moved = constraints.with(0, {
      ...constraints[0],
      target: constraints[0].target + side * shift,
    });
    const respond = forwardResponse(solver, { ...stationary, constraints: moved });
    const { psi, ip } = change ? plus(state, 1, change) : state;
    return solver.iterate({ psi, ip, topology: state.topology }, law, respond, {
      tolerance: 1e-5,
      similar: change !== undefined,
      settleFor: 1e-4,
    });
  };
  const none = { psi: new Float64Array(state.psi.length), ip: 0 };
  // The difference is central, because a double-null plasma shrinks when it moves either way.
  const ahead = displaced(1, deflection.ahead);
  deflection.ahead = plus(ahead, -1, state);
  const behind = displaced(-1, plus(deflection.asymmetry ?? none, -1, deflection.ahead));
  deflection.asymmetry = plus(deflection.ahead, 1, plus(behind, -1, state));
  return (ahead.efforts[0] - behind.efforts[0]) / (2 * shift);
}

/**
 * Below the first growth rate [1/s] a plasma counts as stable, and above the second as too fast for
 * any wall.
 */
export const MIN_GROWTH_RATE = 1e-2;
export const MAX_GROWTH_RATE = 1e6;

/**
 * The radial field [T/m] that it takes to move the axis as exp(rate · t). It is positive where the
 * plasma resists, since a positive B_R pushes a positive current down.
 */
export function verticalResistance(
  point: OperatingPoint,
  rate: number,
  deflection: Deflection,
): number {
  const push: Actuator = { direction: 'z', currents: () => point.solver.field.artificial('z') };
  return -stiffness(point, [push], rate, deflection);
}

/**
 * The growth rate [1/s] of the vertical instability: the rate at which moving the axis takes no
 * outside force. It is 0 for a stable plasma, and infinite if no eddy current can slow it.
 *
 * @param estimate where the search starts
 */
export function verticalGrowthRate(
  point: OperatingPoint,
  estimate = 100,
  accuracy = 1e-3,
  deflection: Deflection = {},
): number {
  const sample = (rate: number) => ({ rate, force: verticalResistance(point, rate, deflection) });

  let previous = sample(estimate);
  let latest = previous;
  for (let ratio = 2; latest.force > 0 === previous.force > 0; ratio *= 2) {
    if (latest.force > 0 && latest.rate <= MIN_GROWTH_RATE) return 0;
    if (latest.force <= 0 && latest.rate >= MAX_GROWTH_RATE) return Infinity;
    previous = latest;
    latest = sample(
      latest.force > 0
        ? Math.max(latest.rate / ratio, MIN_GROWTH_RATE)
        : Math.min(latest.rate * ratio, MAX_GROWTH_RATE),
    );
  }
  // The root is found by false position in ln(rate), with the Illinois rule so that neither end
  // stays fixed.
  for (let iteration = 0; iteration < 20; iteration++) {
    const fraction = latest.force / (latest.force - previous.force);
    const rate = latest.rate * (previous.rate / latest.rate) ** fraction;
    if (Math.abs(rate / latest.rate - 1) < accuracy) return rate;
    const next = sample(rate);
    previous =
      next.force > 0 === latest.force > 0 ? { ...previous, force: previous.force / 2 } : latest;
    latest = next;
  }
  return latest.rate;
}
