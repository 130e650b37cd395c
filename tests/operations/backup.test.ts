import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '../../src/server/backup/backup.ts';
import { restore } from '../../src/server/backup/restore.ts';
import { readSettings } from '../../src/server/settings.ts';
import { newStoreSettings, storedIds } from '../support/clusterSettings.ts';
import { dischargeFile, scratchPath } from '../support/hdf5.ts';
import { Client, startTestServer, succeed } from '../support/server.ts';
import { PROGRAM, runCommand } from '../support/serverProcess.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';
import { copyOfStoredFolder, expectStoredData, known } from './storedFolder.ts';

const emptyFolder = () => ({ SEPARATRIX_DATA_DIR: scratchPath('data') });
const laptopBackup = scratchPath('laptop.tar.gz');
await backUp(readSettings({ SEPARATRIX_DATA_DIR: copyOfStoredFolder() }), laptopBackup);

async function serve(env: Record<string, string>) {
  const server = await startTestServer({
    DATABASE_URL: '',
    SEPARATRIX_S3_BUCKET: '',
    SEPARATRIX_S3_ENDPOINT: '',
    ...env,
  });
  onTestFinished(() => server.close());
  return server;
}

test("a laptop's data moves to this set-up, and back while its server is busy", async () => {
  const here = { ...emptyFolder(), ...(await newStoreSettings()) };
  expect((await runCommand(['restore', laptopBackup], here)).stdout).toContain('Data files: 2');
  const server = await serve(here);
  await expectStoredData(server.url);

  const account = await server.register();
  const shot = dischargeFile({ frames: 2 });
  const path = scratchPath('busy.tar.gz');
  const kept = await account.upload(shot);
  const view = { name: 'Kept', query: `files=${kept.id}`, layout: { cards: ['IP'] } };
  for (const kind of ['views', 'personal_views'])
    await succeed(account.post(`${account.workspace}/${kind}/`, { ...view, thumbnail: '/9j/' }));
  const views = await succeed(account.get(`${account.workspace}/views/`));
  let isWriting = true;
  const backup = runCommand(['backup', path], here).finally(() => (isWriting = false));
  while (isWriting) {
    await succeed(account.delete(`${account.workspace}/files/${(await account.upload(shot)).id}/`));
  }
  await backup;

  const laptop = emptyFolder();
  await restore(readSettings(laptop), path);
  await expect(restore(readSettings(laptop), path)).rejects.toThrow('already has accounts');
  const { url } = await serve(laptop);
  await expectStoredData(url);
  const client = new Client(url, account.headers);
  const { results } = await succeed(client.get(`${account.workspace}/files/`));
  expect(results).toContainEqual(kept);
  expect(await succeed(client.get(`${account.workspace}/views/`))).toEqual(views);
  for (const { id } of results) {
    const content = await succeed(client.get(`${account.workspace}/files/${id}/download/`));
    expect(content.equals(readFileSync(shot))).toBe(true);
  }
});

test('a damaged backup restores nothing, and a whole one can follow it', async () => {
  const settings = readSettings({ ...emptyFolder(), ...(await newStoreSettings()) });
  const whole = readFileSync(laptopBackup);
  const flipped = whole.map((byte, index) => (index === whole.length >> 1 ? ~byte : byte));
  for (const bytes of [
    whole.subarray(0, whole.length >> 1),
    whole.subarray(0, -4),
    flipped,
    'text',
    '',
  ]) {
    const path = scratchPath('damaged.tar.gz');
    writeFileSync(path, bytes);
    await expect(restore(settings, path)).rejects.toThrow('not a whole Separatrix backup');
  }
  expect(await restore(settings, laptopBackup)).toBe(2);
});

test('a backup of a folder without data is refused', async () => {
  await expect(backUp(readSettings(emptyFolder()), scratchPath('none'))).rejects.toThrow(
    'holds no data',
  );
});

test.runIf(process.platform !== 'win32')(
  'an interrupted backup leaves no copy of the database',
  async () => {
    // A pipe in place of a stored file holds each backup up, once it has copied the database.
    const folder = copyOfStoredFolder();
    const files = join(folder, 'files', known.workspace);
    for (const name of readdirSync(files)) {
      rmSync(join(files, name));
      execFileSync('mkfifo', [join(files, name)]);
    }
    const target = dirname(scratchPath('backups'));
    const copies = () =>
      readdirSync(target).filter((name) => existsSync(join(target, name, 'backup')));
    async function startBackup() {
      const env = { SEPARATRIX_DATA_DIR: folder };
      const child = spawn(process.execPath, [PROGRAM, 'backup', join(target, 'a.tar.gz')], { env });
      onTestFinished(() => void child.kill('SIGKILL'));
      await expect.poll(copies, { timeout: 60_000 }).toHaveLength(1);
      return async (signal: NodeJS.Signals) => {
        child.kill(signal);
        expect((await once(child, 'exit'))[1]).toBe(signal);
      };
    }
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      await (
        await startBackup()
      )(signal);
      expect(readdirSync(target)).toEqual([]);
    }

    const interrupt = await startBackup();
    const other = readSettings({ SEPARATRIX_DATA_DIR: copyOfStoredFolder() });
    await backUp(other, join(target, 'b.tar.gz'));
    expect(copies()).toHaveLength(1);
    await interrupt('SIGKILL');
    await backUp(other, join(target, 'b.tar.gz'));
    expect(readdirSync(target)).toEqual(['b.tar.gz']);
  },
);

test("a run's large input counts as stored, moves with a backup, and goes with its run", async () => {
  const here = { ...emptyFolder(), ...(await newStoreSettings()) };
  const account = await (await serve(here)).register();
  const payload = await presetPayload(account, { steps_num: 1, ip_comment: 'ψ'.repeat(2 ** 20) });
  const { id, file } = await waitFor(account, await startRun(account, payload));
  const inputBytes = Buffer.byteLength(JSON.stringify(payload.input));
  const { used_bytes } = await succeed(account.get(`${account.workspace}/storage/`));
  expect(used_bytes).toBe(file!.original_size + inputBytes);

  const path = scratchPath('input.tar.gz');
  await backUp(readSettings(here), path);
  const run = `${account.workspace}/simulations/${id}/`;
  await succeed(account.delete(run));
  expect(await storedIds(here.SEPARATRIX_DATA_DIR, account.workspaceId)).toEqual([file!.id]);

  const laptop = emptyFolder();
  expect(await restore(readSettings(laptop), path)).toBe(1);
  const client = new Client((await serve(laptop)).url, account.headers);
  expect((await succeed(client.get(run))).input).toEqual(payload.input);
});
