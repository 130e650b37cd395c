import { describe, expect, test, vi } from 'vitest';
import { distanceToOutline } from '../../src/geometry/polygon.ts';
import { readInput } from '../../src/model/simulation/compiled.ts';
import { PlasmaFailure } from '../../src/physics/errors.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { isPast, marginsOf, noWallLimit } from '../../src/physics/run/operatingLimits.ts';
import { Run } from '../../src/physics/run/run.ts';
import { VerticalStability } from '../../src/physics/run/verticalStability.ts';
import { configure } from '../../src/simulator/configure.ts';
import { controlsOf } from '../../src/simulator/controlsOf.ts';
import { findTwin, presetsOf, TWINS } from '../../src/twins/registry.ts';
import {
  accepted,
  freshGrowthRate,
  machine,
  model,
  preset,
  relativeError,
  simulate,
  variedInput,
  vary,
} from './runs.ts';

describe.each([
  [
    'density',
    [
      { step: 1, ne_avg: 4 },
      { step: 11, ne_avg: 30 },
    ],
    /Greenwald/,
    { kinetics_mode: 4 },
  ],
  [
    'q',
    [
      { step: 0, bt_evolution: 2.2 },
      { step: 11, bt_evolution: 0.8 },
    ],
    /q limit: q95/,
    { time_step: 0.05 },
  ],
  [
    'beta',
    [{ step: 1, ech1: [300, 0.1, 0.6, 2], ne_avg: 9 }],
    /beta limit/,
    { time_step: 0.002, b_tor: 1.4 },
  ],
])('the %s limit', (kind, steps, name, fields) => {
  const [first] = preset.steps;
  const input = {
    ...preset,
    steps_num: 12,
    ip_fixed_steps: 30,
    virtual_stability_key: 1,
    ...fields,
    steps: [
      { ...first, r_evolution: preset.r_mag, ...steps.find(({ step }) => step === 0) },
      ...steps.filter(({ step }) => step > 0),
    ],
  };

  test('is flagged when it is crossed, and ends the run further on, unless the limits are off', () => {
    const { run, failure, frames } = simulate(model, input);
    const crossing = run.flags.find((flag) => flag.kind === kind);
    expect(crossing.time).toBe(crossing.step * input.time_step);
    expect(run.warnings).toContain(crossing.message);
    expect(run.flags.at(-1)).toMatchObject({ kind: 'disruption', step: frames.length });
    expect(failure.reason).toMatch(/^The plasma disrupts at [\d.]+ s/);
    expect(failure.reason).toMatch(name);
    expect(failure.step).toBeGreaterThan(crossing.step);

    const study = simulate(model, { ...input, steps_num: failure.step + 1, operating_limits: 0 });
    expect(study.failure).toBeUndefined();
    expect(study.run.flags).toContainEqual(crossing);
  });
});

test('a static scan is flagged and goes on', () => {
  const { run } = vary({ time_step: 0, steps_num: 2, b_tor: 0.8 });
  expect(run.warnings).toEqual([
    expect.stringMatching(/^The plasma crosses the q limit at step 0: q95 is 1\./),
  ]);
});

test('a spherical tokamak may have the beta that NSTX reached, but not any current', () => {
  const nstx = {
    r_geo: 0.85,
    minor_radius: 0.6,
    kappa: 2.2,
    li: 0.55,
    ip: 1e6,
    b_tor: 0.45,
    q95: 8,
    beta_n: 6.5,
    f_greenwald: 0.7,
  };
  const past = (scalars, threshold) =>
    marginsOf(scalars, 0.85)
      .filter((one) => isPast(one, threshold))
      .map(({ kind }) => kind);
  expect(noWallLimit(nstx)).toBeCloseTo(5.06, 2);
  expect(past(nstx, 'limit')).toEqual(['beta']);
  expect(past(nstx, 'disruption')).toEqual([]);
  expect(past({ ...nstx, ip: 3e6, q95: 2.7 }, 'disruption')).toEqual(['qStar']);
  expect(noWallLimit({ ...nstx, r_geo: 1.7, li: 0.8 })).toBeCloseTo(3.2, 9);
});

test.each(TWINS)('$key refuses either temperature in keV', ({ key }) => {
  const { input } = presetsOf(key)[0];
  for (const species of ['e', 'i']) {
    const [axis, edge] = [`t_${species}_axis`, `t_${species}_bndry`];
    for (const operating_limits of [0, 1]) {
      const { issues } = readInput({
        ...input,
        operating_limits,
        [axis]: input[axis] / 1e3,
        [edge]: input[edge] / 1e3,
      });
      expect(issues).toEqual([{ path: axis, message: expect.stringMatching(/is in eV.*keV/) }]);
    }
  }
});

test('a starting profile in keV is refused too, and a cold study is not', () => {
  const issuesOf = (...changes) => readInput(variedInput(...changes)).issues;
  expect(issuesOf({ kinetics_mode: 4 }, { te_profile: [2, 1, 0.1] })).toMatchObject([
    { path: 'steps.0.te_profile' },
  ]);
  expect(issuesOf({ t_e_axis: 10, t_e_bndry: 5, operating_limits: 0 })).toEqual([]);
});

test('an imposed current takes the flux that the coils would have had to give', () => {
  const fields = { steps_num: 21, time_step: 0.01 };
  const { first, last, trace } = vary({ ...fields, ip_fixed_steps: 21 });
  const sum = (name) =>
    0.01 *
    trace(name)
      .slice(1)
      .reduce((a, b) => a + b);
  const fromCoils = 2 * Math.PI * (first.scalars.psi_boundary - last.scalars.psi_boundary);
  expect(relativeError(last.scalars.flux_consumed, sum('v_loop'))).toBeLessThan(0.02);
  expect(sum('v_surface')).toBeCloseTo(fromCoils + last.scalars.flux_imposed, 9);
  // Poynting's theorem: the flux through the surface is dissipated, or goes into the inner field.
  const inner = ({ scalars }) => (2e-7 * Math.PI * scalars.r_geo * scalars.li * scalars.ip) / 2;
  expect(
    relativeError(sum('v_surface'), last.scalars.flux_consumed + inner(last) - inner(first)),
  ).toBeLessThan(0.15);
  expect(vary(fields).last.scalars.flux_imposed).toBe(0);
});

test('the growth rate follows a current that peaks', () => {
  const input = variedInput(
    { steps_num: 41, time_step: 0.02, ip_fixed_steps: 41, sawteeth: 0 },
    { ech1: [3, 0.1, 0.2, 2] },
  );
  const { frames } = simulate(model, input);
  expect(relativeError(frames[40].growthRate, frames[0].growthRate)).toBeGreaterThan(0.1);
  for (const step of [10, 25, 40])
    expect(
      relativeError(frames[step].growthRate, freshGrowthRate(model, input, frames[step])),
    ).toBeLessThan(0.05);
});

test('ITER’s pedestal, with its current beside the X-point, has a growth rate at every step', () => {
  const { input } = presetsOf('iter').find(({ key }) => key === 'baseline');
  const iter = new MachineModel(findTwin('iter').machine);
  const { frames } = simulate(iter, { ...input, steps_num: 20 });
  expect(frames).toHaveLength(20);
  for (const { growthRate } of frames) expect(growthRate).toBeGreaterThan(5);
});

test('a growth rate that could not be measured is tried again', () => {
  const input = accepted(variedInput());
  const run = new Run(model, configure(model, input));
  const { growthRate } = run.step(controlsOf(run.context, input.steps[0]));
  const stability = new VerticalStability(run.context);
  vi.spyOn(run.context.probingSolver, 'iterate').mockImplementationOnce(() => {
    throw new PlasmaFailure('the force balance does not converge');
  });
  stability.follow(run.plasma);
  expect(stability.growthRate).toBeUndefined();
  for (let step = 0; step < 5; step++) stability.follow(run.plasma);
  expect(relativeError(stability.growthRate, growthRate)).toBeLessThan(0.02);
});

test('gaps and strike points lie between the plasma and the limiter', () => {
  const { scalars, strikePoints, xPoints, boundary } = vary({ steps_num: 1 }).first;
  const { r_geo, minor_radius, ip, ne_line } = scalars;
  expect(scalars.f_greenwald).toBeCloseTo((ne_line * Math.PI * minor_radius ** 2) / (1e14 * ip), 9);
  expect(scalars.gap_inner).toBeCloseTo(r_geo - minor_radius - 1.08, 9);
  expect(scalars.gap_outer).toBeCloseTo(2.5 - r_geo - minor_radius, 9);
  expect(scalars.gap_top).toBeCloseTo(1.44 - Math.max(...boundary.map(([, z]) => z)), 2);
  expect(scalars.gap_bottom).toBeCloseTo(1.44 + xPoints[0][1], 6);
  expect(strikePoints.map(([r]) => Math.sign(r - xPoints[0][0]))).toEqual([-1, 1]);
  for (const point of strikePoints) {
    expect(distanceToOutline(machine.limiter, point)).toBeLessThan(1e-9);
    expect(point[1]).toBeLessThan(xPoints[0][1]);
  }
});
