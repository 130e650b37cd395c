/**
 * Measures the time that the stepped API adds to the solver's. A client with an API key steps the DIII-D flat top
 * through the built server, which states its solver's time for each call.
 */
import type { StepOutput } from '../../src/model/api/simulations.ts';
import { register, succeed } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { openSteppedRun, presetPayload } from '../../tests/support/simulations.ts';
import { percentile, summarise, type Result } from '../harness.ts';
import { libraryClient, socketClient, type Client } from './clients.ts';

const WARM_UP = 100;
const STEPS = 500;

const CASES = [
  { suffix: '', save: false, openClient: socketClient },
  { suffix: ', saved', save: true, openClient: socketClient },
  { suffix: ', with node:http', save: false, openClient: libraryClient },
];

async function timeStep(
  client: Client,
  path: string,
  step: object,
): Promise<{ call: number; solver: number }> {
  const began = performance.now();
  const { timing, body } = await client.post(path, JSON.stringify(step));
  const { output }: { output?: StepOutput } = JSON.parse(body);
  const call = performance.now() - began;
  if (!output?.ok) throw new Error(`A step failed: ${body}`);
  return { call, solver: Number(timing.split('=')[1]) };
}

export async function run(): Promise<Result[]> {
  const server = await startBuiltServer();
  try {
    const account = await register(server.url);
    const { key } = await succeed(
      account.post(`${account.workspace}/api_keys/`, { alias: 'bench' }),
    );
    // One step is left over, so that none of those timed stores the run.
    const changes = { steps_num: WARM_UP + STEPS + 1, ip_fixed_steps: WARM_UP + STEPS };
    const payload = await presetPayload(account, changes, { twin: 'd3d2024' });
    const [first] = payload.input.steps as object[];

    const results: Result[] = [];
    for (const { suffix, save, openClient } of CASES) {
      const { id, abort } = await openSteppedRun(account, payload, `save=${save}`);
      const path = `/api${account.workspace}/simulations/step/${id}/`;
      const client = openClient(server.url, key);
      const times = [];
      for (let step = 0; step < WARM_UP + STEPS; step++)
        times.push(await timeStep(client, path, { ...first, step }));
      client.close();
      await abort();
      const timed = times.slice(WARM_UP);
      const added = timed.map(({ call, solver }) => call - solver);
      results.push(
        summarise(
          `step${suffix}`,
          'solver',
          'ms',
          timed.map(({ solver }) => solver),
        ),
        summarise(
          `step${suffix}`,
          'separatrix',
          'ms',
          timed.map(({ call }) => call),
        ),
        summarise(`overhead${suffix}`, 'separatrix', 'ms', added),
        summarise(`overhead p95${suffix}`, 'separatrix', 'ms', [percentile(added, 0.95)]),
      );
    }
    return results;
  } finally {
    await server.stop();
  }
}
