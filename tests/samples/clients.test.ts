/** Outside programs against the stepped API: the published inputs, and our own examples. */
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { createKey } from '../support/serverPermissions.ts';
import { sharedPath } from '../support/shared.ts';
import { openSteppedRun } from '../support/simulations.ts';

const workspace = sharedWorkspace();
const published = (name: string) =>
  JSON.parse(readFileSync(sharedPath('clients', `${name}.json`), 'utf8'));

/** Does as the published scripts do, and answers the outputs up to the first that is not ok. */
async function drive(twin: string, stepAt: (step: number) => object) {
  const { account } = workspace;
  const suites = await succeed(account.get('/dicts/simulation_suites/'));
  const suite = suites.find(
    (one) => one.available && one.digital_twin.key === twin && one.simulator.key === 'SPX',
  );
  const input = published(`${twin}-init`);
  const ids = {
    digital_twin: suite.digital_twin.id,
    type: suite.simulation_type.id,
    simulator: suite.simulator.id,
    preset: suite.preset.id,
  };
  const run = await openSteppedRun(account, { ...ids, input }, 'save=False');
  const outputs = [];
  while (outputs.length < input.steps_num && outputs.at(-1)?.ok !== false) {
    outputs.push(
      (await succeed(run.step({ ...stepAt(outputs.length), step: outputs.length }))).output,
    );
  }
  expect((await run.abort()).status).toBe(204);
  return { input, outputs };
}

test('DIII-D starts where its input says, and keeps its current for 100 steps', async () => {
  const steps = published('d3d2024-steps');
  const { input, outputs } = await drive('d3d2024', (step) =>
    steps.findLast((one) => one.step <= step),
  );
  expect(outputs.map(({ ok }) => ok)).toEqual(Array(100).fill(true));
  const first = outputs[0].out_params;
  const last = outputs[99].out_params;
  expect(Math.hypot(first.r_mag - input.r_mag, first.z_mag - input.z_mag)).toBeLessThan(0.03);
  expect(Math.abs(last.ip / first.ip - 1)).toBeLessThan(0.05);
});

test('ISTTOK gives its equilibrium, at the current and near the place of its input', async () => {
  const { input, outputs } = await drive('isttok2024', () => published('isttok2024-init').steps[0]);
  expect(outputs).toMatchObject([{ ok: true, out_params: { ip: expect.closeTo(input.ip, 3) } }]);
  expect(Math.abs(outputs[0].out_params.r_mag - input.r_mag)).toBeLessThan(0.03);
});

test('SMART, whose order of coils is not public, ends at once with the field that is missing', async () => {
  const given = published('smart2024-step');
  const varied = (step: number) => ({
    ...given,
    signals: given.signals.map(
      (signal, coil) => signal * (1 + 0.05 * Math.sin(7 * step + 3 * coil)),
    ),
  });
  expect((await drive('smart2024', varied)).outputs).toMatchObject([
    {
      ok: false,
      step: 0,
      reason: expect.stringMatching(/needs a further .* mT of vertical field/),
    },
  ]);
});

async function example(program: string, name: string, ...options: string[]) {
  const { account } = workspace;
  const env = {
    PATH: process.env.PATH,
    SEPARATRIX_URL: account.url,
    SEPARATRIX_API_KEY: (await createKey(account)).key,
    SEPARATRIX_WORKSPACE: account.workspaceId,
  };
  const script = resolve(import.meta.dirname, '../../docs/examples', name);
  return (await promisify(execFile)(program, [script, ...options], { env })).stdout
    .trim()
    .split('\n');
}

test(
  'the Python controller holds a plasma that is lost without it',
  { timeout: 180_000 },
  async () => {
    const lines = await example('python3', 'hold_z.py');
    const [, z, target] = lines
      .at(-1)!
      .match(/-?[\d.]+/g)!
      .map(Number);
    expect(Math.abs(z - target)).toBeLessThan(0.2);
    await expect(example('python3', 'hold_z.py', '--open-loop')).rejects.toThrow(
      /Step \d+: .*plasma/,
    );
  },
);

test('the curl walk-through leaves a saved run', async () => {
  const lines = (await example('bash', 'stepping.sh')).map((line) => JSON.parse(line));
  expect(lines.slice(0, -1)).toMatchObject([0, 1, 2, 3].map((step) => ({ ok: true, step })));
  expect(lines.at(-1)).toMatchObject({
    status: 'done',
    steps: 4,
    file: expect.stringMatching(/\.h5$/),
  });
});
