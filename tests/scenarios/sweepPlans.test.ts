import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shapeOfBoundary } from '../../src/model/scenario/boundaryShape.ts';
import { settledTime } from '../../src/model/scenario/flatTop.ts';
import { keysOf } from '../../src/model/scenario/quantities.ts';
import { inputKnobs, scenarioKnobs } from '../../src/model/sweep/parameters.ts';
import { pointsOf } from '../../src/model/sweep/sampling.ts';
import { evenShape } from '../../src/geometry/plasmaShape.ts';
import { dShape } from '../../src/physics/design/dShape.ts';
import { templateOf } from '../../src/twins/scenarios/templates.ts';
import { readList } from '../../src/web/sweeps/variationRows.ts';
import { scratchPath } from '../support/hdf5.ts';
import { PROGRAM } from '../support/serverProcess.ts';

test('a range has both ends, and no error of floats', () => {
  expect(pointsOf({ parameters: [{ name: 'z', from: -0.3, to: 0.3, count: 7 }] }).flat()).toEqual([
    -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3,
  ]);
});

test('a Latin hypercube samples each part of each range once', () => {
  const parameters = [
    { name: 'a', from: 0, to: 1 },
    { name: 'b', from: 8e19, to: 2e19 },
  ];
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 200 }), fc.nat(), (samples, seed) => {
      const points = pointsOf({ parameters, samples, seed });
      expect(pointsOf({ parameters, samples, seed })).toEqual(points);
      parameters.forEach(({ from, to }, k) => {
        const parts = points.map((point) =>
          Math.floor((samples * (point[k] - from)) / (to - from)),
        );
        expect(parts.toSorted((a, b) => a - b)).toEqual([...Array(samples).keys()]);
      });
    }),
    { seed: 21, numRuns: 30 },
  );
});

test('a waveform is scaled to its peak, and a shape is changed on the flat top alone', () => {
  const scenario = templateOf('d3d2024');
  const set = (name, value) =>
    keysOf(
      scenarioKnobs(scenario, {})
        .find((knob) => knob.name === name)
        .set(scenario, value),
      name,
    );
  expect(set('ip', 6e5)).toEqual([
    [0, 1.5e5],
    [1, 6e5],
    [3, 6e5],
    [4, 2.1e5],
  ]);
  expect(set('kappa', 1.6)).toEqual([
    [0, 1.2],
    [0.7, 1.6],
    [3, 1.6],
    [4, 1.2],
  ]);
  expect(settledTime(scenario)).toBe(2.7);
});

test("a heater's power and one coil's signal are scaled, and nothing beside them", () => {
  const input = {
    steps: [
      { step: 0, signals: [10, -20], ech1: [1, 0.2, 0.3, 2] },
      { step: 5 },
      { step: 9, signals: [5, -40], ech1: [2, 0.2, 0.3, 2] },
    ],
  };
  const knobs = inputKnobs(input, ['OH', 'PF']);
  const set = (subject, name, value) =>
    knobs.find((knob) => knob.name === name).set(subject, value);
  expect(set(set(input, 'ech1', 6), 'signals.2', -10).steps).toEqual([
    { step: 0, signals: [10, -5], ech1: [3, 0.2, 0.3, 2] },
    { step: 5 },
    { step: 9, signals: [5, -10], ech1: [6, 0.2, 0.3, 2] },
  ]);
});

test("a boundary's extremes and corners give back its shape", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(
      // Below this elongation, a D shape has a blunter corner than any real X-point.
      between(1.4, 2.2),
      between(-0.6, 0.6),
      fc.constantFrom('none', 'lower', 'upper', 'both'),
      (kappa, delta, x_points) => {
        const { boundary } = dShape(evenShape({ R: 3, Z: 0.2, a: 1 }, kappa, delta, x_points));
        const shape = shapeOfBoundary([...boundary, boundary[0]]);
        expect(shape.x_points).toBe(x_points);
        const wanted = { r: 3, z: 0.2, a: 1, kappa, delta_upper: delta, delta_lower: delta };
        for (const [name, value] of Object.entries(wanted))
          expect(shape[name], name).toBeCloseTo(value, 1);
      },
    ),
    { seed: 21 },
  );
});

test.each([
  ['1,2,3', { value: [1, 2, 3] }],
  ['1.5, 2; −3e2', { value: [1.5, 2, -300] }],
  ['1,5 2,5', { fault: expect.stringContaining('comma') }],
  ['1 2 MW', { fault: expect.stringContaining('MW') }],
])('the typed list %s is read', (text, reading) => {
  expect(readList(text)).toEqual(reading);
});

test(
  'the command line sweeps a preset, and keeps the files of the runs that started',
  { timeout: 60_000 },
  () => {
    const [table, folder] = [scratchPath('sweep.csv'), scratchPath('runs')];
    const words = [
      'sweep',
      'isttok2024',
      '--vary',
      't_e_axis=150,-1',
      '--vary',
      'steps_num=3:5:2',
      '-o',
      table,
      '--keep',
      folder,
    ];
    const sweep = () => spawnSync(process.execPath, [PROGRAM, ...words], { encoding: 'utf8' });
    expect(sweep()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('of which 2 failed'),
    });
    expect(
      csvParse(readFileSync(table, 'utf8')).map(({ status, reason }) =>
        `${status} ${reason}`.trim(),
      ),
    ).toEqual(['done', 'done', ...Array(2).fill('failed t_e_axis must be greater than 0')]);
    expect(readdirSync(folder)).toEqual(['run-1.h5', 'run-2.h5']);
    expect(sweep()).toMatchObject({ status: 1, stderr: expect.stringContaining('is not empty') });
  },
);
