/** The plasma and its circuits near one moment, as dx/dt = A x + B u and y = C x + D u. */
import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { TWO_PI } from '../constants.ts';
import { wallRate } from '../control/wallRate.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { PlasmaFailure } from '../errors.ts';
import { applyStencil } from '../grid/sampler.ts';
import { differences, dot, indicesUpTo, scaled } from '../numerics/vectors.ts';
import type { RunContext } from '../run/context.ts';
import { FrozenCurrent } from '../run/frozenCurrent.ts';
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
 * The equations d(flux)/dt + drop = V of every conductor, of every inner face of the radial grid, and
 * of the plasma as one loop. Each matrix has a column for the current of each of these.
 */
function loopEquations(
  context: RunContext,
  plasma: Plasma,
): Record<'fluxes' | 'drops' | 'outputs', Matrix> {
  const { model } = context;
  const { circuits } = model;
  const { equilibrium, geometry, profiles } = plasma;
  const frozen = new FrozenCurrent(model.domain, plasma);
  const shares = scaled(differences(profiles.enclosed), 1 / profiles.enclosed.at(-1)!);
  const slopes = sensitivities(model, plasma, frozen, (state, gained) => {
    const voltages = frozen.voltagesOf(gained);
    return [
      ...circuits.linkedFlux(state.currents, state.coupling),
      // A face's flux is its own inductance times its current, which is filled in below.
      ...geometry.inductance.map(() => 0),
      (TWO_PI * applyStencil(equilibrium.current, state.psi)) / equilibrium.ip,
      ...circuits.resistance.map((ohms, k) => ohms * state.currents[k]),
      ...scaled(differences(voltages), -1),
      dot(shares, voltages),
      ...outputsOf(context, state).map(({ value }) => value),
    ];
  });
  const size = slopes.columns;
  const rows = (from: number, to: number): Matrix => slopes.subMatrix(from, to - 1, 0, size - 1);
  const fluxes = rows(0, size);
  for (const [k, inductance] of geometry.inductance.entries())
    fluxes.set(circuits.count + k, circuits.count + k, inductance);
  return { fluxes, drops: rows(size, 2 * size), outputs: rows(2 * size, slopes.rows) };
}

/**
 * The plasma has no mass here. So where the wall can no longer slow it, its growth rate passes through
 * infinity and comes back as a stable pole, and the model would be wrong on the unsafe side.
 */
function checkInstability(A: Matrix, growthRate: number, wall: number): void {
  if (growthRate <= wall) return;
  if (new EigenvalueDecomposition(A).realEigenvalues.every((rate) => rate <= wall / 2))
    throw new PlasmaFailure('no conductor can slow the vertical instability');
}

/**
 * Linearises M dI/dt + R I = V, where M and R include the plasma's motion. The inputs are the run's
 * signals, without feedback, delay or saturation.
 *
 * A current that a supply imposes is an input u and no state. The others obey M_ff dI/dt + M_fu du/dt
 * + R_ff I + R_fu u = V, so the states are x = I + M_ff⁻¹ M_fu u, which a jump of u leaves unchanged.
 *
 * @param growthRate The vertical growth rate that was measured on the plasma [1/s].
 * @throws PlasmaFailure
 */
export function linearModel(context: RunContext, plasma: Plasma, growthRate = 0): LinearModel {
  const { model, configuration, supplies } = context;
  const { machine } = model;
  const { fluxes, drops, outputs } = loopEquations(context, plasma);
  const loops = [...indicesUpTo(fluxes.rows)];
  const free = loops.filter((k) => !supplies.driven.includes(k));

  // These two give the imposed currents and the applied voltages for a unit of each signal.
  const imposed = new Matrix(loops.length, machine.circuits.length);
  const applied = new Matrix(free.length, machine.circuits.length);
  for (const [k, { kind }] of configuration.supplies.entries()) {
    if (kind === 'current') imposed.set(k, k, 1 / machine.circuits[k].referenceTurns);
    if (kind === 'voltage') applied.set(free.indexOf(k), k, 1);
  }
  const perFlux = inverse(fluxes.selection(free, free));
  const induced = perFlux.mmul(fluxes.subMatrixRow(free).mmul(imposed));
  const driving = applied.sub(drops.subMatrixRow(free).mmul(imposed));
  const A = perFlux.mmul(drops.selection(free, free)).neg();
  checkInstability(A, growthRate, wallRate(model, plasma.equilibrium));
  const C = outputs.subMatrixColumn(free);
  const names = [
    ...machine.circuits.map(({ name }) => `coil_currents/${name}`),
    ...machine.passives.map(({ name }) => `passive_currents/${name}`),
    ...Array.from(
      plasma.geometry.cellFaces.subarray(1, -1),
      (rho) => `diffused_currents/${rho.toFixed(3)}`,
    ),
    'ip',
  ];
  return {
    A: A.to2DArray(),
    B: perFlux.mmul(driving).sub(A.mmul(induced)).to2DArray(),
    C: C.to2DArray(),
    D: outputs.mmul(imposed).sub(C.mmul(induced)).to2DArray(),
    states: free.map((k) => ({ name: names[k], unit: 'A' })),
    inputs: machine.circuits.map(({ name }, k) => ({
      name: `signals/${name}`,
      unit: configuration.supplies[k].kind === 'voltage' ? 'V' : 'A turns',
    })),
    outputs: outputsOf(context, plasma.equilibrium),
  };
}
