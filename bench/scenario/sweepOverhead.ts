import { setTimeout } from 'node:timers/promises';
import type { Sweep, SweepSummary } from '../../src/model/api/sweeps.ts';
import { register, succeed } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { presetPayload, startRun, waitFor } from '../../tests/support/simulations.ts';
import { type Result, summarise } from '../harness.ts';

/** A run this short shows the overhead at its worst. A scenario's run takes some thirty times as long. */
const STEPS = 40;
const POLL_MS = 250;

/** Sweeps a DIII-D flat top through the built server, on one thread. Each run states its own time. */
export async function sweepOverhead(count: number): Promise<Result[]> {
  const server = await startBuiltServer({ SEPARATRIX_SIMULATION_THREADS: '1' });
  try {
    const account = await register(server.url);
    const sweeps = `${account.workspace}/sweeps/`;
    const payload = await presetPayload(account, { steps_num: STEPS }, { twin: 'd3d2024' });
    const { id: simulation_id } = await waitFor(account, await startRun(account, payload));
    const parameters = [{ name: 'ech1', from: 1, to: 3, count }];

    const began = performance.now();
    let summary: SweepSummary = await succeed(account.post(sweeps, { simulation_id, parameters }));
    while (summary.counts.queued + summary.counts.running > 0) {
      await setTimeout(POLL_MS);
      [summary] = (await succeed(account.get(sweeps))).results;
    }
    const elapsed = performance.now() - began;

    if (summary.counts.done < count) throw new Error('A run of the sweep failed.');
    const { points }: Sweep = await succeed(account.get(`${sweeps}${summary.id}/`));
    const own = points.map(({ seconds }) => 1000 * seconds!);
    const overhead = elapsed / own.reduce((sum, time) => sum + time) - 1;
    return [
      summarise(`a run in a sweep of ${count}`, 'separatrix', 'ms', own),
      summarise(`overhead of a sweep of ${count}`, 'separatrix', '%', [100 * overhead]),
    ];
  } finally {
    await server.stop();
  }
}
