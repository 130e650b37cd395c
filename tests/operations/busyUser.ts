import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { dischargeFile } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { succeed, type Account } from '../support/serverClient.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

export const STEPS = 20;

/** Uploads, deletes, saves and simulates without rest, and notes what the servers acknowledged. */
export async function startBusyUser(anyServer: () => Account) {
  const { workspace } = anyServer();
  const shot = readFileSync(dischargeFile({ frames: 5 }));
  const payload = await presetPayload(anyServer(), { steps_num: STEPS });
  const created = await succeed(
    anyServer().post(`${workspace}/notebooks/`, { name: 'log', content: notebookOf('1') }),
  );
  const notebook = `${workspace}/notebooks/${created.id}/`;
  const log = {
    uploads: 0,
    kept: [] as string[],
    deleting: new Set<string>(),
    deleted: [] as string[],
    saves: 0,
    version: 1,
    queued: [] as string[],
    /** The id of each finished run's output. */
    outputs: new Map<string, string>(),
    /** Calls that were under way when their server died. */
    cut: { upload: 0, save: 0, simulate: 0 },
    faults: [] as unknown[],
  };

  async function upload() {
    const { id } = await anyServer().upload(shot);
    if (++log.uploads % 2) return void log.kept.push(id);
    log.deleting.add(id);
    await succeed(anyServer().delete(`${workspace}/files/${id}/`));
    log.deleted.push(id);
  }

  async function save() {
    const { version, content } = await succeed(anyServer().get(notebook));
    expect(version).toBeGreaterThanOrEqual(log.version);
    expect(content.cells[0].source).toBe(`${version}`);
    const change = { version, content: notebookOf(`${version + 1}`) };
    const answer = await anyServer().put(notebook, change);
    // A killed server's last save may be committed after another server was asked for the version.
    if (answer.status === 409) return;
    log.version = (await succeed(Promise.resolve(answer))).version;
    log.saves++;
  }

  function simulator() {
    let id: string | undefined;
    return async function simulate() {
      if (!id) log.queued.push((id = await startRun(anyServer(), payload)));
      const { status, file } = await waitFor(anyServer(), id);
      if (status.name === 'done') log.outputs.set(id, file!.id);
      id = undefined;
    };
  }

  let isWorking = true;
  const loops = [upload, upload, save, simulator(), simulator(), simulator()].map(async (task) => {
    while (isWorking) {
      await task().catch((error) => {
        if (!(error instanceof TypeError && error.cause)) log.faults.push(error);
        else if ((error.cause as { code?: string }).code !== 'ECONNREFUSED') log.cut[task.name]++;
        return setTimeout(100);
      });
      await setTimeout(20);
    }
  });

  async function stop() {
    isWorking = false;
    await Promise.all(loops);
  }
  return { log, shot, save, stop };
}
