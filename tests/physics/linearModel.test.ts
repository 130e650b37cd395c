import { EigenvalueDecomposition, Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import { machine, relativeError, signals, simulate, vary } from './runs.ts';

const volts = machine.circuits.map((one, k) => (one.resistance * signals[k]) / one.referenceTurns);
const TIME_STEP = 2e-4;
const STEPS = 40;
const FREE = {
  vertical_stability_mode: 1,
  operating_limits: 0,
  time_step: TIME_STEP,
  steps_num: STEPS + 1,
};

/** One kick pushes the plasma up, and the other is on the solenoid. */
const KICKS = [
  { pattern: { 13: 1, 14: -1 }, names: ['z_mag', 'coil_currents/PF7U', 'loops/FL03'] },
  { pattern: { 0: 10 }, names: ['ip', 'r_mag'] },
];

/** What a step of the signals changes in a run. The difference of two kicks leaves out the drift of the profiles. */
function nonlinearResponse(fields, first, kick) {
  const [up, down] = [1, -1].map((side) => {
    const kicked = { step: 1, signals: first.map((signal, k) => signal + side * kick[k]) };
    const { scalars, coilCurrents, loops } = vary(fields, { signals: first }, kicked).last;
    return {
      ip: scalars.ip,
      r_mag: scalars.r_mag,
      z_mag: scalars.z_mag,
      'coil_currents/PF7U': coilCurrents[13],
      'loops/FL03': loops[2],
    };
  });
  return (name) => (up[name] - down[name]) / 2;
}

test.each([
  ['currents', { control_mode: 0 }, signals, 2000],
  ['voltages', { control_mode: 1 }, volts, 200],
  ['currents and shorted coils', { control_mode: 2, passive_coils: [10, 11] }, signals, 2000],
])(
  'with %s, the linear model has the growth rate and the step response of a run',
  (_name, mode, first, push) => {
    const fields = { ...mode, ...FREE };
    const { run, last } = vary({ ...fields, steps_num: 1 }, { signals: first });
    const { A, B, C, D, states, inputs, outputs } = run.linearModel();
    expect([A.length, B[0].length, C.length]).toEqual([states.length, 17, outputs.length]);
    expect(inputs[0]).toEqual({
      name: 'signals/CS',
      unit: mode.control_mode === 1 ? 'V' : 'A turns',
    });
    const unstable = new EigenvalueDecomposition(A).realEigenvalues.filter((rate) => rate > 0);
    expect(unstable).toHaveLength(1);
    expect(relativeError(unstable[0], last.growthRate)).toBeLessThan(0.03);

    const implicit = Matrix.eye(A.length).sub(new Matrix(A).mul(TIME_STEP));
    for (const { pattern, names } of KICKS) {
      const kick = first.map((_, k) => push * (pattern[k] ?? 0));
      const u = Matrix.columnVector(kick);
      const driven = new Matrix(B).mmul(u).mul(TIME_STEP);
      let x = Matrix.zeros(A.length, 1);
      for (let step = 0; step < STEPS; step++) x = solve(implicit, x.add(driven));
      const y = new Matrix(C).mmul(x).add(new Matrix(D).mmul(u)).to1DArray();
      const change = nonlinearResponse(fields, first, kick);
      for (const name of names) {
        const row = outputs.findIndex((output) => output.name === name);
        expect(relativeError(y[row], change(name)), name).toBeLessThan(0.1);
      }
    }
  },
);

test.each([
  ['d3d2024', 100, 140],
  ['mastu', 10, 30],
  ['iter', 10, 30],
])('the unstable eigenvalue is the rate at which a plasma of %s falls', (key, early, late) => {
  const twin = new MachineModel(findTwin(key).machine);
  const { input } = presetsOf(key).find((preset) => preset.key === 'vertical-displacement');
  const { A } = simulate(twin, { ...input, steps_num: early + 1 }).run.linearModel();
  const z = simulate(twin, { ...input, steps_num: late + 11 }).trace('z_mag');
  const fall = (from) => z[from + 10] - z[from];
  const rate = Math.log(fall(late) / fall(early)) / ((late - early) * input.time_step);
  expect(
    relativeError(Math.max(...new EigenvalueDecomposition(A).realEigenvalues), rate),
  ).toBeLessThan(0.1);
});

test('a plasma that no conductor slows has no linear model, which would call it stable', () => {
  const { input } = presetsOf('nsfntt2024').find((preset) => preset.key === 'equilibrium');
  const twin = new MachineModel(findTwin('nsfntt2024').machine);
  const { run, last } = simulate(twin, { ...input, alpha_ff: 0.5 });
  expect(last.growthRate).toBeNull();
  expect(() => run.linearModel()).toThrow(/step 0 has no linear model.*no conductor can slow/);
});
