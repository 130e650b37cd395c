import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { storageKey } from '../../src/server/files/files.ts';
import { dischargeFile, writeHdf5 } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { detailOf, fixture, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();
const trace = (source: string) => [
  { variable: 'x', source: '/time' },
  { variable: 'y', source },
];

async function expectRefused(file: Uploaded, source: string, cause: RegExp) {
  const { account, server } = workspace;
  const answers = [
    await file.map('LI', trace(source)),
    await account.post(`${file.path}/preview/`, { type: '0D', mapping: trace(source) }),
  ];
  for (const answer of answers) {
    expect(answer.status, source).toBe(400);
    expect(detailOf(answer)).toMatch(cause);
    expect(detailOf(answer)).not.toContain(server.dataDir);
  }
  const entry = await succeed(account.get(`${file.path}/source/?source=${source}`));
  expect(entry).toMatchObject({ preview: [], problem: expect.stringMatching(cause) });
}

test('a file that points at others discloses nothing and draws no zeros', async () => {
  const { account, server } = workspace;
  // Both reader threads have their filter plugins loaded first.
  const packed = await workspace.upload(fixture('types.h5'));
  await Promise.all([1, 2, 3, 4].map(() => packed.mapping('IP')));

  const file = await workspace.upload(fixture('pointers.h5'));
  const key = storageKey({ workspace_id: account.workspaceId, id: file.id });
  await server.services.storage.withLocalFile(key, async (path) => {
    writeHdf5(join(dirname(path), 'secret.h5'), { ip: [7, 7, 7, 7, 7] });
  });
  await expectRefused(file, '/ip', /external link/);
  await expectRefused(file, '/outside/ip', /external link/);
  await expectRefused(file, '/through', /external link|unresolved link/);
  await expectRefused(file, '/q95', /virtual dataset/);
  await expectRefused(file, '/kappa', /external storage/);
  for (const key of ['IP', 'Q95', 'KAPPA']) {
    expect([404, 422]).toContain((await account.get(file.graph(key))).status);
  }
  expect((await file.json('VLOOP')).data.y).toEqual([0, 1.5, -2, 1024, 0.25]);
});

test('an unreadable dataset names its cause and leaves the rest usable', async () => {
  const file = await workspace.upload(fixture('faults.h5'));
  await expectRefused(file, '/ip', /compression filter 305/);
  await expectRefused(file, '/q95', /compressed data is damaged/);
  await expectRefused(file, '/huge', /declares 1,000,000,000,000 values/);
  await expectRefused(file, '/loop', /link loop/);
  const answer = await workspace.account.get(file.graph('IP'));
  expect([answer.status, detailOf(answer)]).toEqual([422, expect.stringMatching(/filter 305/)]);
  expect((await file.json('VLOOP')).data.y).toHaveLength(5);
  const { results } = await succeed(workspace.account.get(`${file.path}/sources/?group=/group`));
  expect(results).toMatchObject([{ path: '/group/up', problem: 'it is a link back to /' }]);
});

test('a reader that has met many errors is replaced unnoticed', async () => {
  const file = await workspace.upload(fixture('faults.h5'));
  const { readers, storage } = workspace.server.services;
  const key = storageKey({ workspace_id: workspace.account.workspaceId, id: file.id });
  await storage.withLocalFile(key, async (path) => {
    for (let i = 0; i < 250; i++) {
      expect(
        (await readers.run(path, 'describe', '/ip', { requester: { id: '' } })).problem,
      ).toMatch(/305/);
    }
  });
  expect((await file.json('VLOOP')).data.y).toHaveLength(5);
});

test.each<[string, (whole: Buffer) => Uint8Array, RegExp]>([
  ['truncated', (whole) => whole.subarray(0, whole.length / 2), /incomplete.*Copy it again/],
  ['prose', () => Buffer.from('Notes on the shot\n'), /no rows of numbers/],
  ['empty', () => Buffer.alloc(0), /empty/],
])('a file that is %s is refused and leaves nothing', async (_name, make, cause) => {
  const stored = () => readdirSync(workspace.server.dataDir, { recursive: true });
  const before = stored();
  const answer = await workspace.account.tryUpload(
    make(readFileSync(dischargeFile({ frames: 2 }))),
  );
  expect([answer.status, detailOf(answer)]).toEqual([400, expect.stringMatching(cause)]);
  expect(stored()).toEqual(before);
});
