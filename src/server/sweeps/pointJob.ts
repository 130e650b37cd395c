/** One run of a sweep as a job. */
import type { Database } from '../db/database.ts';
import { addFile } from '../files/files.ts';
import type { JobContext, JobKind, Lane, NewJob } from '../jobs/jobKind.ts';
import { simulatedFileDetails } from '../simulations/naming.ts';
import { quotaLeft } from '../storage/quota.ts';
import { planOf, type PointRow, type StoredOutcome, type SweepRow } from './records.ts';

const CRASHED = 'The simulator or its server failed each time. The server log has the details.';
const NO_ROOM = "Its file was not kept, because the workspace's storage quota is used up.";

export const jobForPoint = (id: string, accountId: string, lane: Lane): NewJob<null> => ({
  id,
  accountId,
  lane,
  payload: null,
});

/** Returns false if the point no longer waits for this job, as after a cancellation. */
async function changePoint(
  db: Database,
  jobId: string,
  change: Partial<PointRow>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('sweep_points')
    .set(change)
    .where('job_id', '=', jobId)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

const ended = (outcome: StoredOutcome): Partial<PointRow> => ({
  status: outcome.reason ? 'failed' : 'done',
  job_id: null,
  runner: null,
  outcome: JSON.stringify(outcome),
});

type Work = PointRow &
  Pick<SweepRow, 'workspace_id' | 'account_id' | 'name' | 'twin_name' | 'created_at' | 'plan'>;

function describeValues(work: Work): string {
  const values: number[] = JSON.parse(work.parameter_values);
  return planOf(work)
    .parameters.map(({ name, unit }, k) => `${name} = ${values[k]} ${unit}`.trim())
    .join(', ');
}

async function storeWithFile(
  context: JobContext,
  work: Work,
  outcome: StoredOutcome,
  path: string,
): Promise<void> {
  const recognised = await context.readers.inspect(path, { id: work.account_id });
  const details = {
    ...simulatedFileDetails(work, work.twin_name, `${work.name} run ${work.number}`),
    description: `Run ${work.number} of the sweep “${work.name}”, with ${describeValues(work)}`,
    flags: outcome.flags.length > 0 ? JSON.stringify(outcome.flags) : null,
  };
  // The file and the point's end are written in one transaction, so a point never has two outputs.
  await addFile(path, details, recognised, context, async (trx, file) => {
    if (await changePoint(trx, work.job_id!, { ...ended(outcome), file_id: file.id })) return;
    throw new PointWithdrawn();
  }).catch((error: unknown) => {
    if (!(error instanceof PointWithdrawn)) throw error;
  });
}

class PointWithdrawn extends Error {}

export const pointJob: JobKind<null, void> = {
  name: 'sweep point',
  maxAttempts: 3,
  expirySeconds: 23 * 3600,

  async run({ id }, context, signal) {
    const { db, disk, runs, storage } = context;
    const work = await db
      .selectFrom('sweep_points')
      .innerJoin('sweeps', 'sweeps.id', 'sweep_id')
      .innerJoin('workspaces', 'workspaces.id', 'workspace_id')
      .selectAll('sweep_points')
      .select([
        'workspace_id',
        'account_id',
        'sweeps.name',
        'twin_name',
        'sweeps.created_at',
        'plan',
        'base',
        'owner_id',
      ])
      .where('job_id', '=', id)
      .executeTakeFirst();
    if (!work) return;
    const lacksRoom = work.keeps_file === 1 && (await quotaLeft(context, work)) <= 0;

    async function compute(outputPath?: string): Promise<void> {
      const values = JSON.parse(work!.parameter_values);
      const { reason, warnings, ...rest } = await runs.onThread(signal, (thread) =>
        thread.call('sweepPoint', work!.base, values, outputPath),
      );
      const outcome = {
        ...rest,
        reason: reason ?? null,
        warnings: lacksRoom ? [NO_ROOM, ...warnings] : warnings,
      };
      if (outputPath && outcome.steps > 0) await storeWithFile(context, work!, outcome, outputPath);
      else await disk.withReserve(() => changePoint(db, id, ended(outcome)));
    }
    await (work.keeps_file && !lacksRoom ? storage.withScratchFile(compute) : compute());
  },

  onStart: (trx, id, runner) => changePoint(trx, id, { runner }),
  onRequeue: (trx, id) => changePoint(trx, id, { runner: null }),
  async onFailure(trx, id) {
    const point = await trx
      .selectFrom('sweep_points')
      .select('outcome')
      .where('job_id', '=', id)
      .executeTakeFirst();
    // A point that was only run again for its file keeps what it had.
    const change = point?.outcome
      ? { job_id: null, runner: null }
      : ended({ reason: CRASHED, warnings: [], flags: [] });
    await changePoint(trx, id, change);
  },

  async listUnfinished(db) {
    const rows = await db
      .selectFrom('sweep_points')
      .innerJoin('sweeps', 'sweeps.id', 'sweep_id')
      .select(['job_id', 'account_id'])
      .where('job_id', 'is not', null)
      .orderBy('created_at')
      .orderBy('number')
      .execute();
    return rows.map(({ job_id, account_id }) => jobForPoint(job_id!, account_id, 'bulk'));
  },
};
