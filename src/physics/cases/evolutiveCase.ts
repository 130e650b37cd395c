import { Circuits, CircuitStep } from '../conductors/circuits.ts';
import { TWO_PI } from '../constants.ts';
import { Evolution } from '../equilibrium/evolution.ts';
import { verticalGrowthRate } from '../equilibrium/linearResponse.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { orFailure, PlasmaFailure } from '../errors.ts';
import type { Grid } from '../grid/grid.ts';
import type { Stencil } from '../grid/sampler.ts';
import { total } from '../numerics/vectors.ts';
import { currentCentre } from '../surfaces/globalQuantities.ts';
import {
  caseConductors,
  caseEquilibrium,
  caseFluxMap,
  caseProfile,
  caseSolver,
} from './caseModel.ts';
import type { EvolutiveInputs } from './caseSchema.ts';
import type { Stopwatch } from './stopwatch.ts';

export interface EvolutiveAnswer {
  /**
   * The vertical growth rate [1/s]. It is 0 if the plasma is stable, and null if no conductor can
   * slow it.
   */
  growth_rate: number | null;
  traces: Record<string, (number | boolean | number[])[]>;
  final_passive_currents: number[];
  final_psi: number[][];
}

/** The resistance of a plasma of uniform resistivity, ∫ η J² dV / Ip² [Ω]. */
function uniformResistance(
  { r, nz, dr, dz }: Grid,
  resistivity: number,
  { nodes, weights }: Stencil,
): number {
  let sum = 0;
  for (let k = 0; k < nodes.length; k++) sum += r[(nodes[k] / nz) | 0] * weights[k] ** 2;
  return (TWO_PI * resistivity * sum) / (dr * dz * total(weights) ** 2);
}

/**
 * Evolves a case by backward Euler at exactly its `dt`, whereas a run would divide a step that is
 * long for the growth rate.
 */
export function solveEvolutive(inputs: EvolutiveInputs, stopwatch: Stopwatch): EvolutiveAnswer {
  const solver = caseSolver(inputs);
  const circuits = new Circuits(caseConductors(inputs));
  const step = new CircuitStep(circuits, [], inputs.dt);
  stopwatch.endSetUp();

  const { grid } = solver.domain;
  const sign = Math.sign(inputs.ip);
  const coils = inputs.circuits.length;
  const signed = (values: ArrayLike<number>): number[] =>
    Array.from(values, (value) => sign * value);
  const passiveCurrents = (state: Equilibrium): Float64Array =>
    state.currents.subarray(coils, circuits.count);
  const traces: EvolutiveAnswer['traces'] = {};
  const record = (state: Equilibrium, t: number): void => {
    const { axis, edge, limited } = state.topology;
    const centre = currentCentre(grid, state);
    const sample = {
      t,
      r_axis: axis.r,
      z_axis: axis.z,
      r_current: centre.r,
      z_current: centre.z,
      ip: sign * state.ip,
      psi_axis: sign * axis.psi,
      psi_boundary: sign * edge.psi,
      limited,
      circuit_currents: signed(state.currents.subarray(0, coils)),
      passive_current_sum: sign * total(passiveCurrents(state)),
    };
    for (const [name, value] of Object.entries(sample)) (traces[name] ??= []).push(value);
  };

  const start = caseEquilibrium(solver, inputs);
  record(start, 0);
  const resistance = (current: Stencil): number =>
    uniformResistance(grid, inputs.plasma_resistivity, current);
  const growthRate = verticalGrowthRate({
    solver,
    state: start,
    circuits,
    driven: [],
    plasmaResistance: resistance,
  });

  const evolution = new Evolution(solver, start);
  const profile = caseProfile(inputs.profile, inputs.p_axis?.[0]);
  stopwatch.timeSteps(inputs.voltages.length, (k) => {
    const voltages = Float64Array.from(signed(inputs.voltages[k]));
    const drive = {
      step,
      voltages,
      supplied: start.currents,
      ip: { resistance, drive: 0 },
      constraints: [],
    };
    const state = orFailure(() =>
      evolution.solveNext({ ...profile, axisPressure: inputs.p_axis?.[k] }, drive),
    );
    if (state instanceof PlasmaFailure)
      throw new PlasmaFailure(`at step ${k + 1}, ${state.message}`);
    evolution.accept(state, inputs.dt);
    record(state, (k + 1) * inputs.dt);
  });
  return {
    growth_rate: Number.isFinite(growthRate) ? growthRate : null,
    traces,
    final_passive_currents: signed(passiveCurrents(evolution.state)),
    final_psi: caseFluxMap(solver, evolution.state, sign),
  };
}
