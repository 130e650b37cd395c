/**
 * Reads one discharge through the built server, at a usual size and at ten times it. The peers are
 * lower bounds: `copy` copies the file on disk, and `h5wasm` reads the same hyperslab in this process.
 */
import { rmSync } from 'node:fs';
import { decode } from 'cbor-x';
import h5wasm, { type Dataset } from 'h5wasm/node';
import type { TraceArrays } from '../../src/model/graphs/arrays.ts';
import { discharge, hdf5File } from '../../tests/support/hdf5.ts';
import { register, succeed } from '../../tests/support/serverClient.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { summarise, type Result } from '../harness.ts';
import { longSignal } from '../support/longSignal.ts';
import { measureFormats } from './formats.ts';
import { peakMegabytes, timed, timedUpload } from './meters.ts';

const SIZES = { usual: 1, '10x': 10 };
const SAMPLES = 10_000_000;
const FRAMES = 200;
const NODES = 129;
const WINDOW_SAMPLES = 100_000;
const REPEATS = 15;
const SAMPLE_RATE = 1e6;
const SPIKE = 9e6;

function writeShot(samples: number, frames: number): string {
  const spikeAt = Math.floor(samples * 0.37);
  const current = (i: number): number => (i === spikeAt ? SPIKE : 1e6 + (i % 1000));
  const { ip: _short, ...tree } = discharge({ frames, nr: NODES, nz: NODES }).tree;
  return hdf5File({
    ...tree,
    'fast/time': { ...longSignal(samples, Float64Array, (i) => i / SAMPLE_RATE), units: 's' },
    'fast/ip': { ...longSignal(samples, Float32Array, current), units: 'A' },
  });
}

async function measure(size: string, factor: number): Promise<Result[]> {
  const samples = SAMPLES * factor;
  const frames = FRAMES * factor;
  const path = writeShot(samples, frames);
  const server = await startBuiltServer();
  const direct = new h5wasm.File(path, 'r');
  const results: Result[] = [];
  const note = (name: string, values: number[], subject = 'separatrix', unit = 'ms'): void => {
    if (values.length > 0) results.push(summarise(`${name}, ${size}`, subject, unit, values));
  };
  try {
    const account = await register(server.url);
    const fileId = await timedUpload(account, path, note);
    const arrays = async (graph: string, query: string): Promise<TraceArrays> =>
      decode(
        await succeed(
          account.get(`${account.workspace}/files/${fileId}/graphs/${graph}/arrays/?${query}`),
        ),
      );
    const slice = (name: string, start: number, count: number): unknown =>
      (direct.get(name) as Dataset).slice([[start, start + count]]);

    const frameOf = (round: number): number => Math.floor((frames * round) / REPEATS);
    note('first frame', await timed(1, () => arrays('MEP', 'start=0')));
    note('any frame', await timed(REPEATS, (round) => arrays('MEP', `start=${frameOf(round)}`)));
    note('any frame', await timed(REPEATS, (round) => slice('psi', frameOf(round), 1)), 'h5wasm');

    const sampleOf = (round: number): number => Math.floor((samples * round) / REPEATS);
    const window = (start: number): string =>
      `limit=8192&x_min=${start / SAMPLE_RATE}&x_max=${(start + WINDOW_SAMPLES) / SAMPLE_RATE}`;
    const readWindow = (start: number): unknown =>
      ['fast/time', 'fast/ip'].map((name) => slice(name, start, WINDOW_SAMPLES));
    note('trace window', await timed(REPEATS, (round) => arrays('IP', window(sampleOf(round)))));
    note('trace window', await timed(REPEATS, (round) => readWindow(sampleOf(round))), 'h5wasm');

    async function wholeTrace(): Promise<void> {
      const [{ y }] = (await arrays('IP', 'limit=8192')).series;
      if (!y.includes(SPIKE)) throw new Error('The one-sample spike was lost.');
    }
    note('whole trace, first time', await timed(1, wholeTrace));
    note('whole trace, again', await timed(REPEATS, wholeTrace));
    note('peak memory', peakMegabytes(server.pid), 'separatrix', 'MB');
  } finally {
    direct.close();
    rmSync(path);
    await server.stop();
  }
  return results;
}

export async function run(): Promise<Result[]> {
  const results = [];
  for (const [size, factor] of Object.entries(SIZES))
    results.push(...(await measure(size, factor)));
  return [...results, ...(await measureFormats())];
}
