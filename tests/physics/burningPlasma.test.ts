import { describe, expect, test } from 'vitest';
import { readInput } from '../../src/model/simulation/compiled.ts';
import { ignoredFields } from '../../src/model/simulation/enabling.ts';
import {
  pedestalPressure,
  tau98,
  thresholdPower,
} from '../../src/physics/transport/confinement/scalings.ts';
import { coolingRate, meanCharge } from '../../src/physics/transport/impurities.ts';
import { effectiveCharge, ionsOf } from '../../src/physics/transport/ions.ts';
import { ALPHA_MASS, ionShare, reactivity } from '../../src/physics/transport/sources/fusion.ts';
import { kineticBetaP, preset, relativeError, variedInput, vary } from './runs.ts';

test('the fits give their published values', () => {
  for (const [ti, rate] of [
    [5e3, 1.366e-23],
    [1e4, 1.136e-22],
    [2e4, 4.33e-22],
  ])
    expect(relativeError(reactivity(ti), rate)).toBeLessThan(1e-3);
  expect(ionShare(10 * ALPHA_MASS * 1e4)).toBeCloseTo(0.199, 3);
  expect(ionShare(1e12)).toBeCloseTo(1, 3);
  expect(meanCharge('W', 1e4)).toBeCloseTo(54.45, 2);
  expect(relativeError(coolingRate('W', 1e4), 1.312e-31)).toBeLessThan(1e-3);
});

test('the scalings give ITER its design values', () => {
  const iter = {
    current: 15e6,
    field: 5.3,
    lineDensity: 1.01e20,
    majorRadius: 6.2,
    minorRadius: 2,
    elongation: 1.7,
    surface: 680,
    q95: 3,
    mass: 2.5,
  };
  expect(relativeError(tau98(iter, 87e6), 3.7)).toBeLessThan(0.03);
  expect(relativeError(thresholdPower(iter), 69e6)).toBeLessThan(0.02);
  // The pedestal rises with the power until it is as high as it can be, near 5 keV at 7·10¹⁹ m⁻³.
  expect(pedestalPressure(iter, 20e6) / pedestalPressure(iter, 10e6)).toBeCloseTo(2 ** 0.42, 9);
  expect(relativeError(pedestalPressure(iter, 1e9), 120e3)).toBeLessThan(0.1);
});

test('a mix of impurities is neutral, and has the Zeff that it was given', () => {
  const impurities = [
    { name: 'He', share: 0.9 },
    { name: 'W', share: 0.1 },
  ];
  const composition = { fuel: { H: 0, D: 1, T: 0 }, impurities, fluid: 'all' };
  const plasma = {
    te: Float64Array.of(3e3),
    ne: Float64Array.of(1e20),
    zeff: Float64Array.of(2.5),
  };
  const { main, impurity } = ionsOf(composition, plasma);
  const moment = (power) =>
    (main[0] + impurity[0] * (0.9 * 2 ** power + 0.1 * meanCharge('W', 3e3) ** power)) / 1e20;
  expect([moment(1), moment(2)]).toEqual([expect.closeTo(1, 12), expect.closeTo(2.5, 12)]);
  expect(effectiveCharge(composition, { ...plasma, nz: impurity })[0]).toBeCloseTo(2.5, 12);
});

/** A run whose current and position are held, so that only transport is at stake. */
const held = (fields, start = {}, ...later) =>
  vary(
    { ip_fixed_steps: 1000, virtual_stability_key: 1, operating_limits: 0, ...fields },
    { r_evolution: preset.r_mag, ...start },
    ...later,
  );
const heater = (megawatts) => [megawatts, 0.2, 0.4, 2];

describe('a D-T plasma that enters H-mode', () => {
  const timeStep = 2e-3;
  const { trace, frames, last, run } = held(
    {
      steps_num: 51,
      time_step: timeStep,
      h_mode: 2,
      lh_time: 0.011,
      pedestal_mode: 1,
      pedestal_te: 600,
      tritium_fraction: 0.5,
      impurity_c: 1,
      impurity_w: 0.001,
      wall_reflection: 0.7,
      inj_efficiency: [0.3],
      ech_efficiency: [0, -0.1],
    },
    { ech2: heater(3), inj1: heater(5), n0_bndry: 5 },
  );
  const integral = (name) => {
    const values = trace(name);
    return timeStep * (values.reduce((a, b) => a + b) - (values[0] + values.at(-1)) / 2);
  };

  test('builds its pedestal from the given time, up to the given height', () => {
    expect(trace('h_mode').indexOf(1)).toBe(6);
    const top = run.rho.findIndex((rho) => Math.abs(rho - 0.93) < 1e-12);
    expect(frames[6].profiles.te[top]).toBeLessThan(400);
    for (const name of ['te', 'ti'])
      expect(relativeError(last.profiles[name][top], 600)).toBeLessThan(0.01);
  });

  test('has the pedestal’s pressure and bootstrap current in its equilibrium', () => {
    expect(relativeError(last.scalars.beta_p, kineticBetaP(last))).toBeLessThan(0.03);
    for (const name of ['pprime', 'j_bootstrap'])
      expect(last.profiles[name].at(-2)).toBeGreaterThan(2 * frames[5].profiles[name].at(-2));
  });

  test('closes its energy and particle balances within 2 %', () => {
    const supplied = integral('p_aux') + integral('p_ohmic') + integral('p_alpha');
    const lost = integral('p_loss') + integral('p_rad') + integral('p_neutrals');
    const gained = last.scalars.w_thermal - frames[0].scalars.w_thermal;
    expect(Math.abs(gained - supplied + lost)).toBeLessThan(0.02 * supplied);
    const [before, after] = [frames[0], last].map(({ scalars }) => scalars.ne_avg * scalars.volume);
    const fuelled = integral('particle_source') - integral('particle_loss');
    expect(Math.abs(after - before - fuelled)).toBeLessThan(0.02 * before);
  });

  test('reports each source, and the current that its heaters drive', () => {
    const { p_rad, p_brems, p_impurity, p_cyclotron, p_alpha, p_fusion, i_driven } = last.scalars;
    expect(Math.min(p_brems, p_impurity, p_cyclotron, p_alpha)).toBeGreaterThan(0);
    expect(relativeError(p_rad, p_brems + p_impurity + p_cyclotron)).toBeLessThan(1e-12);
    expect(p_fusion / p_alpha).toBeCloseTo(17.6 / 3.5, 9);
    // ζ = 32.7 n₂₀ R I/(P T), with the values near the heaters' peak.
    const { te, ne } = last.profiles;
    const expected =
      ((0.3 * 5e6 - 0.1 * 3e6) * (te[7] / 1e3)) / (32.7 * (ne[7] / 1e20) * last.scalars.r_geo);
    expect(relativeError(i_driven, expected)).toBeLessThan(0.15);
  });
});

test('H-mode starts at the threshold, and lasts until the power is half of it', () => {
  const { frames, trace } = held(
    { steps_num: 41, time_step: 0.01, h_mode: 1, lh_factor: 2, pedestal_factor: 0.5 },
    { ech1: heater(0) },
    { step: 15, ech1: heater(9) },
    { step: 35, ech1: heater(0) },
  );
  const margins = frames.map(
    ({ scalars: { p_aux, p_ohmic, p_rad, p_lh } }) => (p_aux + p_ohmic - p_rad) / (2 * p_lh),
  );
  const first = trace('h_mode').indexOf(1);
  const last = trace('h_mode').lastIndexOf(1);
  expect(trace('h_mode').slice(first, last)).not.toContain(0);
  expect(margins[first - 1]).toBeLessThan(1);
  expect(margins[first]).toBeGreaterThan(0.9);
  expect(margins[last]).toBeGreaterThan(0.49);
  expect(margins[last]).toBeLessThan(0.7);
});

test.each([0.6, 1.1])('transport that is scaled to H98 = %f settles there', (h98_target) => {
  const { last } = held(
    { steps_num: 5, time_step: 0.3, transport_model: 3, h98_target },
    { inj1: heater(3) },
  );
  expect(relativeError(last.scalars.h98, h98_target)).toBeLessThan(0.01);
});

test.each([0, 1, 2])('transport model %i does not depend on time_step', (transport_model) => {
  const [fine, coarse] = [25, 1].map(
    (steps) =>
      held({ transport_model, steps_num: steps + 1, time_step: 0.05 / steps }, { ech1: heater(5) })
        .last.scalars,
  );
  for (const name of ['te_axis', 'ti_axis', 'w_thermal', 'beta_p'])
    expect(relativeError(coarse[name], fine[name]), name).toBeLessThan(0.03);
});

test('sawteeth hold q on the axis near 1, and flatten the core', () => {
  const [without, { scalars }] = [0, 1].map(
    (sawteeth) => held({ sawteeth, steps_num: 5, time_step: 0.5 }, { ech1: [2, 0, 0.3, 2] }).last,
  );
  expect(without.scalars.q_axis).toBeLessThan(0.8);
  expect(scalars.q_axis).toBeGreaterThan(0.9);
  expect(scalars.te_axis).toBeLessThan(0.85 * without.scalars.te_axis);
});

test.each([
  [{ tritium_fraction: 0.7, hydrogen_fraction: 0.4 }, 'tritium_fraction'],
  [{ impurity_he: 1, zeff_bndry: 2.5 }, 'zeff_bndry'],
  [{ h_mode: 2, lh_time: 1, hl_time: 0.5 }, 'hl_time'],
  [{ h_mode: 1, pedestal_mode: 1 }, 'pedestal_te'],
  [{ h_mode: 1, pedestal_mode: 1, pedestal_te: 4.5 }, 'pedestal_te'],
])('%j is refused', (fields, path) => {
  expect(readInput(variedInput(fields)).issues).toMatchObject([{ path }]);
});

test('the fields of a model or a mode that is not chosen are ignored', () => {
  expect(readInput(variedInput({ chi_e: -1, pedestal_mode: 1, lh_time: 'soon' })).issues).toEqual(
    [],
  );
  const ignored = ignoredFields({ h_mode: 1, transport_model: 3 });
  expect(['lh_time', 'pedestal_te', 'stiffness'].every((field) => ignored.has(field))).toBe(true);
  expect(['hl_ratio', 'h98_target', 'bohm_e'].some((field) => ignored.has(field))).toBe(false);
});
