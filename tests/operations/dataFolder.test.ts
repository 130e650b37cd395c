import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { hdf5File } from '../support/hdf5.ts';
import { register, startTestServer, uploadForm } from '../support/server.ts';
import { runCommand, startBuiltServer } from '../support/serverProcess.ts';
import { storedIds, scratchFiles } from '../support/clusterSettings.ts';
import { copyOfStoredFolder, expectStoredData, known } from './storedFolder.ts';
import { expectRunsTakenUp, folderWithUnfinishedRuns } from './unfinishedRuns.ts';

test('a folder of the first release opens whole, and its leftover file is swept', async () => {
  const folder = copyOfStoredFolder();
  expect(await storedIds(folder, known.workspace)).toContain('leftover');
  const server = await startTestServer({ SEPARATRIX_DATA_DIR: folder });
  onTestFinished(() => server.close());
  expect(await server.services.db.selectFrom('feedback').select('message').execute()).toEqual([
    { message: 'Ψ looks right.' },
  ]);
  await expectStoredData(server.url);
  expect(await storedIds(folder, known.workspace)).not.toContain('leftover');
});

test('the runs that the first release left queued or running are taken up', async () => {
  const server = await startTestServer({ SEPARATRIX_DATA_DIR: await folderWithUnfinishedRuns() });
  onTestFinished(() => server.close());
  await expectRunsTakenUp(server.url);
});

test('a folder from a newer version is refused untouched', async () => {
  const folder = copyOfStoredFolder();
  const future = new Sqlite(join(folder, 'separatrix.sqlite'));
  future.exec(`insert into kysely_migration values ('999-future', '2999')`);
  future.close();
  const state = () => [
    readdirSync(folder, { recursive: true }),
    readFileSync(join(folder, 'separatrix.sqlite'), 'base64'),
  ];
  const before = state();
  await expect(startTestServer({ SEPARATRIX_DATA_DIR: folder })).rejects.toThrow('newer version');
  expect(state()).toEqual(before);
});

test('an upload under way outlives a second server on its folder, and SIGTERM', async () => {
  const server = await startBuiltServer();
  onTestFinished(() => server.stop());
  const account = await register(server.url);
  // The reader starts now, and not within the five seconds that SIGTERM allows.
  await account.upload(hdf5File({ ip: [1, 2] }));
  const form = new Response(await uploadForm(hdf5File({ ip: [3, 4] })));
  const bytes = new Uint8Array(await form.arrayBuffer());
  const { readable, writable } = new TransformStream();
  const answer = fetch(`${server.url}/api${account.workspace}/files/`, {
    method: 'POST',
    headers: { ...account.headers, 'content-type': form.headers.get('content-type')! },
    body: readable,
    duplex: 'half',
  } as RequestInit);
  const writer = writable.getWriter();
  await writer.write(bytes.subarray(0, 1000));
  await expect.poll(() => scratchFiles(server.dataDir), { timeout: 30_000 }).toHaveLength(1);

  const second = runCommand(['serve'], { PORT: '0', SEPARATRIX_DATA_DIR: server.dataDir });
  await expect(second).rejects.toThrow(`Another Separatrix is using ${server.dataDir}`);

  const exitCode = server.kill('SIGTERM');
  await writer.write(bytes.subarray(1000));
  await writer.close();
  expect([(await answer).status, await exitCode]).toEqual([201, 0]);
  expect(await storedIds(server.dataDir, account.workspaceId)).toHaveLength(2);
});
