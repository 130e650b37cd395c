import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRecord, recordBytes, sizeOfRecords } from '../../src/model/maps/overview.ts';
import { discharge, dischargeFile } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { sharedWorkspace } from './support.ts';

const SHAPE = { frames: 6, nr: 65, nz: 97 };
const LIMIT = 100_000;
const workspace = sharedWorkspace({ SEPARATRIX_OVERVIEW_BYTES: String(LIMIT) });
const shot = discharge(SHAPE);

const folder = () => join(workspace.server.services.settings.dataDir, 'overviews');
const stored = (id = '') => readdirSync(folder()).filter((name) => name.startsWith(id));
const isBuilt = () =>
  expect.poll(() => workspace.server.services.overviews.backlog, { timeout: 60_000 }).toBe(0);

async function windows(...asked: object[]) {
  const { account } = workspace;
  const body = asked.map((window) => ({
    graph_id: 'MEP',
    start: 0,
    count: 6,
    strides: [2, 2],
    ...window,
  }));
  const { buffer } = new Uint8Array(
    await succeed(account.post(`${account.workspace}/overviews/`, body)),
  );
  let at = 0;
  return asked.map(() => {
    const [status, length] = new Uint32Array(buffer, at, 2);
    at += 8 + length;
    return { status, bytes: new Uint8Array(buffer, at - length, length) };
  });
}

test('an overview is the same before it is built, from disk, and after it is lost', async () => {
  const { id: file_id } = await workspace.upload(dischargeFile(SHAPE));
  const [before] = await windows({ file_id, start: 2, count: 3 });
  expect(before.bytes.length).toBe(3 * recordBytes(33, 49));
  const { r, z, values, offset } = readRecord(before.bytes, 1);
  expect(offset + values[20 * 33 + 10]).toBeCloseTo(shot.psi(shot.times[3], r[10], z[20]), 4);

  await isBuilt();
  const [name] = stored(file_id);
  expect(statSync(join(folder(), name)).size).toBe(6 * sizeOfRecords(before.bytes));
  expect(await windows({ file_id, start: 2, count: 3 })).toEqual([before]);
  rmSync(folder(), { recursive: true });
  expect(await windows({ file_id, start: 2, count: 3 })).toEqual([before]);
  await isBuilt();
  expect(stored(file_id)).toEqual([name]);
});

test('a new mapping gets a new overview, and a deleted file leaves none', async () => {
  const file = await workspace.upload(dischargeFile(SHAPE));
  const rangeNow = async () => readRecord((await windows({ file_id: file.id }))[0].bytes, 0).range!;
  const [least] = await rangeNow();
  await isBuilt();
  const { mapping } = await file.mapping('MEP');
  await succeed(
    file.map(
      'MEP',
      mapping.map((item) => (item.variable === 'y' ? { ...item, source_unit: 'mWb/rad' } : item)),
    ),
  );
  expect((await rangeNow())[0]).toBeCloseTo(least / 1000, 9);
  await succeed(workspace.account.delete(`${file.path}/`));
  await isBuilt();
  await expect.poll(() => stored(file.id)).toEqual([]);
});

test('overviews stay within their limit on disk', async () => {
  const { id: file_id } = await workspace.upload(dischargeFile(SHAPE));
  await windows(
    ...[
      [1, 1],
      [1, 2],
      [2, 1],
      [1, 3],
      [3, 1],
      [2, 2],
    ].map((strides) => ({ file_id, strides })),
  );
  await isBuilt();
  const total = () => stored().reduce((sum, name) => sum + statSync(join(folder(), name)).size, 0);
  await expect.poll(total).toBeLessThanOrEqual(LIMIT);
  expect(total()).toBeGreaterThan(LIMIT / 2);
});

test('a region has the exact values of the whole map, and a refused window does not stop the others', async () => {
  const file = await workspace.upload(dischargeFile(SHAPE));
  const [whole] = (await file.arrays('MEP', 'start=1')).frames;
  const [part] = (await file.arrays('MEP', 'start=1&r_min=1.51&r_max=1.59&z_min=0.01&z_max=0.04'))
    .frames;
  expect([[...part.r], [...part.z]]).toEqual([
    [...whole.r.subarray(20, 25)],
    [...whole.z.subarray(48, 51)],
  ]);
  expect(part.offset + part.values[5 + 2]).toBeCloseTo(whole.values[49 * 65 + 22], 6);

  const stranger = await workspace.server.register();
  const { id: foreign } = await stranger.upload(dischargeFile(SHAPE));
  const file_id = file.id;
  const answers = await windows(
    { file_id: foreign },
    { file_id, graph_id: 'IP' },
    { file_id, start: 6 },
    { file_id, strides: [1, 1], region: [1.51, 1.59, 0.01, 0.04] },
  );
  expect(answers.map(({ status }) => status)).toEqual([404, 400, 400, 200]);
  expect(readRecord(answers[3].bytes, 1).r).toEqual(part.r);
});
