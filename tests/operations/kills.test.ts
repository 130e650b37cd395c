/** Kills processes during uploads, saves and runs. KILLS and SEED make a longer or another test. */
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { expect, onTestFinished, test } from 'vitest';
import { newStoreSettings, runSql, scratchFiles, storedIds } from '../support/clusterSettings.ts';
import { dischargeFile, scratchPath } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { register, succeed } from '../support/serverClient.ts';
import { startBuiltServer, startWorker } from '../support/serverProcess.ts';
import { hasEnded, presetPayload, startRun } from '../support/simulations.ts';

const KILLS = Number(process.env.KILLS ?? 3);
const random = randomLcg(Number(process.env.SEED ?? 1));

test(
  `${KILLS} kills lose nothing acknowledged and leave nothing half done`,
  { timeout: 180_000 + KILLS * 20_000 },
  async () => {
    const dataDir = scratchPath('data');
    const stores = await newStoreSettings();
    const env = { ...stores, SEPARATRIX_DATA_DIR: dataDir, SEPARATRIX_SIMULATION_THREADS: '1' };
    const starters = stores.DATABASE_URL ? [startBuiltServer, startWorker] : [startBuiltServer];
    const processes = await Promise.all(starters.map((start) => start(env)));
    onTestFinished(
      async () => void (await Promise.all(processes.map((one) => one.kill('SIGKILL')))),
    );
    const account = await register(processes[0].url);
    const { workspace } = account;
    const list = async (kind: string) =>
      (await succeed(account.get(`${workspace}/${kind}/?page_size=1000`))).results;
    async function restart(index: number) {
      await processes[index].kill('SIGKILL');
      processes[index] = await starters[index](env);
      Object.assign(account, { url: processes[0].url });
    }

    const shot = readFileSync(dischargeFile({ frames: 5 }));
    const payload = await presetPayload(account, { steps_num: 3 });
    const created = await succeed(
      account.post(`${workspace}/notebooks/`, { name: 'log', content: notebookOf('1') }),
    );
    const notebook = `${workspace}/notebooks/${created.id}/`;
    const acknowledged = {
      files: new Set<string>(),
      deleted: [] as string[],
      runs: [] as string[],
      version: 1,
      calls: 0,
    };
    const tasks = [
      async () => {
        const { id } = await account.upload(shot);
        if (acknowledged.files.size * 5 <= acknowledged.deleted.length)
          return acknowledged.files.add(id);
        await succeed(account.delete(`${workspace}/files/${id}/`));
        return acknowledged.deleted.push(id);
      },
      async () => {
        const { version } = await succeed(account.get(notebook));
        expect(version).toBeGreaterThanOrEqual(acknowledged.version);
        const saved = await succeed(
          account.put(notebook, { version, content: notebookOf(`${version + 1}`) }),
        );
        acknowledged.version = saved.version;
      },
      async () => {
        if ((await list('simulations')).filter((run) => !hasEnded(run)).length >= 3) return;
        acknowledged.runs.push(await startRun(account, payload));
      },
    ];
    let isWorking = true;
    const faults: unknown[] = [];
    const users = tasks.map(async (task) => {
      while (isWorking) {
        // A TypeError is a connection that the kill cut.
        await task().then(
          () => acknowledged.calls++,
          (error) => error instanceof TypeError || faults.push(error),
        );
        await setTimeout(20);
      }
    });
    await expect
      .poll(() => acknowledged.deleted.length * acknowledged.runs.length, { timeout: 60_000 })
      .toBeGreaterThan(0);
    for (let kill = 0; kill < KILLS; kill++) {
      await setTimeout(random() * 1500);
      await restart(kill % processes.length);
    }
    isWorking = false;
    await Promise.all(users);
    expect(faults).toEqual([]);

    await expect
      .poll(async () => (await list('simulations')).every(hasEnded), {
        timeout: 120_000,
        interval: 200,
      })
      .toBe(true);
    const [runs, files] = [await list('simulations'), await list('files')];
    const idsOf = (items: { id: string }[]) => items.map(({ id }) => id).toSorted();
    expect(idsOf(runs)).toEqual(expect.arrayContaining(acknowledged.runs));
    expect(idsOf(files)).toEqual(expect.arrayContaining([...acknowledged.files]));
    expect(idsOf(files).filter((id) => acknowledged.deleted.includes(id))).toEqual([]);
    const done = runs.filter(({ reason }) => reason !== 'The server stopped during the run.');
    expect(idsOf(files.filter(({ file_source }) => file_source === 'simulated'))).toEqual(
      idsOf(done.map(({ file }) => file)),
    );
    for (const { id, file_source } of files) {
      const file = `${workspace}/files/${id}`;
      if (file_source === 'uploaded')
        expect(shot.equals(await succeed(account.get(`${file}/download/`)))).toBe(true);
      else expect((await succeed(account.get(`${file}/graphs/IP/`))).data.y).toHaveLength(3);
    }
    const { version, content } = await succeed(account.get(notebook));
    expect([version >= acknowledged.version, content.cells[0].source]).toEqual([
      true,
      `${version}`,
    ]);

    if (stores.DATABASE_URL) {
      // A cluster waits a day before it takes a leftover for abandoned.
      await runSql(stores.DATABASE_URL, `update loose_objects set remove_after = '2000'`);
      await restart(1);
    }
    expect((await storedIds(dataDir, account.workspaceId)).toSorted()).toEqual(idsOf(files));
    await expect.poll(() => scratchFiles(dataDir), { timeout: 30_000 }).toEqual([]);
    if (process.env.KILLS)
      console.log({
        files: files.length,
        deleted: acknowledged.deleted.length,
        saves: version,
        runs: runs.length,
        done: done.length,
      });
  },
);
