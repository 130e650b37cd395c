/** Runs that the first release left unfinished, for the tests of an upgrade. */
import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { connectDatabase } from '../../src/server/db/database.ts';
import { Account } from '../support/serverClient.ts';
import { waitFor } from '../support/simulations.ts';
import { copyOfStoredFolder, known } from './storedFolder.ts';

const LEFT_BEHIND = [
  { status: 'running', stepped: 0, attempts: 1, runner: randomUUID() },
  { status: 'new', stepped: 0, attempts: 0, runner: null },
  { status: 'running', stepped: 1, attempts: 0, runner: randomUUID() },
].map((run) => ({ ...run, id: randomUUID() }));

/** The first release's data folder, with a running, a queued and a stepped copy of its run. */
export async function folderWithUnfinishedRuns(): Promise<string> {
  const dataDir = copyOfStoredFolder();
  const db = await connectDatabase({ dataDir });
  const run = await db.selectFrom('simulations').selectAll().executeTakeFirstOrThrow();
  const input = await db.selectFrom('simulation_inputs').selectAll().executeTakeFirstOrThrow();
  for (const [index, changes] of LEFT_BEHIND.entries()) {
    const row = { ...run, ...changes, number: run.number + 1 + index, file_id: null, completed: 0 };
    await db.insertInto('simulations').values(row).execute();
    await db
      .insertInto('simulation_inputs')
      .values({ ...input, simulation_id: row.id })
      .execute();
  }
  await db.destroy();
  return dataDir;
}

export async function expectRunsTakenUp(url: string): Promise<void> {
  const owner = Object.assign(new Account(url, { cookie: known.cookie }), {
    workspaceId: known.workspace,
  });
  const done = { status: { name: 'done' }, file: { file_source: 'simulated' } };
  expect(await Promise.all(LEFT_BEHIND.map(({ id }) => waitFor(owner, id)))).toMatchObject([
    done,
    done,
    { status: { name: 'failed' }, reason: 'The server stopped during the run.' },
  ]);
}
