/** The plasma and its circuits near one moment, as dx/dt = A x + B u and y = C x + D u. */
import { inverse, Matrix } from 'ml-matrix';
import { TWO_PI } from '../constants.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { applyStencil } from '../grid/sampler.ts';
import type { RunContext } from '../run/context.ts';
import type { Plasma } from '../run/plasma.ts';
import { currentCentre } from '../surfaces/globalQuantities.ts';
import { sensitivities } from './sensitivities.ts';

export interface Variable {
  name: string;
  unit: string;
}

/** The matrices are by rows, and x, u and y are departures from the moment's own values. */
export interface LinearModel extends Record<'A' | 'B' | 'C' | 'D', number[][]> {
  states: Variable[];
  inputs: Variable[];
  /** Each output has its value at the moment itself. */
  outputs: (Variable & { value: number })[];
}

function outputsOf(
  { model, configuration }: RunContext,
  state: Equilibrium,
): LinearModel['outputs'] {
  const { machine, grid, sensors } = model;
  const sign = Math.sign(configuration.initial.plasmaCurrent);
  const { axis } = state.topology;
  const centre = currentCentre(grid, state);
  const { loops, probes } = sensors.read(state, sign);
  const family = (
    prefix: string,
    unit: string,
    members: { name: string }[],
    values: Float64Array,
  ): LinearModel['outputs'] =>
    members.map(({ name }, k) => ({ name: `${prefix}/${name}`, unit, value: values[k] }));
  return [
    { name: 'ip', unit: 'A', value: sign * state.ip },
    { name: 'r_mag', unit: 'm', value: axis.r },
    { name: 'z_mag', unit: 'm', value: axis.z },
    { name: 'r_cur', unit: 'm', value: centre.r },
    { name: 'z_cur', unit: 'm', value: centre.z },
    ...family('coil_currents', 'A', machine.circuits, state.currents),
    ...family('loops', 'Wb', machine.loops, loops),
    ...family('probes', 'T', machine.probes, probes),
  ];
}

/**
 * Linearises M dI/dt + R I = V for every conductor and for the plasma as one loop, where M includes
 * the plasma's motion. The inputs are the run's signals, without feedback, delay or saturation.
 *
 * A current that a supply imposes is an input u and no state. The others obey M_ff dI/dt + M_fu du/dt
 * + R I = V, so the states are x = I + M_ff⁻¹ M_fu u, which a jump of u leaves unchanged.
 *
 * @throws PlasmaFailure
 */
export function linearModel(context: RunContext, { equilibrium, balance }: Plasma): LinearModel {
  const { model, configuration, supplies } = context;
  const { machine, circuits } = model;
  const { count } = circuits;
  const slopes = sensitivities(model, equilibrium, (state) => [
    ...circuits.linkedFlux(state.currents, state.coupling),
    (TWO_PI * applyStencil(equilibrium.current, state.psi)) / equilibrium.ip,
    ...outputsOf(context, state).map(({ value }) => value),
  ]);
  const loops = Array.from({ length: count + 1 }, (_, k) => k);
  const free = loops.filter((k) => !supplies.driven.includes(k));
  const outputs = outputsOf(context, equilibrium);
  const outputRows = outputs.map((_, k) => count + 1 + k);
  const resistance = [...circuits.resistance, balance.ohmic.resistance];

  // These two give the imposed currents and the applied voltages for a unit of each signal.
  const imposed = new Matrix(count + 1, machine.circuits.length);
  const applied = new Matrix(free.length, machine.circuits.length);
  for (const [k, { kind }] of configuration.supplies.entries()) {
    if (kind === 'current') imposed.set(k, k, 1 / machine.circuits[k].referenceTurns);
    if (kind === 'voltage') applied.set(free.indexOf(k), k, 1);
  }
  const perFlux = inverse(slopes.selection(free, free));
  const induced = perFlux.mmul(slopes.selection(free, loops).mmul(imposed));
  const A = perFlux.clone().mulRowVector(free.map((k) => -resistance[k]));
  const C = slopes.selection(outputRows, free);
  const names = [
    ...machine.circuits.map(({ name }) => `coil_currents/${name}`),
    ...machine.passives.map(({ name }) => `passive_currents/${name}`),
    'ip',
  ];
  return {
    A: A.to2DArray(),
    B: perFlux.mmul(applied).sub(A.mmul(induced)).to2DArray(),
    C: C.to2DArray(),
    D: slopes.selection(outputRows, loops).mmul(imposed).sub(C.mmul(induced)).to2DArray(),
    states: free.map((k) => ({ name: names[k], unit: 'A' })),
    inputs: machine.circuits.map(({ name }, k) => ({
      name: `signals/${name}`,
      unit: configuration.supplies[k].kind === 'voltage' ? 'V' : 'A turns',
    })),
    outputs,
  };
}
