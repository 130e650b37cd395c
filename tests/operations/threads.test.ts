import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { DataError } from '../../src/data/errors.ts';
import { ApiError } from '../../src/server/http/errors.ts';
import { createReaders } from '../../src/server/readers/pool.ts';
import { Reader } from '../../src/server/readers/reader.ts';
import { Thread, ThreadDied, ThreadTimedOut } from '../../src/server/threads/thread.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import { dischargeFile, scratchPath } from '../support/hdf5.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

function fileWith(text: string): string {
  const path = scratchPath('input');
  writeFileSync(path, text);
  return path;
}

function started<T extends { terminate(): Promise<void> }>(thread: T): T {
  onTestFinished(() => thread.terminate());
  return thread;
}

const bodyIn = (text: string) => ({
  path: fileWith(text),
  rules: { schema: { type: 'object', properties: { a: {} } } },
});

test('an error from a thread keeps its class and status, and the thread lives on', async () => {
  const thread = started(new Thread('body'));
  const refusal = await thread.call('readSpooledBody', bodyIn('{')).catch((error) => error);
  expect(refusal).toBeInstanceOf(ApiError);
  expect(refusal).toMatchObject({ status: 400, body: { errors: [{ code: 'parse_error' }] } });
  expect((await thread.call('readSpooledBody', bodyIn('{"a":1}'))).body).toEqual({ a: 1 });

  const request = { localPath: fileWith('text'), name: 'inspect', input: undefined } as const;
  await expect(started(new Reader(tmpdir())).run(request)).rejects.toBeInstanceOf(DataError);
});

test('a thread that runs out of memory fails its call, and every later one', async () => {
  const thread = started(new Thread('body', { resourceLimits: { maxOldGenerationSizeMb: 2 } }));
  const read = () => thread.call('readSpooledBody', bodyIn('{}'));
  await expect(read()).rejects.toBeInstanceOf(ThreadDied);
  expect(thread.isUsable).toBe(false);
  await expect(read()).rejects.toBeInstanceOf(ThreadDied);
});

test('a call that passes its time limit ends the thread', async () => {
  const twin = findTwin('isttok2024')!;
  const preset = presetsOf(twin.key)[0].input;
  const input = { ...preset, steps_num: 30_000, time_step: 1e-7, steps: preset.steps.slice(0, 1) };
  const spec = { machine: twin.machine, gridSize: 129, inputText: JSON.stringify(input) };
  const thread = started(new Thread('simulator', { maxCallMs: 1 }));
  const run = thread.call('start', spec).then(() => thread.call('runThrough'));
  await expect(run).rejects.toBeInstanceOf(ThreadTimedOut);
  expect(thread.isUsable).toBe(false);
});

test('a task does not wait for a thread that is starting while another is free', async () => {
  const readers = createReaders(tmpdir);
  onTestFinished(() => readers.close());
  const path = dischargeFile();
  const finished = [];
  async function inspectFor(id) {
    await readers.run(path, 'inspect', undefined, { requester: { id }, topic: id });
    finished.push(id);
  }
  await inspectFor('warming');
  await Promise.all(['first', 'second', 'third', 'fourth'].map(inspectFor));
  expect(finished.indexOf('second')).toBeLessThan(finished.indexOf('fourth'));
});

test('the request thread does not load the HDF5 library', async () => {
  const watcher = fileWith(`
    const { instantiate } = WebAssembly;
    if (require('node:worker_threads').isMainThread) {
      console.log('Watching');
      WebAssembly.instantiate = (binary, ...rest) => {
        if (binary.length > 2 ** 20) console.log('Instantiated');
        return instantiate(binary, ...rest);
      };
    }`);
  const server = await startBuiltServer({ NODE_OPTIONS: `--require ${watcher}` });
  onTestFinished(() => server.stop());
  expect(server.output()).toContain('Watching');
  expect(server.output()).not.toContain('Instantiated');
});
