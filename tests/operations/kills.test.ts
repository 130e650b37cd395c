/** Kills processes during uploads, saves and runs. KILLS and SEED make a longer or another test. */
import { setImmediate, setTimeout } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { expect, onTestFinished, test } from 'vitest';
import { newStoreSettings, runSql, scratchFiles, storedIds } from '../support/clusterSettings.ts';
import { scratchPath } from '../support/hdf5.ts';
import { Account, register, succeed } from '../support/serverClient.ts';
import { startBuiltServer, startWorker } from '../support/serverProcess.ts';
import { hasEnded } from '../support/simulations.ts';
import { startBusyUser, STEPS } from './busyUser.ts';

const KILLS = Number(process.env.KILLS ?? 4);
const random = randomLcg(Number(process.env.SEED ?? 1));
const POLLING = { timeout: 120_000, interval: 20 };

const dataDir = scratchPath('data');
const stores = await newStoreSettings();
const isCluster = 'DATABASE_URL' in stores;
const withThreads = (threads: number) => ({
  ...stores,
  SEPARATRIX_DATA_DIR: dataDir,
  SEPARATRIX_SIMULATION_THREADS: `${threads}`,
});
const starters = isCluster
  ? [
      () => startBuiltServer(withThreads(1)),
      () => startBuiltServer(withThreads(0)),
      () => startWorker(withThreads(1)),
    ]
  : [() => startBuiltServer(withThreads(1))];

const idsOf = (items: { id: string }[]) => items.map(({ id }) => id).toSorted();

async function listAll(account: Account, kind: string, page = 1) {
  const path = `${account.workspace}/${kind}/?page_size=1000&page=${page}`;
  const { count, results } = await succeed(account.get(path));
  return count > page * 1000 ? [...results, ...(await listAll(account, kind, page + 1))] : results;
}

test(
  `${KILLS} kills lose nothing acknowledged and leave nothing half done`,
  { timeout: 240_000 + KILLS * 30_000 },
  async () => {
    const processes = await Promise.all(starters.map((start) => start()));
    onTestFinished(
      async () => void (await Promise.all(processes.map((one) => one.kill('SIGKILL')))),
    );
    const { headers, workspaceId, workspace } = await register(processes[0].url);
    let calls = 0;
    function anyServer(): Account {
      const { url } = processes[isCluster ? calls++ % 2 : 0];
      return Object.assign(new Account(url, headers), { workspaceId });
    }
    const stored = () => storedIds(dataDir, workspaceId);
    const { log, shot, save, stop } = await startBusyUser(anyServer);

    /** Each kill waits for new work to be acknowledged, so that a slow machine proves as much. */
    async function progress() {
      const more = (max: number) => 1 + Math.floor(max * random());
      const goal = [log.uploads + more(4), log.saves + more(10), log.outputs.size + 1];
      const isReached = () =>
        [log.uploads, log.saves, log.outputs.size].every((count, index) => count >= goal[index]);
      await expect.poll(() => isReached() || log.faults.length > 0, POLLING).toBe(true);
      expect(log.faults).toEqual([]);
    }
    /** The moment between a file's content and its row is too short to be hit by chance. */
    async function nextStoredFile() {
      const known = new Set(await stored());
      while ((await stored()).every((id) => known.has(id)) && log.faults.length === 0)
        await setImmediate();
    }

    const everStored = new Set<string>();
    for (let kill = 0; kill < KILLS; kill++) {
      const victim = kill % processes.length;
      await progress();
      await (kill % 2 ? nextStoredFile() : setTimeout(random() * 300));
      await processes[victim].kill('SIGKILL');
      for (const id of await stored()) everStored.add(id);
      processes[victim] = await starters[victim]();
    }
    await stop();
    expect(log.faults).toEqual([]);
    await save();

    const account = anyServer();
    await expect
      .poll(async () => (await listAll(account, 'simulations')).every(hasEnded), POLLING)
      .toBe(true);
    const runs = await listAll(account, 'simulations');
    const files = await listAll(account, 'files');
    const listed = idsOf(files);
    expect(idsOf(runs)).toEqual(expect.arrayContaining(log.queued));
    expect(listed).toEqual(expect.arrayContaining(log.kept));
    expect(listed.filter((id) => log.deleted.includes(id))).toEqual([]);

    const done = runs.filter(({ reason }) => reason !== 'The server stopped during the run.');
    expect(done.filter(({ status }) => status.name !== 'done')).toEqual([]);
    expect(done.map(({ id, file }) => [id, file.id])).toEqual(
      expect.arrayContaining([...log.outputs]),
    );
    expect(idsOf(files.filter(({ file_source }) => file_source === 'simulated'))).toEqual(
      idsOf(done.map(({ file }) => file)),
    );
    for (const { id, file_source } of files) {
      const file = `${workspace}/files/${id}`;
      if (file_source === 'uploaded')
        expect(shot.equals(await succeed(account.get(`${file}/download/`)))).toBe(true);
      else expect((await succeed(account.get(`${file}/graphs/IP/`))).data.y).toHaveLength(STEPS);
    }

    if (isCluster) {
      // A cluster keeps a leftover object for a day. Here they are made due, and a new process sweeps them.
      await runSql(stores.DATABASE_URL, `update loose_objects set remove_after = '2000'`);
      processes.push(await startWorker(withThreads(1)));
    }
    expect((await stored()).toSorted()).toEqual(listed);
    await expect.poll(() => scratchFiles(dataDir), POLLING).toEqual([]);

    if (!process.env.KILLS) return;
    const orphans = [...everStored].filter((id) => !listed.includes(id) && !log.deleting.has(id));
    console.log({
      acknowledged: { uploads: log.uploads, deletions: log.deleted.length, saves: log.saves },
      runs: { queued: runs.length, done: done.length },
      callsCut: log.cut,
      orphansSwept: orphans.length,
    });
  },
);
