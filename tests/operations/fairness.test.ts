/** These judge the order of events, never their duration. */
import { expect, onTestFinished, test } from 'vitest';
import { dischargeFile } from '../support/hdf5.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { hasSteps, presetPayload, startRun, waitFor } from '../support/simulations.ts';

async function serve(env: Record<string, string>) {
  const server = await startTestServer(env);
  onTestFinished(() => server.close());
  return server;
}

test("two workspaces' long queues do not keep a third one waiting", async () => {
  const server = await serve({ SEPARATRIX_SIMULATION_THREADS: '1' });
  const accounts = await Promise.all([1, 2, 3].map(() => server.register()));
  const [first, second, third] = accounts;
  const endless = await presetPayload(first, { steps_num: 30_000, time_step: 1e-7 });
  const waiting = new Map<string, typeof first>();
  for (const account of [first, first, first, second, second, second, third, third])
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
    order.push(accounts.indexOf(account));
    waiting.delete(id);
    await succeed(account.post(`${account.workspace}/simulations/${id}/cancel/`));
  }
  expect(order).toEqual([0, 1, 2, 0, 1, 2]);
});

test("a workspace's graph and upload overtake another's hundred heavy requests", async () => {
  // The requests that are left at the end would each be logged.
  const server = await serve({ SEPARATRIX_LOG_LEVEL: 'silent' });
  const [greedy, modest] = [await server.register(), await server.register()];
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
