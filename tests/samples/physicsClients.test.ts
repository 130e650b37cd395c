import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareWithNsfsim } from '../../scripts/nsfsim.ts';
import { readInput, readStep } from '../../src/model/simulation/compiled.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { Run } from '../../src/physics/run/run.ts';
import { findTwin } from '../../src/twins/twins.ts';
import { sharedPath } from '../support/shared.ts';

const published = (name) => JSON.parse(readFileSync(sharedPath('clients', `${name}.json`), 'utf8'));

/** As the published clients do it: the last defined step is repeated under each new number. */
function stepThrough(key, steps) {
  const { machine } = findTwin(key);
  const coilCount = machine.circuits.length;
  const { value: input, issues } = readInput(published(`${key}-init`), {
    coilCount,
    stepped: true,
  });
  expect(issues).toEqual([]);
  const run = new Run(new MachineModel(machine), input);
  const results = [];
  for (let step = 0; !run.isOver; step++) {
    const reading = readStep(
      { ...steps.findLast((one) => one.step <= step), step },
      { input, coilCount },
    );
    expect(reading.issues).toEqual([]);
    results.push(run.step(reading.value));
  }
  return { input, results };
}

test('the published DIII-D input holds its plasma for all 100 steps', () => {
  const { input, results } = stepThrough('d3d2024', published('d3d2024-steps'));
  expect(results.map(({ ok }) => ok)).toEqual(Array(100).fill(true));
  const [first, last] = [results[0], results[99]].map(({ frame }) => frame.scalars);
  expect(Math.hypot(first.r_mag - input.r_mag, first.z_mag - input.z_mag)).toBeLessThan(0.03);
  expect(Math.abs(last.ip / first.ip - 1)).toBeLessThan(0.05);
  // The references lie 6 cm below and 1.5 cm outside the start, and the run lasts 10 ms.
  expect(first.z_mag - last.z_mag).toBeGreaterThan(0.02);
  expect(last.r_mag - first.r_mag).toBeGreaterThan(0.005);
});

test('the published ISTTOK input has an equilibrium', () => {
  const { input, results } = stepThrough('isttok2024', published('isttok2024-init').steps);
  expect(results).toMatchObject([{ ok: true }]);
  expect(Math.abs(results[0].frame.scalars.r_mag - input.r_mag)).toBeLessThan(0.03);
});

test('the published SMART input ends with the field that its coil order leaves missing', () => {
  const { results } = stepThrough('smart2024', [published('smart2024-step')]);
  expect(results).toMatchObject([
    { ok: false, reason: expect.stringMatching(/needs a further .* mT of vertical field/) },
  ]);
});

test('the NSFsim run is followed as closely as docs/physics.md says', async () => {
  const { differences, reason } = await compareWithNsfsim(
    sharedPath('samples/public/nsfsim_example.hdf5'),
    false,
  );
  expect(reason).toBeUndefined();
  const largest = (name, rows) => Math.max(...rows.map((row) => Math.abs(row[name])));
  const names = ['rMillimetres', 'zMillimetres', 'boundaryMillimetres', 'ipPercent'];
  const stated = (figures) => figures.map((figure, k) => expect.closeTo(figure, k < 3 ? 0 : 0.7));
  expect(names.map((name) => largest(name, differences.slice(0, 81)))).toEqual(
    stated([4.7, 3.9, 6.1, 0.4]),
  );
  expect(names.map((name) => largest(name, differences))).toEqual(stated([6.7, 11.3, 10.6, 2.4]));
});
