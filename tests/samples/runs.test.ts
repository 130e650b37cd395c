import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readInput } from '../../src/model/simulation/compiled.ts';
import { verticalGrowthRate } from '../../src/physics/equilibrium/linearResponse.ts';
import { Run } from '../../src/physics/run/run.ts';
import { operatingPoint } from '../../src/physics/run/verticalStability.ts';
import { configure } from '../../src/simulator/configure.ts';
import { controlsOf } from '../../src/simulator/controlsOf.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { findTwin } from '../../src/twins/twins.ts';
import { accepted, freshGrowthRate, relativeError, simulate } from '../physics/runs.ts';
import { sharedPath } from '../support/shared.ts';

const inputOf = (name, changes = {}) => ({
  ...JSON.parse(readFileSync(sharedPath('runs', `${name}.json`), 'utf8')),
  ...changes,
});
const STUDY = { operating_limits: 0 };
const d3d = new MachineModel(findTwin('d3d2024').machine);
const flagOf = ({ run }, kind) => run.flags.find((flag) => flag.kind === kind);

test('three times the Greenwald density ends at the density limit', () => {
  const outcome = simulate(d3d, inputOf('d3d_greenwald_x3'));
  expect(outcome.failure.reason).toMatch(/disrupts at 0\.\d+ s.*Greenwald density limit/);
  const crossing = outcome.trace('f_greenwald').findIndex((fraction) => fraction > 1);
  expect(flagOf(outcome, 'density')).toMatchObject({ step: crossing, time: 0.01 * crossing });
});

test('80 MW cross the no-wall limit, at a stated time', () => {
  const outcome = simulate(d3d, inputOf('d3d_beta_80MW'));
  const crossing = outcome.frames.findIndex(({ scalars }) => scalars.beta_n > 4 * scalars.li);
  expect(flagOf(outcome, 'beta')).toMatchObject({ step: crossing, time: 0.01 * crossing });
});

test.each(['d3d_ecoil_490kA', 'd3d_ecoil_step_10us'])('%s saturates the E-coil', (name) => {
  const { frames, run } = simulate(d3d, inputOf(name));
  expect(run.warnings).toContainEqual(
    expect.stringMatching(/^The supply of ecoilA saturates.*step 1\)/),
  );
  expect(frames.length).toBeGreaterThan(5);
  for (const { coilCurrents, coilVoltages } of frames) {
    d3d.machine.circuits.forEach(({ maxCurrent, maxVoltage }, k) => {
      expect(Math.abs(coilCurrents[k])).toBeLessThan(1.000001 * maxCurrent);
      expect(Math.abs(coilVoltages[k])).toBeLessThan(1.000001 * maxVoltage);
    });
  }
});

test('temperatures in keV are refused', () => {
  expect(readInput(inputOf('d3d_te_in_keV')).issues).toMatchObject([
    { path: 't_e_axis', message: expect.stringMatching(/^t_e_axis is in eV.*keV/) },
    { path: 't_i_axis' },
  ]);
});

describe.each([
  ['d3d_whole_imposed', 390, 406],
  ['d3d_greenwald_x3', 149, 609],
])('the growth rate of %s', (name, step, expected) => {
  test('is as stated for the equilibrium that was saved from it', () => {
    const input = accepted(inputOf(`${name}_restart_${step}`, STUDY));
    const run = new Run(d3d, configure(d3d, input));
    const [first] = scheduledSteps(input);
    const { growthRate } = run.step(controlsOf(run.context, first));
    // The stated rate holds p′ and FF′, whereas a run's freezes the current to the flux.
    const held = { ...operatingPoint(run.context, run.plasma), currentLaw: undefined };
    expect(relativeError(verticalGrowthRate(held), expected)).toBeLessThan(0.03);
    expect(relativeError(growthRate, expected)).toBeLessThan(0.05);
  });

  test('is never stale', () => {
    const input = inputOf(name, { ...STUDY, steps_num: step + 1 });
    const { frames } = simulate(d3d, input);
    for (const at of [step - 25, step])
      expect(
        relativeError(frames[at].growthRate, freshGrowthRate(d3d, input, frames[at])),
      ).toBeLessThan(0.05);
  });
});

test('the growth rate keeps up as a heated ITER plasma nears the limit of its wall', () => {
  const iter = new MachineModel(findTwin('iter').machine);
  const burning = { ...STUDY, h_mode: 2, lh_time: 1, tritium_fraction: 0.5, steps_num: 44 };
  const input = accepted(inputOf('iter_baseline_ramped', burning));
  const run = new Run(iter, configure(iter, input));
  const rates = [...scheduledSteps(input)].map((step) => ({
    reported: run.step(controlsOf(run.context, step)).growthRate,
    measured: verticalGrowthRate(operatingPoint(run.context, run.plasma), 20),
  }));
  expect(rates[43].measured).toBeGreaterThan(3 * rates[0].measured);
  for (const at of [23, 25, 34, 43])
    expect(relativeError(rates[at].reported, rates[at].measured)).toBeLessThan(0.05);
});

test('the flux that holds ITER’s current for 100 s is accounted for', () => {
  const iter = new MachineModel(findTwin('iter').machine);
  const { first, last, trace } = simulate(iter, inputOf('iter_fixed_ip_100s', STUDY));
  const { flux_consumed, flux_imposed, psi_axis, psi_boundary } = last.scalars;
  const dissipated =
    0.5 *
    trace('v_loop')
      .slice(1)
      .reduce((a, b) => a + b);
  expect(relativeError(flux_consumed, dissipated)).toBeLessThan(0.02);
  // The flux that the current sees lies between that of the axis and that of the boundary.
  const moved =
    Math.PI * (psi_axis + psi_boundary - first.scalars.psi_axis - first.scalars.psi_boundary);
  expect(relativeError(flux_imposed, flux_consumed + moved)).toBeLessThan(0.1);
});

test('the control coils hold the axis when step 0 raises the density', () => {
  const input = inputOf('d3d_ne5_at_step0', STUDY);
  const { failure, first, run } = simulate(d3d, input);
  expect(failure).toBeUndefined();
  expect(first.scalars.ne_avg / 5e19).toBeCloseTo(1, 6);
  expect(first.scalars.r_mag).toBeCloseTo(input.r_mag, 4);
  expect(run.warnings).toEqual([expect.stringContaining('start with a correction')]);
});

describe('transport', () => {
  const modelOf = (key) => new MachineModel(findTwin(key).machine);

  test('does not depend on time_step', () => {
    const iter = modelOf('iter');
    const [fine, coarse] = ['iter_t2_dt_0.02', 'iter_t2_dt_1'].map(
      (name) => simulate(iter, inputOf(name, STUDY)).last.scalars.te_axis,
    );
    expect(relativeError(coarse, fine)).toBeLessThan(0.03);
  });

  test('holds q on the axis near 1 through a ramp-down', () => {
    const { failure, trace } = simulate(d3d, inputOf('d3d_whole_imposed', STUDY));
    expect(failure).toBeUndefined();
    expect(Math.min(...trace('q_axis'))).toBeGreaterThan(0.85);
  });

  // SPARC's 24.3 MJ are the integral of its published TRANSP profiles over 20 m³, with nᵢ = 0.9 nₑ.
  test.each([
    ['iter_baseline_ramped', 'iter', 1, 353e6, 500e6],
    ['sparc_prd_8.7MA', 'sparc', 0.3, 24.3e6, 141e6],
  ])(
    'brings %s near its design confinement in H-mode and D-T',
    (name, key, lh_time, energy, fusion) => {
      const input = inputOf(name, { ...STUDY, h_mode: 2, lh_time, tritium_fraction: 0.5 });
      const { failure, last } = simulate(modelOf(key), input);
      expect(failure).toBeUndefined();
      expect(relativeError(last.scalars.h98, 1)).toBeLessThan(0.15);
      expect(relativeError(last.scalars.w_thermal, energy)).toBeLessThan(0.15);
      expect(relativeError(last.scalars.p_fusion, fusion)).toBeLessThan(0.4);
    },
  );

  test('counts the pressure of a hot boundary in beta_p', () => {
    const { last } = simulate(modelOf('iter'), inputOf('iter_baseline_150MW_pedestal', STUDY));
    expect(relativeError(last.scalars.beta_p, 0.39)).toBeLessThan(0.05);
  });
});
