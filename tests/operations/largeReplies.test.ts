/** Replies that are large, unread or abandoned, from a server with a cap on its memory. */
import { json } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import {
  bytesRead,
  faultOf,
  peakMiB,
  startCappedServer,
  startRequest,
} from '../support/cappedServer.ts';
import { discharge, dischargeFile, hdf5File, longTraceFile } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { Client, register, succeed } from '../support/serverClient.ts';

const SAMPLES = 4_000_000;
const server = await startCappedServer();
afterAll(() => server.stop());
const owner = await register(server.url);
const visitor = new Client(server.url);
await succeed(owner.patch(`${owner.workspace}/`, { access: 'READONLY' }));
const pathOf = ({ id }: { id: string }) => `${owner.workspace}/files/${id}/`;
const longFile = await owner.upload(longTraceFile(SAMPLES));
const trace = `${pathOf(longFile)}graphs/IP/`;
const smallGraph = `${pathOf(await owner.upload(dischargeFile({ frames: 2 })))}graphs/IP/`;
const onLinux = test.runIf(process.platform === 'linux');

function startMany(client: Client, path: string, count: number) {
  const requests = Array.from({ length: count }, () => startRequest(client, path));
  onTestFinished(() => requests.forEach(({ close }) => close()));
  return requests;
}

onLinux(
  'twelve unread traces hold little memory, and one can still be read to its end',
  async () => {
    const responses = await Promise.all(
      startMany(visitor, trace, 12).map(({ response }) => response),
    );
    expect(responses.map((response) => response!.statusCode)).toEqual(Array(12).fill(200));
    await succeed(owner.get(smallGraph));

    const { shape, data } = (await json(responses[0]!)) as {
      shape: number[];
      data: Record<string, number[]>;
    };
    expect([shape, data.x.length, data.y.length]).toEqual([[SAMPLES], SAMPLES, SAMPLES]);
    expect(data.x.findIndex((t, i) => t !== i / 3e6 || data.y[i] !== 1e6 * Math.sin(t))).toBe(-1);
    expect(peakMiB(server)).toBeLessThan(572);
  },
);

onLinux('the work of requests that were closed is dropped', async () => {
  const before = bytesRead(server);
  const requests = startMany(visitor, trace, 40);
  await Promise.race(requests.map(({ response }) => response));
  for (const { close } of requests) close();
  // This request waits behind those of the visitor's forty that are still to be done.
  await succeed(visitor.get(smallGraph));
  expect((bytesRead(server) - before) / longFile.original_size).toBeLessThan(15);
});

test.each([
  ['typed arrays', async () => `${trace}arrays/`],
  [
    'a notebook',
    async () => {
      const content = notebookOf('x'.repeat(30 * 2 ** 20));
      const { id } = await succeed(
        owner.post(`${owner.workspace}/notebooks/`, { name: 'n', content }),
      );
      return `${owner.workspace}/notebooks/${id}/`;
    },
  ],
])('a visitor who leaves %s unread is cut off and told why', async (_name, prepare) => {
  const requests = startMany(visitor, await prepare(), 60);
  await Promise.race(requests.map(({ response }) => response));
  await succeed(owner.get(smallGraph));
  const refusals = requests.map(async ({ response }) => {
    const message = await response;
    if (message?.statusCode !== 429) throw new Error('It was not refused.');
    return faultOf({ status: 429, body: await json(message) });
  });
  expect(await Promise.any(refusals)).toBe('429 throttled');
});

test('many large replies at once all arrive, when they are read', async () => {
  const requests = startMany(owner, `${trace}arrays/`, 8).map(async ({ response }) => {
    const message = (await response)!;
    await finished(message.resume());
    return [message.statusCode, message.complete];
  });
  expect(await Promise.all(requests)).toEqual(Array.from({ length: 8 }, () => [200, true]));
});

test('five hundred readers at once are all answered', async () => {
  const answers = await Promise.all(Array.from({ length: 500 }, () => visitor.get(smallGraph)));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
});

test('maps, profiles and curves that take many pieces are the same as frame by frame', async () => {
  const frames = 150;
  const sizes = { frames, nr: 67, nz: 45, radialPoints: 2001, boundaryPoints: 1001 };
  const file = pathOf(await owner.upload(hdf5File(discharge(sizes).tree)));
  for (const key of ['MEP', 'TE', 'PBP']) {
    const { shape, data } = await succeed(owner.get(`${file}graphs/${key}/`));
    expect([shape[0], data.x.length, data.y.length]).toEqual([frames, frames, frames]);
    for (const [t, time] of data.x.entries()) {
      const alone = await succeed(owner.get(`${file}graphs/${key}/?x_min=${time}&first_frame=1`));
      const expected = { ...data, x: [time], y: [data.y[t]] };
      expect(JSON.stringify(alone.data) === JSON.stringify(expected), `${key} at ${t}`).toBe(true);
    }
  }
});

test('a file that is deleted while it is read answers whole, or 404', async () => {
  const shot = dischargeFile({ frames: 4 });
  const outcomes = new Set<string>();
  for (let round = 0; round < 12; round++) {
    const file = pathOf(await owner.upload(shot));
    const parts = [
      'graphs/MEP/',
      'graphs/TE/arrays/',
      'graphs/IP/extent/',
      'sources/',
      'download/',
    ];
    const reads = [...parts, ...parts, ...parts].map((part) => owner.get(file + part));
    if (round % 2 === 1) await Promise.race(reads);
    await succeed(owner.delete(file));
    for (const answer of await Promise.all(reads))
      outcomes.add(answer.status === 200 ? 'whole' : faultOf(answer));
  }
  expect([...outcomes].toSorted()).toEqual(['404 not_found', 'whole']);
});

test('groups may be nested 64 deep, and a deeper file is refused', async () => {
  const nestedFile = (depth: number) =>
    hdf5File({ [`${'/g'.repeat(depth)}/ip`]: [1e5, 2e5], [`${'/g'.repeat(depth)}/time`]: [0, 1] });
  expect((await owner.upload(nestedFile(64))).graphs).toEqual(['IP']);
  for (const depth of [65, 100]) {
    const { body } = await owner.tryUpload(nestedFile(depth));
    expect(body.errors).toMatchObject([
      { code: 'too_large', detail: expect.stringContaining('64 deep') },
    ]);
  }
});
