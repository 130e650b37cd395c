/** Keeps the supplies within their ratings, inside each iteration of a time step. */
import type { CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { PlasmaFailure } from '../errors.ts';
import type { Range, Saturation } from '../machine/ratings.ts';
import { dot, scaled, tabulate } from '../numerics/vectors.ts';
import type { Constraint } from './constraints.ts';
import { type Conditions, type ConstrainedCurrents, forwardResponse } from './forwardResponse.ts';
import type { CircuitResponse, Equilibrium, EquilibriumSolver } from './solver.ts';

export interface RatedSupply {
  circuit: number;
  /** The currents [A] that the supply can give, and its greatest voltage [V]. */
  currents: Range;
  maxVoltage: number;
  /** What a unit more of the supply's output during a step adds to the currents at its end. */
  correction(step: CircuitStep): Float64Array;
}

/** A value must pass its rating by this share, so that rounding cannot switch a supply to and fro. */
const SLACK = 1e-9;

/**
 * The state that a supply must take next, or its present one if that holds. The voltage is the
 * harder limit, since a supply can only limit its current through its voltage.
 *
 * @param correction How much more the supply gives than was asked of it.
 */
function nextState(
  { circuit, currents: { min, max }, maxVoltage }: RatedSupply,
  state: Saturation | undefined,
  { current, voltage, correction }: Record<'current' | 'voltage' | 'correction', number>,
): Saturation | undefined {
  const slack = Number.isFinite(max - min) ? SLACK * (max - min) : 0;
  const currentSide = current > max + slack ? 1 : current < min - slack ? -1 : undefined;
  if (state?.quantity === 'voltage') {
    if (currentSide === state.side) return { circuit, quantity: 'current', side: currentSide };
    return !currentSide && correction * state.side > 0 ? undefined : state;
  }
  if (state && correction * state.side > 0) return undefined;
  if (Math.abs(voltage) > (1 + SLACK) * maxVoltage)
    return { circuit, quantity: 'voltage', side: voltage > 0 ? 1 : -1 };
  return state ?? (currentSide && { circuit, quantity: 'current', side: currentSide });
}

/**
 * The forward response with saturating supplies. A saturated supply is one more constraint, which
 * corrects its output to the rating. For a given plasma this is a linear complementarity problem,
 * which is solved by changing one supply at a time (Murty's rule).
 */
export function saturatingResponse(
  solver: EquilibriumSolver,
  conditions: Conditions & { step: CircuitStep },
  before: Equilibrium,
  supplies: readonly RatedSupply[],
): CircuitResponse<ConstrainedCurrents> {
  const { step, constraints } = conditions;
  const { count, inductance, resistance } = step.circuits;
  const rowOf = (circuit: number): Float64Array =>
    inductance.subarray(circuit * count, (circuit + 1) * count);
  const fluxBefore = supplies.map(
    ({ circuit }) => dot(rowOf(circuit), before.currents) + TWO_PI * before.coupling[circuit],
  );

  function constraintOf(k: number, { circuit, quantity, side }: Saturation): Constraint {
    const supply = supplies[k];
    const currents = supply.correction(step);
    if (quantity === 'current') {
      const weights = tabulate(count, (other) => Number(other === circuit));
      const target = supply.currents[side > 0 ? 'max' : 'min'];
      return { measure: { kind: 'circuit', circuit, weights, plasmaWeight: 0 }, target, currents };
    }
    // The voltage is V = (Φ − Φ_before)/dt + R I.
    const weights = scaled(rowOf(circuit), 1 / step.dt);
    weights[circuit] += resistance[circuit];
    return {
      measure: { kind: 'circuit', circuit, weights, plasmaWeight: TWO_PI / step.dt },
      target: side * supply.maxVoltage + fluxBefore[k] / step.dt,
      currents,
    };
  }

  /** The saturated supplies, by their place in `supplies`. They are kept from one iteration to the next. */
  const saturated = new Map<number, { state: Saturation; constraint: Constraint }>();
  let respond = forwardResponse(solver, conditions);
  return (trial) => {
    for (let pass = 0; pass < 8 * supplies.length + 8; pass++) {
      const response = respond(trial);
      const { currents, efforts, ip } = response;
      const order = [...saturated.keys()];
      const changed = supplies.some((supply, k) => {
        const { circuit } = supply;
        const flux =
          dot(rowOf(circuit), currents) + (TWO_PI * trial.coupling[circuit] * ip) / trial.ip;
        const state = saturated.get(k)?.state;
        const next = nextState(supply, state, {
          current: currents[circuit],
          voltage: (flux - fluxBefore[k]) / step.dt + resistance[circuit] * currents[circuit],
          correction: state ? efforts[constraints.length + order.indexOf(k)] : 0,
        });
        if (next === state) return false;
        if (next) saturated.set(k, { state: next, constraint: constraintOf(k, next) });
        else saturated.delete(k);
        return true;
      });
      const active = [...saturated.values()];
      if (!changed) return { currents, ip, efforts, saturations: active.map(({ state }) => state) };
      respond = forwardResponse(solver, {
        ...conditions,
        constraints: [...constraints, ...active.map(({ constraint }) => constraint)],
      });
    }
    throw new PlasmaFailure('the saturated supplies find no consistent state');
  };
}
