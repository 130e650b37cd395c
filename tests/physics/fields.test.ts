import { describe, expect, test } from 'vitest';
import { ELECTRON_HEATERS, ION_HEATERS } from '../../src/model/simulation/stepFields.ts';
import { MU0 } from '../../src/physics/constants.ts';
import { kineticBetaP, machine, preset, relativeError, signals, vary } from './runs.ts';

// Each field of the input changes the result as its name says.

const base = vary();
const start = (fields, step) => vary({ steps_num: 1, ...fields }, step).first;
const ends = (values) => [values[0], values.at(-1)];
const peakAt = ({ run }, values) => run.rho[values.indexOf(Math.max(...values))];
const changed = ({ first, last }, name) =>
  relativeError(last.profiles[name][3], first.profiles[name][3]) > 1e-4;
const turns = machine.circuits.map(({ referenceTurns }) => referenceTurns);
/** The circuits, counted from 1, whose currents have left their signals. */
const corrected = ({ last }) =>
  signals.flatMap((signal, k) =>
    Math.abs(last.coilCurrents[k] * turns[k] - signal) > 1e-3 ? [k + 1] : [],
  );

describe('the start', () => {
  test('ip, b_tor and center', () => {
    expect(start({ ip: 1.45e6 }).scalars.ip).toBeCloseTo(1.45e6, 3);
    const { q95 } = base.first.scalars;
    expect(relativeError(start({ b_tor: 2 * preset.b_tor }).scalars.q95, 2 * q95)).toBeLessThan(
      0.005,
    );
    expect(
      relativeError(start({ center: 1.1 * preset.center }).scalars.q95, 1.1 * q95),
    ).toBeLessThan(0.02);
  });

  test('r_mag and z_mag lead to the nearby equilibrium, or have the control coils make one', () => {
    const near = start({ r_mag: preset.r_mag + 0.05, z_mag: preset.z_mag - 0.05 }).scalars;
    expect(near.z_mag).toBeCloseTo(base.first.scalars.z_mag, 4);
    const far = vary({ steps_num: 1, r_mag: 1.7, z_mag: 0.25 });
    expect([far.first.scalars.r_mag, far.first.scalars.z_mag]).toEqual([
      expect.closeTo(1.7, 5),
      expect.closeTo(0.25, 5),
    ]);
    expect(far.run.warnings[0]).toMatch(/control coils start with a correction/);
  });

  test('temperatures and Zeff are parabolas between their ends', () => {
    const { first, run } = vary({
      steps_num: 1,
      t_e_axis: 3000,
      t_e_bndry: 30,
      t_i_axis: 2000,
      t_i_bndry: 50,
      zeff_axis: 1.2,
      zeff_bndry: 3,
    });
    const { te, ti, zeff } = first.profiles;
    expect([...ends(te), ...ends(ti), ...ends(zeff)]).toEqual([
      3000,
      30,
      2000,
      50,
      expect.closeTo(1.2, 9),
      3,
    ]);
    expect(te[10]).toBeCloseTo(30 + 2970 * (1 - run.rho[10] ** 2), 6);
    expect(first.scalars.ne_avg).toBeLessThan(0.8 * base.first.scalars.ne_avg);
  });

  test('param_mode 1 follows its formula', () => {
    const { profiles } = start({ param_mode: 1, alpha_p: 2, alpha_ff: 1, beta_p: 3, beta_ff: 7 });
    const { pprime, ffprime, psi_n } = profiles;
    expect(relativeError(ffprime[0] / pprime[0], (7 / 3) * MU0 * preset.center ** 2)).toBeLessThan(
      1e-9,
    );
    expect(pprime[12] / pprime[0]).toBeCloseTo((1 - psi_n[12]) ** 2, 4);
    expect(ffprime[12] / ffprime[0]).toBeCloseTo(1 - psi_n[12], 4);
  });

  test('param_mode 2 weighs by |beta_p|, 0.5 if absent', () => {
    expect(start({ beta_p: -Number(preset.beta_p), beta_ff: 9 })).toEqual(base.first);
    expect(start({ beta_p: null })).toEqual(start({ param_mode: 1, beta_p: 0.5, beta_ff: 0.5 }));
  });

  test('param_mode 6 reads its tables against rho_initial, and runs as 1 without them', () => {
    const tables = {
      rho_initial: [0, 0.4, 1],
      plasma_pressure_derivative: [1e5, 1e5, 0],
      plasma_current_derivative: [3, 2, 0],
    };
    const { pprime, ffprime, psi_n } = start({ param_mode: 6, ...tables }).profiles;
    expect(ffprime[0] / pprime[0]).toBeCloseTo(3e-5, 12);
    psi_n.forEach((level, k) =>
      expect(pprime[k] / pprime[0]).toBeCloseTo(Math.min((1 - level) / 0.6, 1), 2),
    );
    expect(start({ param_mode: 6 })).toEqual(start({ param_mode: 1 }));
  });

  test('the mesh', () => {
    const { last, run } = vary({ boundary_size: 17, profile_size: 41, grid_coef: 0.5 });
    expect([last.boundary.length, last.profiles.te.length]).toEqual([17, 41]);
    expect(40 * (1 - run.rho[39])).toBeCloseTo(0.5, 1);
    expect(relativeError(last.scalars.w_thermal, base.last.scalars.w_thermal)).toBeLessThan(0.01);
    expect(vary({ steps_num: 1, grid_coef: 1e-6 }).run.rho).toEqual(base.run.rho);
    expect(vary({ steps_num: 1, grid_coef: 1 }).run.rho[1]).toBeCloseTo(1 / 23, 12);
  });
});

describe('time', () => {
  test('steps_num and time_step', () => {
    const longer = vary({ steps_num: 4, time_step: 0.02 });
    expect([base.frames.length, longer.frames.length]).toEqual([6, 4]);
    expect(longer.last.scalars.ip).toBeLessThan(base.last.scalars.ip);
  });

  test('ip_fixed_steps', () => {
    const ip = vary({ ip_fixed_steps: 3 }).trace('ip');
    expect(ip.map((value) => Math.abs(value - preset.ip) < 1e-3)).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  });

  test('time_step 0 makes each step the static equilibrium of its own signals', () => {
    const fields = { time_step: 0, steps_num: 3, vertical_stability_mode: 1 };
    const stronger = signals.map((signal) => 1.02 * signal);
    const { last } = vary(fields, {}, { step: 2, signals: stronger });
    expect(last.scalars.i_passive).toBe(0);
    expect(last.scalars.r_mag).toBeCloseTo(start(fields, { signals: stronger }).scalars.r_mag, 5);
    expect(last.scalars.r_mag).toBeLessThan(preset.r_mag - 0.005);
    expect(start({ time_step: 0, z_control_ref: 5 }).scalars.z_mag).toBeCloseTo(0.05, 5);
  });
});

describe('kinetics', () => {
  test.each([
    [0, false, false],
    [1, true, false],
    [2, false, true],
    [3, true, true],
    [4, true, true],
  ])(
    'kinetics_mode %i evolves the temperatures: %s, the density: %s',
    (mode, temperatures, density) => {
      const outcome = vary({ kinetics_mode: mode });
      expect(['te', 'ti', 'ne'].map((name) => changed(outcome, name))).toEqual([
        temperatures,
        temperatures,
        density,
      ]);
    },
  );

  test('kinetics_mode 4 imposes the profiles given, at their coordinates, and calculates the rest', () => {
    const given = { external_profile_norm_coords: [0, 0.8, 1], te_profile: [2000, 2000, 100] };
    const outcome = vary({ kinetics_mode: 4 }, given, {
      step: 3,
      ne_profile: [3, 3, 1],
      ti_profile: [900, 500, 50],
    });
    const { te, ti, ne } = outcome.last.profiles;
    expect([te[10], ...ends(ti), ...ends(ne)]).toEqual([2000, 900, 50, 3e19, 1e19]);
    expect(outcome.frames[2].profiles.ti[0]).not.toBe(outcome.first.profiles.ti[0]);
    expect(vary({}, given).frames).toEqual(base.frames);
  });

  test('density_mode, ne_avg and n0_bndry', () => {
    const mean = ({ last }) => last.scalars.ne_avg;
    const evolving = vary({ density_mode: 0, steps_num: 12 });
    expect(relativeError(mean(base), base.first.scalars.ne_avg)).toBeLessThan(1e-12);
    expect(mean(evolving)).toBeLessThan(0.995 * mean(base));
    expect(mean(vary({ density_mode: 0, steps_num: 12 }, { n0_bndry: 200 }))).toBeGreaterThan(
      1.01 * mean(evolving),
    );
    const dense = vary({ kinetics_mode: 0 }, { ne_avg: 4 }, { step: 5, ne_avg: 5 });
    expect(ends(dense.trace('ne_avg')).map((value) => value / 1e19)).toEqual([
      expect.closeTo(4, 9),
      expect.closeTo(5, 9),
    ]);
    expect(relativeError(dense.first.scalars.beta_p, kineticBetaP(dense.first))).toBeLessThan(0.02);
  });

  test('zeff_profile and nz_profile replace Zeff, which raises the resistance and the radiation', () => {
    const { profiles, scalars } = start({}, { zeff_profile: [3, 4] });
    expect(ends(profiles.zeff)).toEqual([3, 4]);
    expect(scalars.v_loop).toBeGreaterThan(1.4 * base.first.scalars.v_loop);
    expect(scalars.p_rad).toBeGreaterThan(1.4 * base.first.scalars.p_rad);
    const { zeff, ne } = start({}, { nz_profile: [0.1, 0.01] }).profiles;
    expect(zeff[0]).toBeCloseTo(1 + (30 * 1e18) / ne[0], 9);
  });

  test('each of the twenty heaters adds its power, where it is aimed, to its own species', () => {
    const all = (names, peak) =>
      Object.fromEntries(names.map((name, k) => [name, [0.1 * (k + 1), peak, 0.15, 2]]));
    const electrons = vary({}, all(ELECTRON_HEATERS, 0.3));
    const ions = vary({}, all(ION_HEATERS, 0.6));
    const rise = ({ last }, name) =>
      last.profiles[name].map((value, k) => value - base.last.profiles[name][k]);
    for (const [outcome, heating, own, other, peak] of [
      [electrons, 'heating_e', 'te', 'ti', 0.3],
      [ions, 'heating_i', 'ti', 'te', 0.6],
    ]) {
      expect(outcome.last.scalars.p_aux).toBeCloseTo(5.5e6, 3);
      expect(peakAt(outcome, outcome.last.profiles[heating])).toBeCloseTo(peak, 1);
      expect(Math.max(...rise(outcome, own))).toBeGreaterThan(
        4 * Math.max(...rise(outcome, other)),
      );
    }
  });

  test('ip_evolution and bt_evolution', () => {
    const { trace } = vary(
      {},
      { ip_evolution: 1.5, bt_evolution: 2.2 },
      { step: 5, ip_evolution: 1.55e6, bt_evolution: 2.3 },
    );
    expect(trace('ip')[2]).toBeCloseTo(1.52e6, 2);
    expect(trace('b_tor')[2]).toBeCloseTo(2.24, 9);
    expect(vary({}, {}, { step: 1, bt_evolution: 2.3 }).last.scalars.q95).toBeGreaterThan(
      1.02 * base.last.scalars.q95,
    );
  });
});

describe('control', () => {
  const long = { steps_num: 40, time_step: 5e-3, ip_fixed_steps: 40 };
  const position = ({ last }) => [last.scalars.r_mag, last.scalars.z_mag];
  const near = (r, z) => [expect.closeTo(r, 2.5), expect.closeTo(z, 2.5)];

  test('signals are ampere-turns, and a change of them induces eddy currents', () => {
    const { last, first } = vary(
      { virtual_stability_key: 1 },
      {},
      { step: 5, signals: signals.with(0, signals[0] - 2e5) },
    );
    expect(last.coilCurrents[0]).toBeCloseTo((signals[0] - 2e5) / 96, 6);
    expect(last.scalars.i_passive).toBeGreaterThan(1e3);
    expect(last.scalars.ip).toBeGreaterThan(first.scalars.ip);
  });

  test('control_mode 1 takes volts', () => {
    const volts = [...base.first.coilVoltages];
    const { first, last } = vary(
      { control_mode: 1, virtual_stability_key: 1 },
      { signals: volts },
      { step: 1, signals: volts.with(0, volts[0] - 500) },
    );
    expect(first.coilCurrents[3]).toBeCloseTo(base.first.coilCurrents[3], 6);
    expect(last.coilVoltages[0]).toBeCloseTo(volts[0] - 500, 4);
    expect(last.coilCurrents[0]).toBeLessThan(first.coilCurrents[0] - 500);
  });

  test('control_mode 2 shorts the passive_coils', () => {
    const outcome = vary({ control_mode: 2, passive_coils: [2, 3], virtual_stability_key: 1 });
    expect(corrected(outcome)).toEqual([2, 3]);
    expect(outcome.last.coilVoltages[1]).toBeCloseTo(0, 6);
    expect(vary({ passive_coils: [2, 3] }).frames).toEqual(base.frames);
  });

  test.each([
    [1, []],
    [2, [14, 15, 16, 17]],
    [3, [14, 15, 16, 17]],
    [4, [14, 15, 16, 17]],
    [5, [14, 15, 16, 17]],
    [6, [14, 15]],
  ])('vertical_stability_mode %i corrects the coils %j', (mode, coils) =>
    expect(corrected(vary({ steps_num: 3, vertical_stability_mode: mode }))).toEqual(coils),
  );

  test('the references, in cm, are reached through the control coils', () => {
    const outcome = vary({
      ...long,
      r_control_ref: 180,
      z_control_ref: 7,
      z_control_coils: [12, 13],
    });
    expect(position(outcome)).toEqual(near(1.8, 0.07));
    expect(corrected(outcome)).toEqual([12, 13, 16, 17]);
  });

  test('without control coils, the coefficients share the effort out', () => {
    const weights = (shares) => signals.map((_, k) => shares[k + 1] ?? 0);
    const outcome = vary({
      r_control_coils: [],
      z_control_coils: [],
      r_coefficients: weights({ 16: 1, 17: 1 }),
      z_coefficients: weights({ 12: 0.25, 13: 0.25, 14: 1, 15: 1 }),
      z_control_ref: 5,
    });
    const effort = (k) => outcome.last.coilCurrents[k] * turns[k] - signals[k];
    expect(corrected(outcome)).toEqual([12, 13, 14, 15, 16, 17]);
    expect(effort(11) / effort(13)).toBeCloseTo(0.25, 6);
    expect(effort(13) / effort(14)).toBeCloseTo(-1, 6);
  });

  test('r_evolution and z_evolution move the references, or else an artificial field', () => {
    const path = [
      { r_evolution: preset.r_mag, z_evolution: preset.z_mag },
      { step: 5, r_evolution: 1.81, z_evolution: -0.03 },
    ];
    const byCoils = vary(long, ...path);
    expect(position(byCoils)).toEqual(near(1.81, -0.03));
    expect(byCoils.last.scalars.b_artificial_r).toBe(0);
    const byField = vary({ vertical_stability_mode: 1 }, ...path);
    expect(position(byField)).toEqual([expect.closeTo(1.81, 4), expect.closeTo(-0.03, 4)]);
    expect(corrected(byField)).toEqual([]);
  });

  test('virtual_stability_key holds z_mag with no coil', () => {
    const outcome = vary({ virtual_stability_key: 1, z_mag: 0.06 });
    for (const z of outcome.trace('z_mag')) expect(z).toBeCloseTo(0.06, 4);
    expect(corrected(outcome)).toEqual([]);
    expect(Math.abs(outcome.last.scalars.b_artificial_r)).toBeGreaterThan(1e-4);
  });
});
