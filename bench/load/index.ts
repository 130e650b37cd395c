/**
 * Measures fifty readers and four running simulations on one server. Each reader asks for a file list, a
 * trace, a profile or a flux map, and pauses as a person would. Another workspace then gets heavy,
 * unread and abandoned requests. Any error of a reader ends the benchmark.
 */
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { randomLcg } from 'd3-random';
import { peakMiB, startRequest } from '../../tests/support/cappedServer.ts';
import { dischargeFile, longTraceFile } from '../../tests/support/hdf5.ts';
import { Client, register, succeed, type Account } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { endlessPayload, hasSteps, startRun, waitFor } from '../../tests/support/simulations.ts';
import { percentile, summarise, type Result } from '../harness.ts';

const READERS = 50;
const SIMULATIONS = 4;
const PHASE_MS = 10_000;
const MEAN_PAUSE_MS = 500;
const TRACE_SAMPLES = 4_000_000;
const UNREAD_REQUESTS = 12;
const ABANDONED_REQUESTS = 8;
const ABANDON_AFTER_MS = 300;
const CROWD_REQUESTS = 2000;

/** This is asynchronous, because a blocking call would count towards the latency of the requests under way. */
const residentMiB = async (pid: number): Promise<number> =>
  Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', `${pid}`])).stdout) / 1024;

async function readFor(account: Account, paths: string[], seed: number): Promise<number[]> {
  const random = randomLcg(seed);
  const end = performance.now() + PHASE_MS;
  const times: number[] = [];
  while (performance.now() < end) {
    await setTimeout(2 * MEAN_PAUSE_MS * random());
    const began = performance.now();
    await succeed(account.get(paths[Math.floor(random() * paths.length)]));
    times.push(performance.now() - began);
  }
  return times;
}

/** Opens a batch of requests, closes them unanswered or unread, and does so again and again. */
async function keepAbandoning(
  visitor: Client,
  path: string,
  isWanted: () => boolean,
): Promise<void> {
  while (isWanted()) {
    const requests = Array.from({ length: ABANDONED_REQUESTS }, () => startRequest(visitor, path));
    await setTimeout(ABANDON_AFTER_MS);
    for (const { close } of requests) close();
  }
}

/** The server's CPU time for each of 2,000 requests that are sent `atOnce` at a time [ms]. */
async function cpuPerRequest(
  pid: number,
  atOnce: number,
  send: () => Promise<unknown>,
): Promise<number> {
  const cpuMs = async (): Promise<number> => {
    // The 14th and 15th fields are the user and system times, in hundredths of a second.
    const fields = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(' ');
    return 10 * (Number(fields[13]) + Number(fields[14]));
  };
  const before = await cpuMs();
  for (let sent = 0; sent < CROWD_REQUESTS; sent += atOnce) {
    await Promise.all(Array.from({ length: atOnce }, send));
  }
  return ((await cpuMs()) - before) / CROWD_REQUESTS;
}

export async function run(): Promise<Result[]> {
  const server = await startBuiltServer({ SEPARATRIX_SIMULATION_THREADS: `${SIMULATIONS}` });
  const results: Result[] = [];
  try {
    const account = await register(server.url);
    const neighbour = await register(server.url);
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

    const endless = await endlessPayload(neighbour);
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

    const trace = await neighbour.upload(longTraceFile(TRACE_SAMPLES));
    await succeed(neighbour.patch(`${neighbour.workspace}/`, { access: 'READONLY' }));
    const visitor = new Client(server.url);
    const wholeTrace = `${neighbour.workspace}/files/${trace.id}/graphs/IP/`;
    const unread = Array.from({ length: UNREAD_REQUESTS }, () => startRequest(visitor, wholeTrace));
    await measure('and unread requests');
    for (const { response, close } of unread) {
      const status = (await response)?.statusCode;
      if (status !== 200) throw new Error(`An unread request got ${status}.`);
      close();
    }

    isMeasuring = true;
    await Promise.all([
      keepAbandoning(visitor, wholeTrace, () => isMeasuring),
      measure('and abandoned requests').finally(() => (isMeasuring = false)),
    ]);
    if (process.platform === 'linux') {
      results.push(summarise('peak memory', 'separatrix', 'MiB', [peakMiB(server)]));
    }

    for (const runId of runs) {
      const { status, reason } = await waitFor(neighbour, runId, hasSteps);
      if (status.name !== 'running') throw new Error(`A simulation ended early: ${reason}`);
    }
    for (const runId of runs) {
      await succeed(neighbour.post(`${neighbour.workspace}/simulations/${runId}/cancel/`));
    }
    for (const atOnce of process.platform === 'linux' ? [100, 1000] : []) {
      const ms = await cpuPerRequest(server.pid, atOnce, () => succeed(account.get(graphs[1])));
      results.push(summarise(`CPU per request, ${atOnce} at once`, 'separatrix', 'ms', [ms]));
    }
    return results;
  } finally {
    await server.stop();
  }
}
