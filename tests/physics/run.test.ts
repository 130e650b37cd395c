import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/physics/errors.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
import { scheduledSteps } from '../../src/simulator/schedule.ts';
import {
  accepted,
  machine,
  model,
  preset,
  relativeError,
  signals,
  simulate,
  variedInput,
  vary,
} from './runs.ts';

const started = (...changes) => new Simulation(model, accepted(variedInput(...changes)));
const kick = { step: 1, signals: signals.with(13, signals[13] + 2e3).with(14, signals[14] - 2e3) };

describe('an elongated plasma that is kicked', () => {
  const fields = { steps_num: 80, time_step: 1e-3, ip_fixed_steps: 80 };

  test('is lost without feedback, with the step and the reason', () => {
    const { failure, frames, run } = simulate(
      model,
      variedInput({ ...fields, vertical_stability_mode: 1 }, {}, kick),
    );
    expect(failure.step).toBe(frames.length);
    expect(failure.reason).toMatch(
      /plasma (is lost|disrupts).*vertical displacement.*vertical_stability_mode/,
    );
    expect(run.isOver).toBe(true);
    expect(run.fluxMap().every(Number.isFinite)).toBe(true);
    expect(() => run.step({ step: failure.step + 1 })).toThrow(/ended at step/);
  });

  test('moves at the growth rate that the run states', () => {
    const fixed = { steps_num: 81, time_step: 2e-4, vertical_stability_mode: 1, kinetics_mode: 0 };
    const kicked = vary(fixed, {}, kick);
    const left = vary(fixed);
    const speed = (step) =>
      [kicked, left]
        .map(({ trace }) => trace('z_mag')[step] - trace('z_mag')[step - 10])
        .reduce((x, y) => x - y);
    expect(
      relativeError(Math.log(speed(80) / speed(50)) / 6e-3, kicked.first.growthRate),
    ).toBeLessThan(0.15);
  });

  test.each([
    ['currents', {}],
    ['a short time step', { time_step: 2e-5 }],
    ['a time step of many growth times', { time_step: 0.05, steps_num: 15 }],
  ])('is held by feedback, with %s', (_name, more) => {
    const { trace } = vary({ ...fields, ...more }, {}, kick);
    for (const z of trace('z_mag')) expect(Math.abs(z - preset.z_mag)).toBeLessThan(0.005);
  });

  test('is held by feedback on voltages', () => {
    const volts = (given) =>
      machine.circuits.map(
        ({ resistance, referenceTurns }, k) => (resistance * given[k]) / referenceTurns,
      );
    const { trace } = vary(
      { ...fields, control_mode: 1, z_control_ref: 100 * preset.z_mag + 2 },
      { signals: volts(signals) },
      { step: 1, signals: volts(kick.signals) },
    );
    expect(trace('z_mag').at(-1)).toBeCloseTo(preset.z_mag + 0.02, 2.5);
  });

  test('is lost at once where there is no wall', () => {
    const bare = new MachineModel({ ...machine, passives: [] }, 33);
    const { failure, first } = simulate(bare, variedInput({ vertical_stability_mode: 1 }));
    expect(first.growthRate).toBeNull();
    expect(failure).toMatchObject({
      step: 1,
      reason: expect.stringContaining('no conductor is near enough'),
    });
  });
});

test('halving the time step hardly changes a run', () => {
  const heater = { ech1: [5, 0.2, 0.3, 2] };
  const [coarse, fine] = [
    vary({ steps_num: 21, time_step: 1e-3 }, heater),
    vary({ steps_num: 41, time_step: 5e-4 }, heater),
  ].map(({ last }) => last.scalars);
  for (const name of ['ip', 'li', 'q95', 'kappa'])
    expect(relativeError(coarse[name], fine[name]), name).toBeLessThan(0.002);
  expect(relativeError(coarse.w_thermal, fine.w_thermal)).toBeLessThan(0.01);
});

test('nothing drifts over many steps too short for anything to happen', () => {
  const { first, last } = vary({ steps_num: 150, time_step: 1e-8 });
  for (const name of ['ip', 'li', 'q95', 'kappa', 'w_thermal'])
    expect(relativeError(last.scalars[name], first.scalars[name]), name).toBeLessThan(0.002);
});

test('the same input gives the same output, also beside another run on the same model', () => {
  const alone = vary({}, {}, kick).frames;
  const run = started();
  const other = started({ ip: 1.45e6 });
  const stepped = alone.map((_, step) => {
    other.step({ step, signals });
    return run.step([{ step, signals }, kick][step] ?? { step }).snapshot;
  });
  expect(stepped).toEqual(alone);
});

test('a run holds no more after 200 steps than after 20', () => {
  const reachable = (value, seen = new Set()) => {
    if (typeof value !== 'object' || value === null || seen.has(value)) return seen.size;
    seen.add(value);
    if (!ArrayBuffer.isView(value)) {
      for (const child of value instanceof Map ? value.values() : Object.values(value))
        reachable(child, seen);
    }
    return seen.size;
  };
  const run = started({ steps_num: 200, time_step: 1e-4 });
  const sizes = [];
  for (let step = 0; step < 200; step++) {
    expect(run.step({ step, signals }).ok).toBe(true);
    if (step === 19 || step === 199) sizes.push(reachable(run));
  }
  expect(sizes[1]).toBeLessThan(sizes[0] + 50);
});

test('steps come in order, and end with steps_num', () => {
  const run = started({ steps_num: 2 });
  expect(() => run.step({ step: 1 })).toThrow('step must be 0, the next one');
  expect(() => run.step({ step: 0 })).toThrow(InputError);
  expect(run.step({ step: 0, signals })).toMatchObject({ ok: true, step: 0, time: 0 });
  expect(run.step({ step: 1 })).toMatchObject({ ok: true, time: preset.time_step });
  expect(() => run.step({ step: 2 })).toThrow(/below steps_num/);
});

describe('a schedule', () => {
  const stepsOf = (...later) => [
    ...scheduledSteps(
      accepted(variedInput({ steps_num: 8, profile_size: 9, grid_coef: 1 }, {}, ...later)),
    ),
  ];

  test('is unset before a field’s first step, linear between its steps, and holds after the last', () => {
    const steps = stepsOf(
      { step: 6, ne_avg: 4 },
      { step: 4, ne_avg: null, signals },
      { step: 2, ne_avg: 2 },
    );
    expect(steps.map((step) => step.ne_avg)).toEqual([undefined, undefined, 2, 2.5, 3, 3.5, 4, 4]);
  });

  test('ramps a heater from all zeros at the shape of its other end', () => {
    expect(
      stepsOf({ step: 1, ech2: [0, 0, 0, 0] }, { step: 5, ech2: [4, 0.3, 0.2, 2] })[2].ech2,
    ).toEqual([1, 0.3, 0.2, 2]);
  });

  test('interpolates between profiles on unlike coordinates, and lets nz take over from Zeff', () => {
    const steps = stepsOf(
      { step: 1, zeff_profile: [1, 3] },
      { step: 3, external_profile_norm_coords: [0, 0.5, 1], zeff_profile: [2, 4, 2] },
      { step: 5, nz_profile: [0.1, 0.1, 0.1] },
    );
    expect([0, 4, 8].map((k) => steps[2].zeff_profile[k])).toEqual([1.5, 3, 2.5]);
    expect([steps[4].nz_profile, steps[5].zeff_profile]).toEqual([undefined, undefined]);
  });
});

describe('a run that cannot go on says why', () => {
  test.each([
    [
      'no coil currents',
      [{ vertical_stability_mode: 1 }, { signals: signals.map(() => 0) }],
      /No equilibrium.*Check the signals/,
    ],
    [
      'amperes for ampere-turns',
      [{ vertical_stability_mode: 1 }, { signals: signals.map((signal) => signal / 28) }],
      /No equilibrium/,
    ],
    ['signals beyond all reason', [{}, { signals: signals.map(() => 1e300) }], /No equilibrium/],
    [
      'a position in centimetres',
      [{ vertical_stability_mode: 1 }, { r_evolution: 178 }],
      /r_evolution is in metres/,
    ],
    ['the same later on', [{}, {}, { step: 2, z_evolution: 12 }], /z_evolution is in metres/],
    [
      'a gigawatt',
      [{ steps_num: 30, operating_limits: 0 }, { ech1: [3000, 0.2, 0.3, 2] }],
      /plasma is lost/,
    ],
    ['no loop voltage', [{ steps_num: 100, time_step: 0.5 }], /needs a loop voltage/],
    [
      'profiles that carry no current',
      [{ param_mode: 1, beta_p: 0, beta_ff: 0 }],
      /carry no net current/,
    ],
  ])('%s', (_name, changes, reason) => {
    const { failure, frames } = simulate(model, variedInput(...changes));
    expect(failure.reason).toMatch(reason);
    expect(failure.reason).not.toMatch(/NaN|undefined|Infinity/);
    for (const { scalars, profiles, boundary } of frames) {
      expect(
        [
          ...Object.values(scalars),
          ...Object.values(profiles).flatMap((values) => [...values]),
          ...boundary.flat(),
        ].every(Number.isFinite),
      ).toBe(true);
    }
  });

  test('an input that does not suit the machine is refused before it starts', () => {
    expect(() => started({ r_mag: 5 })).toThrow(/^r_mag .* outside the limiter/);
    expect(() => started({ r_control_ref: 1.8 })).toThrow(/^r_control_ref is in cm/);
    expect(() => started({ z_mag: 0, z_control_coils: [1] })).toThrow(
      /^z_control_coils names no coil that makes a radial field/,
    );
  });
});
