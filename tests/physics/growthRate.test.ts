import { EigenvalueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { fluxFunctionOf, meanOf } from '../../src/physics/equilibrium/currentProfile.ts';
import { verticalGrowthRate } from '../../src/physics/equilibrium/linearResponse.ts';
import { nodeValues } from '../../src/physics/equilibrium/nodeValues.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { dot, tabulate, total } from '../../src/physics/numerics/vectors.ts';
import { Run } from '../../src/physics/run/run.ts';
import { operatingPoint } from '../../src/physics/run/verticalStability.ts';
import { withFoot } from '../../src/physics/transport/foot.ts';
import { remainingSteps } from '../../src/runs/history.ts';
import { configure } from '../../src/simulator/configure.ts';
import { controlsOf } from '../../src/simulator/controlsOf.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import { accepted, relativeError, simulate } from './runs.ts';

const CELL = 0.08;

/** A row of nodes that crosses the boundary, shifted by a share of a cell. */
function rowOfNodes(shift) {
  const psiN = tabulate(6, (k) => 1 + CELL * (shift + k - 5));
  return { count: psiN.length, psiN, spread: psiN.map(() => CELL) };
}

test.each([0, 0.3, 0.5, 0.9])(
  'a layer thinner than a cell keeps its sum and centre, shifted by %f',
  (shift) => {
    const layer = fluxFunctionOf((psiN) => Math.max(1 - Math.abs(psiN - 0.96875) * 64, 0));
    const row = rowOfNodes(shift);
    const values = nodeValues(layer, row);
    expect(total(values) * CELL).toBeCloseTo(1 / 64, 10);
    expect(dot(values, row.psiN) / total(values)).toBeCloseTo(0.96875, 10);
  },
);

test('a smooth current is not averaged', () => {
  const row = rowOfNodes(0.3);
  const parabola = (psiN) => Math.max(1 - psiN * psiN, 0);
  nodeValues(fluxFunctionOf(parabola), row).forEach((value, k) =>
    expect(value).toBeCloseTo(parabola(row.psiN[k]), 5),
  );
});

test('the foot ends the current on the boundary, and keeps the pressure of the core', () => {
  const slope = fluxFunctionOf((psiN) => 1 + psiN);
  const footed = withFoot(slope);
  expect(footed.at(-1)).toBe(0);
  expect(footed.subarray(0, 460)).toEqual(slope.subarray(0, 460));
  expect(meanOf(footed)).toBeCloseTo(1.5, 12);
});

const STEP = 30;
/** A kicked run takes this many steps in a growth time, and its kick's ampere-turns are this share of Ip. */
const STEPS_PER_GROWTH = 32;
const KICK = 1e-4;

const inputOf = (key, name) => ({
  ...presetsOf(key).find((preset) => preset.key === name).input,
  steps_num: STEP + 1,
});

// ITER's and DTT's plasmas change their size as they fall. Their currents, frozen to the flux, then add a tenth to the rate.
describe.each([
  ['d3d2024', 'h-mode'],
  ['iter', 'baseline'],
  ['sparc', 'reference-discharge'],
  ['dtt', 'flat-top'],
])('in %s, %s', (key, name) => {
  const { machine } = findTwin(key);
  const input = inputOf(key, name);
  let model;
  const held = () => simulate((model ??= new MachineModel(machine)), input);

  /** The heights of the axis, in minor radii, after the feedback is switched off and the coils kick. */
  function heightsAfterKick(side) {
    const { run, last } = held();
    const { ne_avg, ech1, inj1 } = input.steps[0];
    const signals = machine.circuits.map(({ referenceTurns }, k) => {
      const kick = [1, -1][input.z_control_coils.indexOf(k + 1)] ?? 0;
      return referenceTurns * last.coilCurrents[k] + side * kick * KICK * input.ip;
    });
    const free = accepted({
      ...input,
      vertical_stability_mode: 1,
      operating_limits: 0,
      time_step: 1 / (STEPS_PER_GROWTH * 1.05 * last.growthRate),
      steps_num: STEP + 6 * STEPS_PER_GROWTH,
      steps: [{ step: 0, signals, ne_avg, ech1, inj1 }],
    });
    const falling = new Simulation(model, free);
    falling.startFrom(run);
    const heights = [];
    for (const step of remainingSteps(falling, free)) {
      const { time, snapshot } = falling.step(step);
      const z = (snapshot.scalars.z_mag - last.scalars.z_mag) / last.scalars.minor_radius;
      heights.push({ time, z });
      if (Math.abs(z) > 0.015) break;
    }
    return heights;
  }

  test('the growth rate is that of a kicked run, and of the linear model', () => {
    const { run, last } = held();
    const [up, down] = [1, -1].map(heightsAfterKick);
    // The difference of two kicks leaves out the drift of the profiles.
    const end = Math.min(up.length, down.length) - 1;
    const [first, middle, third] = [2, 1, 0].map((back) => end - back * 24);
    const fall = (from, to) => up[to].z - down[to].z - up[from].z + down[from].z;
    const rate =
      Math.log(fall(middle, third) / fall(first, middle)) / (up[third].time - up[middle].time);
    const eigenvalue = Math.max(
      ...new EigenvalueDecomposition(run.linearModel().A).realEigenvalues,
    );
    expect(relativeError(last.growthRate, rate)).toBeLessThan(0.07);
    expect(relativeError(eigenvalue, rate)).toBeLessThan(0.07);
    expect(relativeError(eigenvalue, last.growthRate)).toBeLessThan(0.05);
  });
});

test('a double null with a pedestal stays balanced, and has a fresh growth rate on both grids', () => {
  const input = accepted(inputOf('sparc', 'reference-discharge'));
  const [standard, fine] = [65, 129].map((size) => {
    const model = new MachineModel(findTwin('sparc').machine, size);
    const run = new Run(model, configure(model, input));
    return Array.from(scheduledSteps(input), (step) => {
      const { growthRate, scalars, strikePoints } = run.step(controlsOf(run.context, step));
      expect(Math.abs(scalars.z_mag)).toBeLessThan(1e-4);
      expect(strikePoints.map(([, z]) => Math.sign(z))).toEqual([-1, -1]);
      if (step.step % 10 > 0) return growthRate;
      const fresh = verticalGrowthRate(operatingPoint(run.context, run.plasma), growthRate, 0.01);
      expect(relativeError(growthRate, fresh)).toBeLessThan(0.08);
      return fresh;
    });
  });
  for (const step of [10, 20, 30])
    expect(relativeError(standard[step], fine[step])).toBeLessThan(0.05);
});

test('a stable plasma without a wall is seen to become unstable', () => {
  // The signals ramp the current by a third in 0.1 ms, and its skin stretches the plasma.
  const model = new MachineModel(findTwin('isttok2024').machine);
  const ramp = { steps_num: 101, time_step: 1e-6, operating_limits: 0 };
  const { first, last, run } = simulate(model, { ...presetsOf('isttok2024')[0].input, ...ramp });
  expect([first.growthRate, last.growthRate]).toEqual([0, null]);
  expect(run.warnings).toContainEqual(expect.stringMatching(/No conductor slows/));
});
