/** Puts the points of a sweep in the queue of jobs, and takes them out. */
import { randomUUID } from 'node:crypto';
import { MAX_SWEEP_POINTS } from '../../model/sweep/limits.ts';
import type { Database } from '../db/database.ts';
import { refusal } from '../http/errors.ts';
import type { Runtime } from '../services.ts';
import { jobForPoint, pointJob } from './pointJob.ts';
import type { SweepRow } from './records.ts';

const MAX_WAITING_POINTS = 3 * MAX_SWEEP_POINTS;

async function assertRoomInQueue(trx: Database, accountId: string, added: number): Promise<void> {
  const { waiting } = await trx
    .selectFrom('sweep_points')
    .innerJoin('sweeps', 'sweeps.id', 'sweep_id')
    .select(({ fn }) => fn.countAll().as('waiting'))
    .where('job_id', 'is not', null)
    .where('account_id', '=', accountId)
    .executeTakeFirstOrThrow();
  if (Number(waiting) + added <= MAX_WAITING_POINTS) return;
  throw refusal(
    429,
    'too_many_runs',
    `An account's sweeps can have at most ${MAX_WAITING_POINTS} runs waiting.`,
  );
}

export async function addSweep(
  { db, jobs, scheduler }: Runtime,
  sweep: SweepRow & { origin: string; base: string },
  points: number[][],
  keepsFiles: boolean,
): Promise<void> {
  const rows = points.map((values, k) => ({
    sweep_id: sweep.id,
    number: k + 1,
    parameter_values: JSON.stringify(values),
    status: 'cancelled' as const,
    job_id: randomUUID(),
    keeps_file: keepsFiles ? (1 as const) : (0 as const),
  }));
  await db.transaction().execute(async (trx) => {
    await assertRoomInQueue(trx, sweep.account_id, rows.length);
    await trx.insertInto('sweeps').values(sweep).execute();
    await trx.insertInto('sweep_points').values(rows).execute();
    for (const { job_id } of rows)
      await jobs.add(trx, pointJob, jobForPoint(job_id, sweep.account_id, 'bulk'));
  });
  scheduler.wake();
}

/** Someone is waiting to see this point, so it goes ahead of the runs of sweeps. */
export async function queueForFile(
  { db, jobs, scheduler }: Runtime,
  sweepId: string,
  number: number,
  accountId: string,
): Promise<void> {
  await db.transaction().execute(async (trx) => {
    const job_id = randomUUID();
    const { numUpdatedRows } = await trx
      .updateTable('sweep_points')
      .set({ job_id, keeps_file: 1 })
      .where((point) => point.and({ sweep_id: sweepId, number }))
      .where('job_id', 'is', null)
      .where('file_id', 'is', null)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0) await jobs.add(trx, pointJob, jobForPoint(job_id, accountId, 'long'));
  });
  scheduler.wake();
}

/** Other processes of a cluster notice that their jobs are gone when they reconcile. */
export async function withdrawPoints(
  { db, jobs, scheduler }: Runtime,
  sweepId: string,
): Promise<void> {
  const withdrawn = await db.transaction().execute(async (trx) => {
    const waiting = await trx
      .selectFrom('sweep_points')
      .select('job_id')
      .where('sweep_id', '=', sweepId)
      .where('job_id', 'is not', null)
      .execute();
    await trx
      .updateTable('sweep_points')
      .set({ job_id: null, runner: null })
      .where('sweep_id', '=', sweepId)
      .execute();
    for (const { job_id } of waiting) await jobs.remove(trx, job_id!);
    return waiting;
  });
  for (const { job_id } of withdrawn) scheduler.abort(job_id!);
}
