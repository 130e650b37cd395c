import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { readFirstFrame, readFrame } from '../../src/plot/load/frames.ts';
import { Loader, Refusal } from '../../src/plot/load/loader.ts';
import { windowsAround } from '../../src/plot/load/traces.ts';
import { check, number } from './support.ts';

afterEach(() => vi.useRealTimers());

const wanting = (loader, client, ...urls) =>
  loader.read(
    client,
    () => {},
    (reader) => urls.map((url) => reader.need(url)),
  );

test('six empty cards load at once, and what a card no longer wants is never fetched', async () => {
  const pending = new Map();
  const loader = new Loader((url) => new Promise((resolve) => pending.set(url, resolve)), 100);
  for (const name of 'abcdefg') wanting(loader, name, name);
  await vi.waitFor(() => expect([...pending.keys()].join('')).toBe('abcdef'));
  wanting(loader, 'g', 'L');
  pending.get('a')({ value: 1, bytes: 1 });
  await vi.waitFor(() => expect([...pending.keys()].join('')).toBe('abcdefL'));
});

test('frames ahead take only three connections, so an empty card finds one free', async () => {
  const asked = [];
  const loader = new Loader((url) => new Promise(() => asked.push(url)), 100);
  loader.read(
    'playing',
    () => {},
    (reader) => ['a', 'b', 'c', 'd'].map((url) => reader.prefetch(url)),
  );
  await vi.waitFor(() => expect(asked).toEqual(['a', 'b', 'c']));
  wanting(loader, 'empty', 'first');
  await vi.waitFor(() => expect(asked).toEqual(['a', 'b', 'c', 'first']));
});

test('first pictures go before refinements, and slow data comes last, one at a time', async () => {
  const pending = new Map();
  const loader = new Loader((url) => new Promise((resolve) => pending.set(url, resolve)), 100);
  const draw = (name) =>
    loader.read(
      name,
      () => draw(name),
      (reader) => {
        if (!reader.need(`first ${name}`).value) return;
        reader.needLater(`range ${name}`);
        reader.need(`exact ${name}`);
      },
    );
  const names = ['a', 'b', 'c', 'd', 'e'];
  for (const name of names) draw(name);
  const order = [];
  let mostRanges = 0;
  while (order.length < 15) {
    await new Promise((resolve) => setTimeout(resolve));
    mostRanges = Math.max(
      mostRanges,
      [...pending.keys()].filter((url) => url.startsWith('range')).length,
    );
    const [[url, resolve]] = pending;
    pending.delete(url);
    order.push(url);
    resolve({ value: 1, bytes: 1 });
  }
  expect(order).toEqual(
    ['first', 'exact', 'range'].flatMap((kind) => names.map((name) => `${kind} ${name}`)),
  );
  expect(mostRanges).toBe(1);
});

test('a failure is retried four times at doubling delays, and a refusal never', async () => {
  vi.useFakeTimers({ now: 0 });
  const calls = { flaky: [], refused: [] };
  const loader = new Loader(async (url) => {
    calls[url].push(Date.now());
    throw url === 'flaky' ? new Error('down') : new Refusal('unreadable');
  }, 100);
  wanting(loader, 'card', 'flaky', 'refused');
  await vi.advanceTimersByTimeAsync(1500);
  expect(wanting(loader, 'card', 'flaky', 'refused')).toMatchObject([
    { retries: 2 },
    { error: 'unreadable' },
  ]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(calls).toEqual({ flaky: [0, 1000, 3000, 7000, 15_000], refused: [0] });
  loader.forgetFailures();
  await vi.advanceTimersByTimeAsync(0);
  expect(calls.refused).toHaveLength(2);
});

test('every frame is reachable in bounded memory, also when replies are shorter than asked', async () => {
  const frame = (index) => ({ kind: 'map', values: { byteLength: 2 ** 18 }, index });
  const loader = new Loader(async (url) => {
    const query = new URLSearchParams(url.split('?')[1]);
    const start = Number(query.get('start'));
    const count = Math.min(Number(query.get('count')), 3);
    const frames = Array.from({ length: Math.min(count, 101 - start) }, (_, i) => frame(start + i));
    return { value: { frameCount: 101, frames }, bytes: frames.length };
  }, 20);
  const address = { url: '/', version: '1' };
  const head = await loader.settle((reader) => readFirstFrame(reader, address).value);
  for (let index = 0; index < 101; index++) {
    const found = await loader.settle(
      (reader) => readFrame(reader, address, head, { index, playing: true }).value,
    );
    expect(found.index).toBe(index);
    expect(loader.bytes).toBeLessThanOrEqual(20);
  }
});

test('data that a card wants is never evicted, and other data goes in the order of its last use', async () => {
  const fetched = [];
  const loader = new Loader(async (url) => {
    fetched.push(url);
    return { value: url, bytes: url === 'huge' ? 50 : 10 };
  }, 30);
  const load = (url) => loader.settle((reader) => reader.need(url).value);
  wanting(loader, 'card', 'shown');
  for (const url of ['a', 'b', 'a', 'c', 'a', 'b']) await load(url);
  expect(fetched).toEqual(['shown', 'a', 'b', 'c', 'b']);
  expect(await load('huge')).toBe('huge');
  expect(wanting(loader, 'card', 'shown')).toMatchObject([{ value: 'shown' }]);
  expect(loader.bytes).toBe(10);
});

test('each window of a trace holds the view, and the last is near its size', () => {
  check(
    fc.property(number(0, 0.999), number(-9, 0), (start, depth) => {
      const view = [5 + start, 5 + Math.min(1, start + 10 ** depth)];
      const windows = windowsAround(view, [5, 6], 32);
      for (const [from, to] of windows)
        expect(from <= view[0] + 1e-14 && to >= view[1] - 1e-14).toBe(true);
      const [from, to] = windows.at(-1);
      expect(to - from).toBeLessThanOrEqual(64.001 * (view[1] - view[0]));
    }),
  );
});
