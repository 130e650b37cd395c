/** A batch simulation as a job. The job has the id of the simulation, whose row shows its state to users. */
import type { Database } from '../db/database.ts';
import type { JobKind, NewJob } from '../jobs/jobKind.ts';
import type { SimulationRow } from './records.ts';
import { SERVER_STOPPED } from './runningRows.ts';

/** A run of this many steps takes seconds, or about a minute on the finest grid. */
const MAX_SHORT_RUN_STEPS = 200;
const UNFINISHED = ['new', 'running'] as const;

export const jobForRun = (
  row: Pick<SimulationRow, 'id' | 'account_id' | 'total' | 'input_object_bytes'>,
): NewJob<null> => ({
  id: row.id,
  accountId: row.account_id,
  lane: row.total <= MAX_SHORT_RUN_STEPS ? 'short' : 'long',
  inputBytes: row.input_object_bytes ?? 0,
  payload: null,
});

async function changeUnfinished(
  trx: Database,
  id: string,
  change: Partial<SimulationRow>,
): Promise<boolean> {
  const { numUpdatedRows } = await trx
    .updateTable('simulations')
    .set(change)
    .where('id', '=', id)
    .where('status', 'in', UNFINISHED)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export const simulationJob: JobKind<null, void> = {
  name: 'simulation',
  // A run that was under way each time that its process died may be the cause.
  maxAttempts: 3,
  // pg-boss allows less than a day, and the longest run takes a few hours.
  expirySeconds: 23 * 3600,

  async run({ id }, { db, runners, runs }, signal) {
    const findHeldRow = (): Promise<SimulationRow | undefined> =>
      db
        .selectFrom('simulations')
        .selectAll()
        .where((row) => row.and({ id, status: 'running', runner: runners.ownId }))
        .executeTakeFirst();
    const row = await findHeldRow();
    signal.throwIfAborted();
    if (!row) return;
    const run = runs.launch(row);
    // A run that is already being stored is left to finish.
    signal.addEventListener('abort', () => run.state === 'computing' && void run.abandon());
    await run.ended;
    if (await findHeldRow()) throw new Error('The run ended without being recorded.');
  },

  onStart: (trx, id, runner) =>
    changeUnfinished(trx, id, { status: 'running', runner, completed: 0, flags: '[]' }),
  onRequeue: (trx, id) => changeUnfinished(trx, id, { status: 'new', completed: 0 }),
  onFailure: (trx, id) => changeUnfinished(trx, id, { status: 'failed', reason: SERVER_STOPPED }),

  async listUnfinished(db) {
    const rows = await db
      .selectFrom('simulations')
      .select(['id', 'account_id', 'total', 'input_object_bytes'])
      .where('status', 'in', UNFINISHED)
      .where('stepped', '=', 0)
      .orderBy('number')
      .execute();
    return rows.map(jobForRun);
  },
};
