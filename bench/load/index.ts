/**
 * Fifty readers and four running simulations on one server. Each reader asks for a file list, a
 * trace, a profile or a flux map, and pauses as a person would. Any error ends the benchmark.
 */
import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { randomLcg } from 'd3-random';
import { dischargeFile } from '../../tests/support/hdf5.ts';
import { register, succeed, type Account } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { hasSteps, presetPayload, startRun, waitFor } from '../../tests/support/simulations.ts';
import { percentile, summarise, type Result } from '../harness.ts';

const [READERS, SIMULATIONS, PHASE_MS, MEAN_PAUSE_MS] = [50, 4, 10_000, 500];

/** A blocking call would count towards the latency of the requests under way. */
const residentMiB = async (pid: number): Promise<number> =>
  Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', `${pid}`])).stdout) / 1024;

async function readFor(account: Account, paths: string[], seed: number): Promise<number[]> {
  const [random, end, times] = [randomLcg(seed), performance.now() + PHASE_MS, [] as number[]];
  while (performance.now() < end) {
    await setTimeout(2 * MEAN_PAUSE_MS * random());
    const began = performance.now();
    await succeed(account.get(paths[Math.floor(random() * paths.length)]));
    times.push(performance.now() - began);
  }
  return times;
}

export async function run(): Promise<Result[]> {
  const server = await startBuiltServer({ SEPARATRIX_SIMULATION_THREADS: `${SIMULATIONS}` });
  const results: Result[] = [];
  try {
    const [account, neighbour] = [await register(server.url), await register(server.url)];
    const { id } = await account.upload(dischargeFile({ samples: 10_000, nr: 65, nz: 65 }));
    const graphs = ['IP', 'TE', 'MEP'].map(
      (key) => `${account.workspace}/files/${id}/graphs/${key}/arrays/`,
    );
    const paths = [`${account.workspace}/files/`, ...graphs];
    for (const path of paths) await succeed(account.get(path));

    async function measure(phase: string): Promise<void> {
      const memory: Promise<number>[] = [];
      const sampler = setInterval(() => memory.push(residentMiB(server.pid)), 2000);
      const readers = Array.from({ length: READERS }, (_, reader) =>
        readFor(account, paths, (reader + 1) / (READERS + 1)),
      );
      const times = (await Promise.all(readers).finally(() => clearInterval(sampler))).flat();
      results.push(
        summarise(`${phase}: latency`, 'separatrix', 'ms', times),
        ...[95, 99].map((rank) =>
          summarise(`${phase}: latency p${rank}`, 'separatrix', 'ms', [
            percentile(times, rank / 100),
          ]),
        ),
        summarise(`${phase}: requests`, 'separatrix', 'count', [times.length]),
        summarise(`${phase}: memory`, 'separatrix', 'MiB', await Promise.all(memory)),
      );
    }
    await measure('readers');

    const endless = await presetPayload(neighbour, { steps_num: 30_000, time_step: 1e-7 });
    const runs: string[] = [];
    while (runs.length < SIMULATIONS) runs.push(await startRun(neighbour, endless));
    for (const runId of runs) await waitFor(neighbour, runId, hasSteps);
    await measure('and simulations');

    const large = await neighbour.upload(dischargeFile({ frames: 200, nr: 129, nz: 129 }));
    let isMeasuring = true;
    async function askForEverything(): Promise<void> {
      const url = `${server.url}/api${neighbour.workspace}/files/${large.id}/graphs/MEP/`;
      while (isMeasuring) {
        const response = await fetch(url, { headers: neighbour.headers });
        await response.body!.pipeTo(new WritableStream());
        if (!response.ok) throw new Error(`The heavy request got ${response.status}.`);
      }
    }
    await Promise.all([
      askForEverything(),
      measure('and a heavy request').finally(() => (isMeasuring = false)),
    ]);

    for (const runId of runs) {
      const { status, reason } = await waitFor(neighbour, runId, hasSteps);
      if (status.name !== 'running') throw new Error(`A simulation ended early: ${reason}`);
    }
    return results;
  } finally {
    await server.stop();
  }
}
