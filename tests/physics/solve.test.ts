import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { referenceCase } from '../../bench/simulator/referenceCase.ts';
import { solveCase } from '../../src/physics/cases/solveCase.ts';
import { machine, preset, relativeError } from './runs.ts';

const { inputs } = referenceCase(machine, preset, { size: 33, steps: 8, dt: 5e-4 });
const solve = (schema, changes = {}) =>
  solveCase({ schema, inputs: { ...inputs, ...changes } }, () => 0);
const folder = mkdtempSync(join(tmpdir(), 'solve-'));
afterAll(() => rmSync(folder, { recursive: true }));

function command(text) {
  const path = join(folder, 'case.json');
  writeFileSync(path, text);
  return promisify(execFile)(process.execPath, [
    resolve(import.meta.dirname, '../../bin/separatrix.js'),
    'solve',
    path,
  ]);
}

test('the command prints the answer with its timing, also for a file with a byte-order mark', async () => {
  const answer = JSON.parse(
    (await command(`\uFEFF${JSON.stringify({ schema: 'evolutive-equilibrium/1', inputs })}`))
      .stdout,
  );
  expect(answer.traces.ip).toHaveLength(9);
  expect(answer.growth_rate).toBeGreaterThan(10);
  expect(Object.values(answer.timing).every((milliseconds) => milliseconds > 0)).toBe(true);
});

test('the command fails with the cause', async () => {
  await expect(command('{')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not JSON'),
  });
});

test('the three kinds of profile give one equilibrium when they describe one current', () => {
  const { scalars, profile_constants, profile_tables } = solve('static-equilibrium/1');
  const { p_axis, ...formula } = inputs.profile;
  expect(relativeError(scalars.p_axis, p_axis)).toBeLessThan(1e-6);
  for (const profile of [
    { ...formula, kind: 'beta0_ip', beta0: profile_constants.beta0 },
    { kind: 'table', ...profile_tables },
  ]) {
    const other = solve('static-equilibrium/1', { profile }).scalars;
    for (const name of ['r_axis', 'q95', 'li', 'p_axis'])
      expect(relativeError(other[name], scalars[name])).toBeLessThan(1e-3);
  }
});

test('a case with every current reversed has the reverse flux', () => {
  const circuits = inputs.circuits.map((one) => ({ ...one, current: -one.current }));
  const forward = solve('static-equilibrium/1');
  const reversed = solve('static-equilibrium/1', {
    circuits,
    ip: -preset.ip,
    r_bt: -Number(inputs.r_bt),
  });
  expect(reversed.scalars).toEqual({
    ...forward.scalars,
    psi_axis: -forward.scalars.psi_axis,
    psi_boundary: -forward.scalars.psi_boundary,
  });
});

test('voltages and the pressure act from their own step on', () => {
  const steady = solve('evolutive-equilibrium/1').traces;
  const voltages = inputs.voltages.map((row, k) => (k < 4 ? row : row.with(0, row[0] - 1000)));
  const driven = solve('evolutive-equilibrium/1', { voltages }).traces;
  const heated = solve('evolutive-equilibrium/1', {
    p_axis: inputs.p_axis.map((p, k) => (k < 4 ? p : 1.3 * p)),
  }).traces;
  expect([driven.ip[4], heated.r_axis[4]]).toEqual([steady.ip[4], steady.r_axis[4]]);
  expect(driven.circuit_currents[5][0]).toBeLessThan(steady.circuit_currents[5][0] - 10);
  expect(heated.r_axis[5]).toBeGreaterThan(steady.r_axis[5] + 1e-3);
});

test('in vacuum, a voltage step ends at V/R', () => {
  const circuits = inputs.circuits.map((one) => ({ ...one, resistance: 1 }));
  const { step_response } = solve('vacuum-circuits/1', {
    circuits,
    step_voltages: circuits.map((_, k) => k),
  });
  expect(step_response.circuit_currents.at(-1)).toEqual(
    circuits.map((_, k) => expect.closeTo(k, 6)),
  );
});

test.each([
  [{ ip: '1 MA' }, 'inputs.ip must be number'],
  [{ axis_hint: [9, 0] }, 'inputs.axis_hint lies outside the limiter'],
  [{ profile: { kind: 'paxis_ip' } }, 'inputs.profile.p_axis is missing'],
  [{ voltages: [[1]] }, 'inputs.voltages[0] must have 17 values'],
  [{ grid: { ...inputs.grid, nr: 10_000 } }, 'inputs.grid.nr must be <= 257'],
])('a faulty case names its field: %#', (changes, message) =>
  expect(() => solve('evolutive-equilibrium/1', changes)).toThrow(message),
);
