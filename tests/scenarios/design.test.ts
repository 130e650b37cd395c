import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readScenario } from '../../src/model/scenario/compiled.ts';
import { readInput } from '../../src/model/simulation/compiled.ts';
import { withCurrentScaled } from '../../src/twins/scenarios/nearest.ts';
import { shortfallsOf } from '../../src/twins/scenarios/shortfalls.ts';
import { templateOf } from '../../src/twins/scenarios/templates.ts';
import { waveformsOf } from '../../src/twins/scenarios/waveforms.ts';
import { scratchPath } from '../support/hdf5.ts';
import { PROGRAM } from '../support/serverProcess.ts';
import { designed, flown } from './flights.ts';

const SLOW = { timeout: 180_000 };
const START = { r: 1.5, z: 0, a: 0.484, kappa: 1.15, x_points: 'none' };

const rampTo = (shape, ip = 1e6) => ({
  schema: 'scenario/1',
  twin: 'd3d2024',
  b_tor: 2,
  settings: { time_step: 0.01 },
  points: [
    { time: 0, ip: ip / 4, ne_avg: 1e19, shape: { ...START, delta_upper: 0, delta_lower: 0 } },
    { time: 0.8, ip, ne_avg: 3e19, shape },
    { time: 1.1, p_electrons: 1e6 },
  ],
});

const UPPER_NULL = {
  r: 1.68,
  z: 0.05,
  a: 0.58,
  kappa: 1.75,
  delta_upper: 0.5,
  delta_lower: 0.3,
  x_points: 'upper',
};
const NEGATIVE = { r: 1.6, z: 0, a: 0.584, kappa: 1.4, delta_upper: -0.4, delta_lower: -0.4 };

function separatrix(...words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [PROGRAM, ...words], {
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

function fileOf(content) {
  const path = scratchPath('scenario.json');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

test.each([
  ['an upper null, with the current reversed', UPPER_NULL, -1e6, 1],
  ['a negative triangularity', NEGATIVE, 7e5, 0],
])('DIII-D reaches %s', SLOW, (_name, shape, ip, diverted) => {
  const { failure, last, currentError, shapeError } = flown(rampTo(shape, ip));
  expect(failure).toBeUndefined();
  expect(currentError).toBeLessThan(0.02);
  expect(shapeError).toBeLessThan(0.03);
  expect([last.scalars.diverted, Math.sign(last.scalars.ip)]).toEqual([diverted, Math.sign(ip)]);
});

test('the designed currents alone, without the targets, come near the scenario', SLOW, () => {
  const scenario = rampTo(UPPER_NULL);
  const design = designed(scenario);
  const steps = design.input.steps.map((step) =>
    Object.fromEntries(Object.entries(step).filter(([field]) => !field.endsWith('_target'))),
  );
  const { failure, currentError, shapeError } = flown(scenario, {
    ...design,
    input: { ...design.input, steps },
  });
  expect(failure).toBeUndefined();
  expect(currentError).toBeLessThan(0.05);
  expect(shapeError).toBeLessThan(0.03);
});

test('25 MA in ITER names the coils that stop it', SLOW, () => {
  const shortfalls = shortfallsOf(designed(withCurrentScaled(templateOf('iter'), 25 / 15)));
  expect(shortfalls.join('\n')).toMatch(/From .* s .*the current rating of .*CS1/);
});

test(
  'a flat top that has no X-point, and is clear of the limiter, is told where it would touch',
  SLOW,
  () => {
    expect(shortfallsOf(designed(rampTo({ ...NEGATIVE, r: 1.65 }, 7e5)))).toEqual([
      expect.stringMatching(/must touch the limiter. It would at r = 1\.60/),
    ]);
  },
);

test('each quantity is linear between the points that give it, and constant beyond them', () => {
  const { at } = waveformsOf(rampTo(UPPER_NULL));
  expect(at(0.4)).toMatchObject({ ip: 6.25e5, electronPower: 1e6, ionPower: 0 });
  expect(at(0.4).shape.upperElongation).toBeCloseTo(1.45);
  expect([0.4, 0.8, 5].map((time) => at(time).shape.upperXPointSeverity)).toEqual([0, 1, 1]);
});

test.each([
  [{ ip: 1.2 }, /ip is in A/],
  [{ ne_avg: 4 }, /ne_avg must be at least/],
  [{ p_ions: 4 }, /p_ions is in W/],
  [{ ip: -1e6 }, /keep its sign/],
  [{ time: 0.5 }, /later than/],
  [{ p_electron: 1e6 }, /unknown.*p_electrons/],
  [{ shape: { delta: 0.3 } }, /unknown.*delta_upper/],
])('a point with %o is refused', (change, message) => {
  const scenario = rampTo(UPPER_NULL);
  Object.assign(scenario.points[2], change);
  expect(readScenario(scenario).issues).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test.each([
  [{ ip: 1e6 }, /settings\.ip is set by the designer/],
  [{ hmode: 1 }, /"hmode" is unknown/],
  [{ time_step: 1e-9 }, /settings\.time_step/],
])('the settings %o are refused', (settings, message) => {
  expect(() => designed({ ...rampTo(UPPER_NULL), settings })).toThrow(message);
});

test('the command line designs a template, and simulates a scenario', SLOW, () => {
  const output = scratchPath('input.json');
  const design = separatrix('design', fileOf(separatrix('template', 'tcv').stdout), '-o', output);
  expect(design).toMatchObject({ status: 0, stdout: expect.stringMatching(/OH1.*%[^]*Greenwald/) });
  expect(readInput(JSON.parse(readFileSync(output, 'utf8')))).toMatchObject({
    issues: [],
    warnings: [],
  });

  const run = separatrix('simulate', fileOf(rampTo(UPPER_NULL)), '-o', scratchPath('out.h5'));
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('Wrote 111 steps') });
});

test('a scenario that cannot be met writes nothing, and names a current that can', SLOW, () => {
  const output = scratchPath('input.json');
  const { status, stderr } = separatrix('design', fileOf(rampTo(UPPER_NULL, 3.5e6)), '-o', output);
  expect([status, existsSync(output)]).toEqual([1, false]);
  const share = Number(/multiplied by ([\d.]+\d)/.exec(stderr)[1]);
  expect(shortfallsOf(designed(withCurrentScaled(rampTo(UPPER_NULL, 3.5e6), share)))).toEqual([]);
});
