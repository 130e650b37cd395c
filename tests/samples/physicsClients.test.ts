import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareWithNsfsim } from '../../scripts/nsfsim.ts';
import { readInput, readStep } from '../../src/model/simulation/compiled.ts';
import { MachineModel } from '../../src/physics/machine/machineModel.ts';
import { Simulation } from '../../src/simulator/simulation.ts';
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
  const run = new Simulation(new MachineModel(machine), input);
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
  const [first, last] = [results[0], results[99]].map(({ snapshot }) => snapshot.scalars);
  expect(Math.hypot(first.r_mag - input.r_mag, first.z_mag - input.z_mag)).toBeLessThan(0.03);
  expect(Math.abs(last.ip / first.ip - 1)).toBeLessThan(0.05);
  // The references lie 6 cm below and 1.5 cm outside the start, and the run lasts 10 ms.
  expect(first.z_mag - last.z_mag).toBeGreaterThan(0.02);
  expect(last.r_mag - first.r_mag).toBeGreaterThan(0.005);
});

test('the published ISTTOK input has an equilibrium', () => {
  const { input, results } = stepThrough('isttok2024', published('isttok2024-init').steps);
  expect(results).toMatchObject([{ ok: true }]);
  expect(Math.abs(results[0].snapshot.scalars.r_mag - input.r_mag)).toBeLessThan(0.03);
});

test('the published SMART input ends with the field that its coil order leaves missing', () => {
  const { results } = stepThrough('smart2024', [published('smart2024-step')]);
  expect(results).toMatchObject([
    { ok: false, reason: expect.stringMatching(/needs a further .* mT of vertical field/) },
  ]);
});

test('the NSFsim run is followed at least as closely as docs/physics.md says', async () => {
  const { differences, reason } = await compareWithNsfsim(
    sharedPath('samples/public/nsfsim_example.hdf5'),
    false,
  );
  expect(reason).toBeUndefined();
  const largest = (name, rows) => Math.max(...rows.map((row) => Math.abs(row[name])));
  // These are the figures of that page for the first 8 ms and the whole run, before rounding.
  const bounds = {
    rMillimetres: [5.25, 5.25],
    zMillimetres: [3.85, 7.95],
    boundaryMillimetres: [6.45, 7.45],
    ipPercent: [0.45, 1.35],
  };
  for (const [name, [early, whole]] of Object.entries(bounds)) {
    expect(largest(name, differences.slice(0, 81)), name).toBeLessThan(early);
    expect(largest(name, differences), name).toBeLessThan(whole);
  }
});
