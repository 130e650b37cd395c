import { afterAll, expect, test } from 'vitest';
import { detailOf } from '../data/support.ts';
import { startPgBouncer } from '../support/clusterServices.ts';
import { newStoreSettings, runSql } from '../support/clusterSettings.ts';
import { Account, Client, register, succeed } from '../support/serverClient.ts';
import { startBuiltServer, startWorker } from '../support/serverProcess.ts';
import {
  endlessPayload,
  hasSteps,
  openSteppedRun,
  presetPayload,
  startRun,
  waitFor,
} from '../support/simulations.ts';

// Every process goes through a pooler here. The other tests reach PostgreSQL directly.
const direct = await newStoreSettings();
const pooler = await startPgBouncer(direct.DATABASE_URL);
const stores = { ...direct, DATABASE_URL: pooler.url };
const env = {
  ...stores,
  SEPARATRIX_SIMULATION_THREADS: '0',
  SEPARATRIX_STEPPED_RUNS: '1',
  SEPARATRIX_RATE_LIMIT_FACTOR: '1',
};
const processes = await Promise.all([
  startBuiltServer(env),
  startBuiltServer(env),
  startWorker(stores),
]);
afterAll(() => Promise.all(processes.map((one) => one.stop())).then(() => pooler.close()));
const first = await register(processes[0].url);
const second = Object.assign(new Account(processes[1].url, first.headers), {
  workspaceId: first.workspaceId,
});
const runs = `${first.workspace}/simulations`;
const payload = await presetPayload(first, { steps_num: 5 });
const [step] = payload.input.steps as object[];

test('a worker runs what one server queued, and the other reads its output', async () => {
  const ids = await Promise.all([first, second, first].map((one) => startRun(one, payload)));
  for (const id of ids) {
    const { file } = await waitFor(second, id);
    const { data } = await succeed(second.get(`${second.workspace}/files/${file!.id}/graphs/IP/`));
    expect(data.y).toHaveLength(5);
  }
  const expiries = 'select distinct extract(epoch from expire_in)::int as seconds from pgboss.job';
  expect(await runSql(direct.DATABASE_URL, expiries)).toEqual([{ seconds: 23 * 3600 }]);
});

test("a server cancels a worker's run, which keeps its steps", async () => {
  const id = await startRun(first, await endlessPayload(first));
  await waitFor(first, id, hasSteps);
  expect(await succeed(second.post(`${runs}/${id}/cancel/`))).toMatchObject({
    reason: 'Cancelled.',
    file: { file_source: 'simulated' },
  });
});

test('a stepped run works whichever server a call reaches', async () => {
  const { id } = await openSteppedRun(first, payload, 'save=true');
  expect((await second.post(`${runs}/init/`, payload)).status).toBe(429);
  const take = (account: Account, number: number) =>
    account.post(`${runs}/step/${id}/?profiles=true`, { ...step, step: number });
  const currents = [];
  for (const [number, account] of [second, first, second].entries()) {
    currents.push((await succeed(take(account, number))).output.out_params.ip);
  }
  expect((await take(second, 0)).body).toEqual((await take(first, 0)).body);
  await succeed(second.delete(`${runs}/abort/${id}/`));
  const { file } = await succeed(second.get(`${runs}/${id}/`));
  const { data } = await succeed(second.get(`${second.workspace}/files/${file.id}/graphs/IP/`));
  expect(data.y).toEqual(currents.map((current) => expect.closeTo(current, 6)));
  expect(detailOf(await take(second, 3))).toContain('It was aborted');
});

test('wrong passwords are counted across servers', async () => {
  const statuses = [];
  for (let attempt = 0; attempt < 11; attempt++) {
    const login = { email: first.user.email, password: 'not the password' };
    statuses.push(
      (await new Client(processes[attempt % 2].url).post('/auth/login/', login)).status,
    );
  }
  expect(statuses.indexOf(429)).toBe(10);
});

test('a worker that gets SIGTERM hands its run back, and the next one takes it', async () => {
  const id = await startRun(first, await endlessPayload(first));
  await waitFor(first, id, hasSteps);
  expect(await processes[2].kill('SIGTERM')).toBe(0);
  expect((await succeed(second.get(`${runs}/${id}/`))).status.name).toBe('new');
  const next = await startWorker(stores);
  processes.push(next);
  expect((await waitFor(second, id, hasSteps)).status.name).toBe('running');
  await succeed(second.post(`${runs}/${id}/cancel/`));
});

test('the stepped run of a killed server fails with the reason', async () => {
  const { id } = await openSteppedRun(first, payload, 'save=true');
  await processes[0].kill('SIGKILL');
  expect([400, 503]).toContain((await second.post(`${runs}/step/${id}/`, step)).status);
  expect((await waitFor(second, id)).reason).toBe('The server stopped during the run.');
});
