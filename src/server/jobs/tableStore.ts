/** The queue of a server on SQLite. Its jobs need no expiry, since no other process could take them over. */
import { sql } from 'kysely';
import type { Database } from '../db/database.ts';
import type { Job, JobSelection, JobStore } from './jobStore.ts';

declare module '../db/tables.ts' {
  interface Tables {
    /** In a cluster this table stays empty. */
    jobs: Job & { attempts_left: number };
  }
}

const update = (trx: Database, { id }: Job) => trx.updateTable('jobs').where('id', '=', id);

async function remove(trx: Database, id: string): Promise<void> {
  await trx.deleteFrom('jobs').where('id', '=', id).execute();
}

export async function openTableStore(db: Database): Promise<JobStore> {
  // The requests that waited for these jobs ended with the last server.
  await db.deleteFrom('jobs').where('lane', '=', 'awaited').execute();
  return {
    select: (from) => from.selectFrom('jobs') as unknown as JobSelection,
    async add(trx, job, { maxAttempts }) {
      const position = sql<number>`(select coalesce(max(position), 0) + 1 from jobs)`;
      await trx
        .insertInto('jobs')
        .values({ ...job, position, state: 'queued', attempts_left: maxAttempts })
        .execute();
    },
    async start(trx, job, runner) {
      await update(trx, job)
        .set({ state: 'running', runner, attempts_left: sql`attempts_left - 1` })
        .execute();
    },
    async complete(trx, job, output) {
      // Only a waiting request ever looks at a completed job.
      if (job.lane !== 'awaited') return remove(trx, job.id);
      await update(trx, job).set({ state: 'completed', output }).execute();
    },
    async fail(trx, job, output) {
      await update(trx, job)
        .set({ state: sql`case when attempts_left > 0 then 'queued' else 'failed' end`, output })
        .execute();
    },
    async release(trx, job) {
      await update(trx, job)
        .set({ state: 'queued', attempts_left: sql`attempts_left + 1` })
        .execute();
    },
    remove,
    close: async () => {},
  };
}
