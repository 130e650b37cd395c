import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { faultOf, sendText, startCappedServer } from '../support/cappedServer.ts';
import { dischargeFile, longTraceFile } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { Client, PASSWORD, register, succeed, type Account } from '../support/serverClient.ts';
import { smallDisk } from './smallDisk.ts';

const shot = dischargeFile({ frames: 2 });
const FULL = '507 storage_full';

async function serve(...setUp: Parameters<typeof startCappedServer>) {
  const server = await startCappedServer({ SEPARATRIX_LOG_LEVEL: 'silent', ...setUp[0] }, setUp[1]);
  onTestFinished(async () => void (await server.kill('SIGKILL')));
  return server;
}

/** A file to read, and for each round a file and a workspace to delete. */
async function furnish(account: Account, rounds: number) {
  const kept = await account.upload(shot);
  const doomed = [];
  while (doomed.length < rounds) {
    const file = await account.upload(shot);
    const workspace = await succeed(account.post('/workspaces/', { name: `${doomed.length}` }));
    doomed.push([`${account.workspace}/files/${file.id}/`, `/workspaces/${workspace.id}/`]);
  }
  return { graph: `${account.workspace}/files/${kept.id}/graphs/IP/`, doomed };
}

async function expectFullButUsable(
  url: string,
  account: Account,
  graph: string,
  doomed: string[],
  fill = () => {},
) {
  const client = new Client(url);
  fill();
  expect(faultOf(await client.get('/health/'))).toBe(FULL);
  await succeed(client.post('/auth/login/', { email: account.user.email, password: PASSWORD }));
  expect((await succeed(client.get(`${account.workspace}/storage/`))).disk_full).toBe(true);
  await succeed(client.get(graph));
  for (const path of doomed) {
    fill();
    await succeed(client.delete(path));
    expect((await client.get(path)).status).toBe(404);
  }
}

test('a disk that another program keeps full still allows sign-in and deletion, also after restarts', async ({
  skip,
}) => {
  const disk = (await smallDisk()) ?? skip('This system allows no user namespace.');
  const start = () => serve({ SEPARATRIX_DATA_DIR: join(disk.path, 'data') }, disk);
  let server = await start();
  const account = await register(server.url);
  const { graph, doomed } = await furnish(account, 3);

  disk.fill();
  expect(faultOf(await account.tryUpload(shot))).toBe(FULL);
  const notebook = { name: 'n', content: notebookOf('1') };
  expect(faultOf(await account.post(`${account.workspace}/notebooks/`, notebook))).toBe(FULL);
  // Together these write more than the reserve holds, so the database must reuse its log.
  const login = JSON.stringify({ email: account.user.email, password: PASSWORD });
  for (let time = 0; time < 60; time++) {
    disk.fill();
    const answer = await sendText(
      new Client(server.url),
      'POST',
      '/auth/login/',
      new Blob([login]).stream(),
    );
    expect(answer.status).toBe(200);
  }
  await expectFullButUsable(server.url, account, graph, doomed[0], disk.fill);

  for (const [round, signal] of (['SIGTERM', 'SIGKILL'] as const).entries()) {
    await server.kill(signal);
    disk.fill();
    server = await start();
    await expectFullButUsable(server.url, account, graph, doomed[round + 1], disk.fill);
  }

  rmSync(disk.filler);
  const client = new Client(server.url, account.headers);
  await succeed(client.get('/health/'));
  await succeed(client.post(`${account.workspace}/notebooks/`, notebook));
});

test('a disk that uploads have filled is cleared by deleting them', async ({ skip }) => {
  const disk = (await smallDisk()) ?? skip('This system allows no user namespace.');
  const server = await serve({ SEPARATRIX_DATA_DIR: join(disk.path, 'data') }, disk);
  const account = await register(server.url);
  const large = longTraceFile(200_000);
  const uploads = [await account.tryUpload(large)];
  while (uploads.at(-1)!.status === 201) uploads.push(await account.tryUpload(large));
  expect(faultOf(uploads.at(-1)!)).toBe(FULL);
  await succeed(account.get(`${account.workspace}/files/${uploads[0].body.id}/graphs/IP/?limit=9`));
  await succeed(account.delete(`${account.workspace}/files/${uploads[0].body.id}/`));
  await account.upload(large);
});

// A limit on the size of the server's files needs no mount, and acts as a quota of the system does.
test.runIf(process.platform === 'linux')(
  'a server whose files may not grow still allows sign-in and deletion',
  async () => {
    const server = await serve();
    onTestFinished(() => rmSync(server.dataDir, { recursive: true }));
    const account = await register(server.url);
    const { graph, doomed } = await furnish(account, 1);
    const { size } = statSync(join(server.dataDir, 'separatrix.sqlite-wal'));
    execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
    await expectFullButUsable(server.url, account, graph, doomed[0]);
  },
);
