/**
 * What the stepped API adds to the solver. A client with an API key and one open connection steps
 * the DIII-D flat top through the built server, which states its solver's time for each call.
 */
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';

import type { StepOutput } from '../../src/model/api/simulations.ts';
import { register, succeed } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { openSteppedRun, presetPayload } from '../../tests/support/simulations.ts';
import { percentile, summarise, type Result } from '../harness.ts';

const [WARM_UP, STEPS] = [100, 500];

export async function run(): Promise<Result[]> {
  const server = await startBuiltServer();
  const agent = new Agent({ keepAlive: true });
  try {
    const account = await register(server.url);
    const { key } = await succeed(
      account.post(`${account.workspace}/api_keys/`, { alias: 'bench' }),
    );
    const headers = { 'x-api-key': key, 'content-type': 'application/json' };
    // One step is left over, so that none of those timed stores the run.
    const changes = { steps_num: WARM_UP + STEPS + 1, ip_fixed_steps: WARM_UP + STEPS };
    const payload = await presetPayload(account, changes, { twin: 'd3d2024' });
    const [first] = payload.input.steps as object[];

    async function timeStep(id: string, step: number): Promise<{ call: number; solver: number }> {
      const url = `${server.url}/api${account.workspace}/simulations/step/${id}/`;
      const began = performance.now();
      const sent = request(url, { method: 'POST', agent, headers }).end(
        JSON.stringify({ ...first, step }),
      );
      const [response] = (await once(sent, 'response')) as IncomingMessage[];
      const chunks: Buffer[] = [];
      await once(
        response.on('data', (chunk: Buffer) => chunks.push(chunk)),
        'end',
      );
      const answer: { output?: StepOutput } = JSON.parse(Buffer.concat(chunks).toString());
      const call = performance.now() - began;
      if (!answer.output?.ok) throw new Error(`Step ${step} failed: ${JSON.stringify(answer)}`);
      return { call, solver: Number(String(response.headers['server-timing']).split('=')[1]) };
    }

    const results: Result[] = [];
    for (const [suffix, save] of [
      ['', false],
      [', saved', true],
    ] as const) {
      const { id, abort } = await openSteppedRun(account, payload, `save=${save}`);
      const times = [];
      for (let step = 0; step < WARM_UP + STEPS; step++) times.push(await timeStep(id, step));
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
    agent.destroy();
    await server.stop();
  }
}
