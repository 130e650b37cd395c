/** These tests judge the order of events, never their duration. */
import { expect, onTestFinished, test } from 'vitest';
import { faultOf, startCappedServer } from '../support/cappedServer.ts';
import { newStoreSettings } from '../support/clusterSettings.ts';
import { dischargeFile } from '../support/hdf5.ts';
import { Account, register, succeed } from '../support/serverClient.ts';
import {
  endlessPayload,
  hasSteps,
  openSteppedRun,
  presetPayload,
  startRun,
  waitFor,
} from '../support/simulations.ts';

async function serve(env: Record<string, string>) {
  const server = await startCappedServer({ ...(await newStoreSettings()), ...env });
  onTestFinished(() => server.stop());
  return { url: server.url, register: () => register(server.url) };
}

/** Returns a client for the same account that works in a new workspace. */
async function inNewWorkspace(account: Account, name: string): Promise<Account> {
  const { id } = await succeed(account.post('/workspaces/', { name }));
  return Object.assign(new Account(account.url, account.headers), {
    user: account.user,
    workspaceId: id,
  });
}

test("two accounts' long queues do not keep a third one waiting", async () => {
  const server = await serve({ SEPARATRIX_SIMULATION_THREADS: '1' });
  const accounts = await Promise.all([1, 2, 3].map(() => server.register()));
  const [first, second, third] = accounts;
  const endless = await endlessPayload(first);
  const waiting = new Map<string, Account>();
  // More workspaces give the first account no larger share.
  const more = [await inNewWorkspace(first, 'a'), await inNewWorkspace(first, 'b')];
  for (const account of [first, ...more, second, second, second, third, third])
    waiting.set(await startRun(account, endless), account);

  async function running() {
    for (;;) {
      for (const [id, account] of waiting) {
        const run = await waitFor(account, id, () => true);
        if (hasSteps(run)) return { id, account };
      }
    }
  }
  const order: number[] = [];
  while (order.length < 6) {
    const { id, account } = await running();
    order.push(accounts.findIndex(({ user }) => user === account.user));
    waiting.delete(id);
    await succeed(account.post(`${account.workspace}/simulations/${id}/cancel/`));
  }
  expect(order).toEqual([0, 1, 2, 0, 1, 2]);
});

test("an account's graph and upload overtake another's hundred heavy requests", async () => {
  const server = await serve({});
  const greedy = await server.register();
  const modest = await server.register();
  const large = await greedy.upload(dischargeFile({ frames: 60, nr: 129, nz: 129 }));
  const shot = dischargeFile({ frames: 2 });
  const small = await modest.upload(shot);

  const leaving = new AbortController();
  let answered = 0;
  const heavy = Array.from({ length: 100 }, async () => {
    const url = `${server.url}/api${greedy.workspace}/files/${large.id}/graphs/MEP/`;
    const response = await fetch(url, { headers: greedy.headers, signal: leaving.signal });
    expect(response.status).toBe(200);
    answered++;
    await response.body!.cancel();
  });
  await Promise.race(heavy);
  await Promise.all([
    succeed(modest.get(`${modest.workspace}/files/${small.id}/graphs/IP/`)),
    modest.upload(shot),
  ]);
  const answeredBefore = answered;
  leaving.abort();
  await Promise.allSettled(heavy);
  expect(answeredBefore).toBeLessThan(60);
});

test('a short run is let past a long one, and a long one waits', async () => {
  const account = await (await serve({ SEPARATRIX_SIMULATION_THREADS: '1' })).register();
  const endless = await endlessPayload(account);
  const running = await startRun(account, endless);
  await waitFor(account, running, hasSteps);
  const waiting = await startRun(account, endless);
  const short = await startRun(account, await presetPayload(account, { steps_num: 2 }));
  await waitFor(account, short);
  const runs = await Promise.all(
    [running, waiting, short].map((id) => waitFor(account, id, () => true)),
  );
  expect(runs.map(({ status }) => status.name)).toEqual(['running', 'new', 'done']);
});

test("an account's stepped runs are counted over all its workspaces", async () => {
  const server = await serve({ SEPARATRIX_STEPPED_RUNS: '1' });
  const greedy = await server.register();
  const payload = await presetPayload(greedy);
  await openSteppedRun(greedy, payload);
  const { workspace } = await inNewWorkspace(greedy, 'Second');
  expect(faultOf(await greedy.post(`${workspace}/simulations/init/`, payload))).toBe(
    '429 too_many_runs',
  );
  const colleague = await server.register();
  await greedy.admit(colleague, 'EDITOR');
  await succeed(colleague.post(`${greedy.workspace}/simulations/init/`, payload));
});
