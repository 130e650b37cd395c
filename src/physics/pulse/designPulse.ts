/** Finds the coil waveforms of a whole pulse. */
import { feedbackCoils } from '../control/controlCoils.ts';
import type { CircuitResponse } from '../equilibrium/solver.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import { BoundedLeastSquares } from '../inverse/boundedLeastSquares.ts';
import { currentRange, ratedCurrent } from '../machine/ratings.ts';
import { addScaled, dot, scaled } from '../numerics/vectors.ts';
import { type RunContext, vacuumF } from '../run/context.ts';
import { geometryOf } from '../transport/geometry.ts';
import { CoilPlanner, type PlannedSlice, type SupplyUse } from './coilPlan.ts';
import { evolveSlices, SLICE_CONVERGENCE } from './evolveSlices.ts';
import type { Slice, SliceRequest } from './slices.ts';

/** The plan may take these shares of each rating. The rest is for the feedback. */
export const PLANNED_SHARE = { current: 0.96, voltage: 0.8, voltageOfFeedback: 0.5 };
/** A circuit at its rated current costs as much as this error of the shape. */
const CURRENT_COST = 0.005;
/** The coils and the equilibria are found in turn this many times. */
const PASSES = 2;

export interface Pulse {
  /** The equilibrium of each slice is the one that its planned currents hold. */
  slices: (Slice & PlannedSlice)[];
  uses: SupplyUse[];
  /** Why the request after the last slice has no equilibrium, if the slices end early. */
  failure?: string;
}

function usesOf({ model, configuration }: RunContext, idle: readonly string[]): SupplyUse[] {
  const loops = feedbackCoils(configuration);
  return model.machine.circuits.map((circuit, k) => {
    const hasFeedback = loops.some(({ pattern }) => pattern[k] !== 0);
    const rating = circuit.maxVoltage ?? Infinity;
    const { min, max } = currentRange(circuit, PLANNED_SHARE.current);
    const isIdle = idle.includes(circuit.name);
    const steady = isIdle ? 0 : (PLANNED_SHARE.voltage * rating) / circuit.resistance;
    return {
      cost: CURRENT_COST / ratedCurrent(circuit),
      range: { min: Math.max(min, -steady), max: Math.min(max, steady) },
      maxVoltage: isIdle
        ? Infinity
        : PLANNED_SHARE[hasFeedback ? 'voltageOfFeedback' : 'voltage'] * rating,
    };
  });
}

/** The planned currents, with the position loops' coils keeping the plasma as near to its target as they can. */
function heldInPlace(
  { configuration }: RunContext,
  { errors, ip }: Slice,
  planned: Float64Array,
): CircuitResponse {
  const patterns = feedbackCoils(configuration).map(({ pattern }) => pattern);
  const fit = new BoundedLeastSquares(
    errors.rows
      .slice(0, -1)
      .map((row) => Float64Array.from(patterns, (pattern) => dot(row, pattern))),
    patterns.map(() => CURRENT_COST / ip),
    patterns.map(() => ({ min: -Infinity, max: Infinity })),
  );
  const given = errors.ofCurrents(planned);
  return ({ ownFlux, ip: trialIp }) => {
    const missing = scaled(errors.of(ownFlux), -ip / trialIp);
    addScaled(missing, -1, given);
    const currents = planned.slice();
    fit.solve(missing).forEach((effort, k) => addScaled(currents, effort, patterns[k]));
    return { currents, ip };
  };
}

/** @throws PlasmaFailure */
function resolved(context: RunContext, slice: Slice, { currents }: PlannedSlice): Slice {
  const { solver, model, configuration } = context;
  const { plasma, errors, controls } = slice;
  const before = plasma.equilibrium;
  const respond = heldInPlace(context, slice, currents);
  // The plan has moved the level of the flux, so the guess starts from the new currents.
  const guess = { ...before, psi: solver.fluxMap({ current: before.current, currents }) };
  const equilibrium = {
    ...before,
    ...solver.solve(guess, before.profile, respond, SLICE_CONVERGENCE),
  };
  const f = vacuumF(configuration, controls);
  const geometry = geometryOf(model.domain, equilibrium, f, configuration.transport.grid);
  return { ...slice, errors, plasma: { ...plasma, equilibrium, geometry } };
}

/**
 * Transport gives each slice its profiles and its flux. The coils are then fitted to all slices at
 * once, in turn with the equilibria that they hold.
 *
 * @param idle The names of the circuits that take no part in shaping or driving the plasma.
 */
export function designPulse(
  context: RunContext,
  requests: SliceRequest[],
  idle: readonly string[] = [],
): Pulse {
  const uses = usesOf(context, idle);
  const evolved = evolveSlices(context, uses, requests);
  let { slices } = evolved;
  if (slices.length === 0) return { slices: [], uses, failure: evolved.failure?.message };

  const planner = new CoilPlanner(context.model, uses, slices);
  let plan: PlannedSlice[] = [];
  let outcomes: (Slice | PlasmaFailure)[] = [];
  for (let pass = 0; pass < PASSES; pass++) {
    plan = planner.plan(slices);
    outcomes = slices.map((slice, t) => orFailure(() => resolved(context, slice, plan[t])));
    slices = outcomes.map((outcome, t) => (outcome instanceof PlasmaFailure ? slices[t] : outcome));
  }
  const lost = outcomes.find((outcome) => outcome instanceof PlasmaFailure);
  return {
    slices: slices
      .map((slice, t) => ({ ...slice, ...plan[t] }))
      .slice(0, lost && outcomes.indexOf(lost)),
    uses,
    failure: (lost ?? evolved.failure)?.message,
  };
}
