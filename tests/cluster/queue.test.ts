import PgBoss from 'pg-boss';
import { expect, onTestFinished, test } from 'vitest';
import { copyRows } from '../../src/server/backup/copyRows.ts';
import { connectDatabase, migrate } from '../../src/server/db/database.ts';
import { expectRunsTakenUp, folderWithUnfinishedRuns } from '../operations/unfinishedRuns.ts';
import { newStoreSettings, runSql } from '../support/clusterSettings.ts';
import { register, startTestServer, succeed } from '../support/server.ts';
import { startBuiltServer, startWorker } from '../support/serverProcess.ts';
import { endlessPayload, hasSteps, startRun, waitFor } from '../support/simulations.ts';

const POLLING = { timeout: 60_000 };

async function serve(env: Record<string, string>, start = startBuiltServer) {
  const process = await start(env);
  onTestFinished(() => process.stop());
  return process;
}

async function startBoss(connectionString: string) {
  const boss = new PgBoss({ connectionString, max: 1, schedule: false, supervise: false });
  onTestFinished(() => boss.stop());
  return boss.start();
}

test('the runs that the first release left in a cluster are taken up', async () => {
  const stores = await newStoreSettings();
  const released = await connectDatabase({ dataDir: await folderWithUnfinishedRuns() });
  const cluster = await connectDatabase({ dataDir: '', databaseUrl: stores.DATABASE_URL });
  await migrate(cluster, '007-runners-loose-objects');
  await cluster.transaction().execute((trx) => copyRows(released, trx));
  await Promise.all([released.destroy(), cluster.destroy()]);
  // That release kept an empty job in this queue for each waiting run.
  const boss = await startBoss(stores.DATABASE_URL);
  await boss.createQueue('simulations');
  await boss.insert([{ name: 'simulations' }]);

  const [server] = await Promise.all([serve(stores), serve(stores, startWorker)]);
  await expectRunsTakenUp(server.url);
});

test('pg-boss retries a run whose attempt expired, and the third expiry fails it', async () => {
  const stores = await newStoreSettings();
  const account = await register((await serve(stores)).url);
  const boss = await startBoss(stores.DATABASE_URL);
  const id = await startRun(account, await endlessPayload(account));
  for (const retryCount of [0, 1, 2]) {
    await expect
      .poll(() => boss.getJobById('jobs', id), POLLING)
      .toMatchObject({ state: 'active', retryCount, data: { kind: 'simulation' } });
    await runSql(stores.DATABASE_URL, `update pgboss.job set started_on = '2000-01-01'`);
    await boss.expire();
  }
  expect((await waitFor(account, id)).reason).toBe('The server stopped during the run.');
  expect(await boss.getJobById('jobs', id)).toBeNull();
});

test("a killed worker's run is retried, and an orderly stop costs it no attempt", async () => {
  const stores = await newStoreSettings();
  const server = await serve({ ...stores, SEPARATRIX_SIMULATION_THREADS: '0' });
  const account = await register(server.url);
  const boss = await startBoss(stores.DATABASE_URL);
  const id = await startRun(account, await endlessPayload(account));
  const retriesLeft = [];
  for (const signal of ['SIGTERM', 'SIGKILL', 'SIGTERM'] as const) {
    const worker = await serve(stores, startWorker);
    await waitFor(account, id, hasSteps);
    const { retryLimit, retryCount } = (await boss.getJobById('jobs', id))!;
    retriesLeft.push(retryLimit - retryCount);
    await worker.kill(signal);
    await waitFor(account, id, ({ status }) => status.name === 'new');
  }
  expect(retriesLeft).toEqual([2, 2, 1]);
  await succeed(account.post(`${account.workspace}/simulations/${id}/cancel/`));
  expect(await boss.getJobById('jobs', id)).toBeNull();
});

test('a worker makes the twin that a server waits for, or refuses it as the server would', async () => {
  const stores = await newStoreSettings();
  const server = await startTestServer(stores);
  onTestFinished(() => server.close());
  // The server would otherwise take the job itself.
  await server.services.scheduler.close();
  await serve(stores, startWorker);
  const account = await server.register();
  const twins = `${account.workspace}/twins/`;
  const refused = await account.post(twins, { name: 'Empty', replica: {} });
  expect([refused.status, refused.body.errors[0].attr]).toEqual([400, 'replica']);
  const replica = await succeed(account.get(`${twins}hl3/replica/`));
  const twin = await succeed(account.post(twins, { name: 'Mine', replica }));
  expect(await succeed(account.get(`${twins}${twin.id}/`))).toEqual(twin);
  expect(await runSql(stores.DATABASE_URL, 'select id from pgboss.job')).toEqual([]);
});
