import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import {
  machine,
  model,
  preset,
  relativeError,
  signals,
  simulate,
  variedInput,
  vary,
} from './runs.ts';

const [solenoid] = machine.circuits;
const voltageRun = { control_mode: 1 };
const volts = machine.circuits.map((one, k) => (one.resistance * signals[k]) / one.referenceTurns);
const kick = { step: 1, signals: signals.with(13, signals[13] + 2e3).with(14, signals[14] - 2e3) };

const withRatings = (names, ratings) =>
  new MachineModel(
    {
      ...machine,
      circuits: machine.circuits.map((one) =>
        names.test(one.name) ? { ...one, ...ratings } : one,
      ),
    },
    33,
  );

describe('a supply saturates', () => {
  const jump = { step: 1, signals: signals.with(0, signals[0] - 3e5) };

  test('in voltage, and its current then catches up with the signal', () => {
    const { frames, run } = vary({ steps_num: 8, time_step: 1e-3 }, {}, jump);
    expect(frames[1].coilVoltages[0] / solenoid.maxVoltage).toBeCloseTo(-1, 6);
    expect(frames[7].coilCurrents[0]).toBeCloseTo(jump.signals[0] / 96, 6);
    expect(run.flags[0]).toEqual({
      kind: 'voltage',
      circuit: 'CS',
      step: 1,
      time: 1e-3,
      message: `The supply of CS saturates at its estimated voltage rating of -${solenoid.maxVoltage} V, first at 0.001 s (step 1).`,
    });
  });

  test('not with operating_limits 0, which only flags it', () => {
    const { frames, run } = vary({ steps_num: 2, time_step: 1e-3, operating_limits: 0 }, {}, jump);
    expect(frames[1].coilCurrents[0]).toBe(jump.signals[0] / 96);
    expect(run.warnings[0]).toMatch(/^CS exceeds its estimated voltage rating/);
  });

  test.each([
    ['currents', {}, signals, jump.signals],
    ['voltages', voltageRun, volts, volts.with(0, -1000)],
  ])('in current, when the signals are %s', (_name, fields, first, later) => {
    const weak = withRatings(/^CS/, { maxCurrent: 500 });
    const input = variedInput(fields, { signals: first }, { step: 1, signals: later });
    const { last, run } = simulate(weak, input);
    expect(last.coilCurrents[0]).toBeCloseTo(-500, 6);
    expect(run.flags).toContainEqual(expect.objectContaining({ kind: 'current', circuit: 'CS' }));
  });

  test('at zero if it is unipolar, also in a static run', () => {
    const { last, run } = simulate(
      withRatings(/^CS/, { polarity: 1 }),
      variedInput({ time_step: 0, steps_num: 1 }),
    );
    expect(last.coilCurrents[0]).toBe(0);
    expect(run.warnings).toEqual([expect.stringMatching(/rating of 0 A, first at step 0/)]);
  });

  test('in the feedback too, and a long step does not hide the loss of the plasma', () => {
    const weak = withRatings(/^PF7/, { maxVoltage: 100 });
    const shove = { step: 1, signals: signals.with(9, signals[9] + 2e5) };
    const input = variedInput({ time_step: 0.05, steps_num: 4, ip_fixed_steps: 4 }, {}, shove);
    expect(simulate(weak, input).failure.reason).toMatch(
      /vertical displacement.*at their ratings: PF7/,
    );
    expect(simulate(weak, { ...input, operating_limits: 0 }).failure).toBeUndefined();
  });

  test('whatever the signals ask, in every control mode', () => {
    const pushes = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 17, maxLength: 17 });
    const property = fc.property(pushes, fc.constantFrom(0, 1, 2), (push, control_mode) => {
      const [first, unit] = control_mode === 1 ? [volts, 500] : [signals, 2e5];
      const wild = { step: 1, signals: first.map((signal, k) => signal + unit * push[k]) };
      const fields = { control_mode, passive_coils: [2], time_step: 1e-4, steps_num: 3 };
      for (const { coilVoltages } of vary(fields, { signals: first }, wild).frames) {
        machine.circuits.forEach(({ maxVoltage }, k) =>
          expect(Math.abs(coilVoltages[k])).toBeLessThan(1.000001 * maxVoltage),
        );
      }
    });
    fc.assert(property, { seed: 20, numRuns: 9 });
  });
});

describe('a supply’s delay', () => {
  test('shifts the signals, also by a part of a step', () => {
    const ramp = { step: 5, signals: signals.with(0, signals[0] - 9600) };
    const { frames } = vary({ time_step: 1e-3, supply_delay: 2.5e-3 }, {}, ramp);
    const rises = frames.map(({ coilCurrents }) => signals[0] / 96 - coilCurrents[0]);
    expect(rises).toEqual([0, 0, 0, 10, 30, 50].map((rise) => expect.closeTo(rise, 6)));
  });

  test('holds up the feedback, which loses the plasma if it is longer than the growth time', () => {
    const run = (supply_delay) =>
      simulate(model, variedInput({ steps_num: 50, ip_fixed_steps: 50, supply_delay }, {}, kick));
    expect(Math.abs(run(2e-4).last.scalars.z_mag - preset.z_mag)).toBeLessThan(2e-3);
    const late = run(0.01);
    expect(Math.max(...late.trace('z_mag').map(Math.abs))).toBeGreaterThan(0.1);
    expect(late.failure.reason).toMatch(/supply_delay is in seconds.*about 0\.001\d s/);
  });

  // ITER and DTT have coils inside the wall, and the third has a wall that is much quicker than its instability.
  test.each([
    ['iter', 0.03],
    ['dtt', 0.2],
    ['maritime2024', 0.2],
  ])('is borne by the feedback of %s at %f of the growth time', (key, share) => {
    const twin = new MachineModel(findTwin(key).machine, 33);
    const { input } = presetsOf(key)[0];
    const { scalars, growthRate } = simulate(twin, { ...input, steps_num: 1 }).first;
    const rise = 0.01 * scalars.minor_radius;
    const { failure, trace } = simulate(twin, {
      ...input,
      operating_limits: 0,
      supply_delay: share / growthRate,
      time_step: 0.5 / growthRate,
      steps_num: 20,
      z_control_ref: 100 * (scalars.z_mag + rise),
      steps: input.steps.slice(0, 1),
    });
    expect(failure).toBeUndefined();
    for (const z of trace('z_mag').slice(15))
      expect(relativeError(z - scalars.z_mag, rise)).toBeLessThan(0.25);
  });
});

test('sensor noise has its stated size, follows its seed, and leaves the plasma alone', () => {
  const noisy = (noise_seed) =>
    vary({ steps_num: 12, loop_noise: 1e-3, probe_noise: 2e-4, noise_seed });
  const [clean, first, again, other] = [vary({ steps_num: 12 }), noisy(1), noisy(1), noisy(2)];
  for (const [name, size] of [
    ['loops', 1e-3],
    ['probes', 2e-4],
  ]) {
    const errors = first.frames.flatMap((frame, step) =>
      [...frame[name]].map((value, k) => value - clean.frames[step][name][k]),
    );
    expect(relativeError(Math.hypot(...errors) / Math.sqrt(errors.length), size)).toBeLessThan(
      0.15,
    );
    expect(new Set(errors).size).toBe(errors.length);
  }
  expect(again.frames).toEqual(first.frames);
  expect(other.last.loops).not.toEqual(first.last.loops);
  expect(first.last.scalars).toEqual(clean.last.scalars);
});

test('feedback on the shape does not make a plasma sway while its radial loop is saturated', () => {
  const { input } = presetsOf('sparc').find(({ key }) => key === 'reference-discharge');
  const { failure, run, trace } = simulate(new MachineModel(findTwin('sparc').machine), {
    ...input,
    t_e_axis: 15e3,
    t_i_axis: 14e3,
    pedestal_mode: 0,
    pedestal_rho: 0.93,
    transport_model: 0,
    steps_num: 45,
  });
  expect(failure).toBeUndefined();
  expect(run.warnings).toContainEqual(expect.stringMatching(/PF4U saturates/));
  for (const r of trace('r_mag').slice(30)) expect(Math.abs(r - 1.88)).toBeLessThan(0.015);
});
