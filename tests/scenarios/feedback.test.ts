import { expect, test } from 'vitest';
import { readInput } from '../../src/model/simulation/compiled.ts';
import {
  machine,
  relativeError,
  signals,
  variedInput,
  vary,
  simulate,
  model,
} from '../physics/runs.ts';

const LONG = { steps_num: 200, time_step: 0.005 };
const SHAPE = {
  r_target: 1.76,
  z_target: -0.03,
  a_target: 0.59,
  kappa_target: 1.85,
  delta_upper_target: 0.3,
  delta_lower_target: 0.45,
  x_lower_target: 1,
};

test('feedback holds a current that constant signals would let decay, and imposes nothing', () => {
  expect(vary(LONG).last.scalars.ip).toBeLessThan(1.1e6);
  const { scalars } = vary(LONG, { ip_target: 1.5 }).last;
  expect(relativeError(scalars.ip, 1.5e6)).toBeLessThan(0.01);
  expect(scalars.flux_imposed).toBe(0);
});

test('feedback alone takes the boundary to another shape', () => {
  const { first, last } = vary(LONG, { ip_target: 1.5, ...SHAPE });
  expect(Math.abs(first.scalars.minor_radius - SHAPE.a_target)).toBeGreaterThan(0.02);
  expect(Math.abs(last.scalars.minor_radius - SHAPE.a_target)).toBeLessThan(0.01);
  expect(Math.abs(last.scalars.r_geo - SHAPE.r_target)).toBeLessThan(0.01);
  expect(Math.abs(last.scalars.delta_upper - SHAPE.delta_upper_target)).toBeLessThan(0.05);
});

test('the feedback follows moving targets at its own pace, however long the time step is', () => {
  const [fine, coarse] = [40, 2].map((steps) => {
    const end = { step: steps, ip_target: 1.4, kappa_target: 1.75 };
    const fields = { steps_num: steps + 1, time_step: 0.4 / steps };
    return vary(fields, { ip_target: 1.5, ...SHAPE }, end).last;
  });
  for (const name of ['ip', 'kappa', 'minor_radius', 'li'])
    expect(relativeError(coarse.scalars[name], fine.scalars[name]), name).toBeLessThan(0.005);
});

test('a shape that lacks one of its values is not controlled, and the run says so', () => {
  const { run, last } = vary({}, { ...SHAPE, a_target: null });
  expect(run.warnings).toEqual([expect.stringMatching(/shape is not controlled.*a_target/)]);
  expect(last.scalars).toEqual(vary().last.scalars);
});

test('a target in cm ends the run with its cause', () => {
  const { failure } = simulate(model, variedInput({}, { ...SHAPE, a_target: 59 }));
  expect(failure.reason).toMatch(/targets of the shape are in metres/);
});

test.each([
  [{ vertical_stability_mode: 6 }, /ip_target is ignored: it needs feedback on both R and Z/],
  [{ control_mode: 1 }, /ip_target is ignored: its feedback corrects currents/],
])('with %o a target is ignored, with a warning', (fields, warning) => {
  const coilCount = machine.circuits.length;
  const { value, warnings } = readInput(variedInput(fields, { ip_target: 1.5 }), { coilCount });
  expect(warnings).toEqual([expect.stringMatching(warning)]);
  expect(value.steps).toEqual([{ step: 0, signals }]);
});
