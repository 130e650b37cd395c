import { expect, test } from 'vitest';
import { register, succeed } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';
import {
  endlessPayload,
  hasSteps,
  openSteppedRun,
  presetPayload,
  startRun,
  waitFor,
} from '../support/simulations.ts';

test('killing the server leaves no simulation stuck', { timeout: 180_000 }, async () => {
  const settings = { SEPARATRIX_SIMULATION_THREADS: '1' };
  let server = await startBuiltServer(settings);
  const account = await register(server.url);
  async function restart(signal: NodeJS.Signals) {
    await server.kill(signal);
    server = await startBuiltServer({ ...settings, SEPARATRIX_DATA_DIR: server.dataDir });
    Object.assign(account, { url: server.url });
  }
  try {
    const short = await presetPayload(account, { steps_num: 3 });
    const endless = await startRun(account, await endlessPayload(account));
    // A run of 200 steps or fewer would not wait, but start at once on the extra thread.
    const waiting = await startRun(
      account,
      await presetPayload(account, { steps_num: 201, time_step: 1e-7 }),
    );
    const stepped = await openSteppedRun(account, short, 'save=true');
    await waitFor(account, endless, hasSteps);

    await restart('SIGKILL');
    const stopped = { status: { name: 'failed' }, reason: 'The server stopped during the run.' };
    expect(await waitFor(account, stepped.id)).toMatchObject(stopped);
    expect((await stepped.step({ step: 0 })).status).toBe(400);
    expect((await waitFor(account, endless, hasSteps)).status.name).toBe('running');

    // An orderly stop does not use up one of the run's three attempts, but each kill does.
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await restart(signal);
      expect(
        (await waitFor(account, endless, ({ status }) => status.name !== 'new')).status.name,
      ).toBe('running');
    }
    await restart('SIGKILL');
    expect(await waitFor(account, endless)).toMatchObject(stopped);
    expect(await waitFor(account, waiting)).toMatchObject({
      status: { name: 'done' },
      progress: { completed: 201 },
    });
    expect((await succeed(account.get(`${account.workspace}/files/`))).count).toBe(1);
  } finally {
    await server.stop();
  }
});
