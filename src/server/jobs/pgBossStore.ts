/**
 * The queue of a cluster. pg-boss holds each job, counts its retries, expires an attempt that takes too
 * long, and archives the jobs that have ended. Its API can neither list jobs nor edit one, so those two
 * are done in SQL on its job table.
 */
import type { FastifyBaseLogger } from 'fastify';
import { CompiledQuery, sql, type Expression } from 'kysely';
import PgBoss from 'pg-boss';
import type { Database } from '../db/database.ts';
import type { Job, JobSelection, JobStore } from './jobStore.ts';

const QUEUE = 'jobs';
/** By default, pg-boss drops a job that has waited for 14 days. */
const MAX_WAITING_DAYS = 3650;

/** The rows of pg-boss as `Job`s. Its states are ordered, and `created` and `retry` precede `active`. */
const jobs = sql<Job>`(
  select id,
    data->>'kind' as kind,
    data->>'account_id' as account_id,
    data->>'lane' as lane,
    (data->>'input_bytes')::int as input_bytes,
    data->>'payload' as payload,
    data->>'runner' as runner,
    output->>'json' as output,
    (extract(epoch from created_on) * 1e6)::bigint as position,
    case when state < 'active' then 'queued'
      when state = 'active' then 'running'
      when state = 'completed' then 'completed'
      else 'failed' end as state
  from pgboss.job where name = ${QUEUE})`.as('jobs');

/** Makes pg-boss run its statement in one of our transactions. */
const within = (trx: Database): PgBoss.ConnectionOptions => ({
  db: { executeSql: (text, values) => trx.executeQuery(CompiledQuery.raw(text, values)) },
});

const update = (trx: Database, { id }: Job, change: Expression<unknown>): Promise<unknown> =>
  sql`update pgboss.job set ${change} where name = ${QUEUE} and id = ${id}`.execute(trx);

async function startBoss(db: Database, url: string, log: FastifyBaseLogger): Promise<PgBoss> {
  // Its own connection serves only its migrations and its periodic maintenance.
  const boss = new PgBoss({ connectionString: url, max: 1, schedule: false });
  boss.on('error', ({ message }) => log.warn(`The queue cannot be maintained: ${message}`));
  await boss.start();
  try {
    // Processes that create a queue at the same time can deadlock. A transaction excludes the others.
    await db.transaction().execute(() => boss.createQueue(QUEUE));
  } catch (error) {
    await boss.stop();
    throw error;
  }
  return boss;
}

export async function openPgBossStore(
  db: Database,
  url: string,
  log: FastifyBaseLogger,
): Promise<JobStore> {
  const boss = await startBoss(db, url, log);
  return {
    select: (from) => from.selectFrom(jobs) as unknown as JobSelection,
    async add(trx, { id, ...data }, { maxAttempts, expirySeconds }) {
      await boss.send(QUEUE, data, {
        ...within(trx),
        id,
        retryLimit: maxAttempts - 1,
        expireInSeconds: expirySeconds,
        retentionDays: MAX_WAITING_DAYS,
      });
    },
    async start(trx, job, runner) {
      // pg-boss hands out the job with the highest priority, and knows nothing of accounts' shares.
      // So the chosen job has a raised priority until it has been fetched.
      await update(trx, job, sql`priority = 1`);
      const [fetched] = await boss.fetch(QUEUE, { ...within(trx), ignoreStartAfter: true });
      if (fetched?.id !== job.id) throw new Error(`pg-boss did not hand out the job ${job.id}.`);
      await update(trx, job, sql`priority = 0, data = data || ${{ runner }}::jsonb`);
    },
    complete: (trx, { id }, json) => boss.complete(QUEUE, id, { json }, within(trx)),
    fail: (trx, { id }, json) => boss.fail(QUEUE, id, { json }, within(trx)),
    async release(trx, job) {
      // pg-boss counts every start after the first as a retry, so the job is allowed one more.
      await update(trx, job, sql`retry_limit = retry_limit + 1`);
      await boss.fail(QUEUE, job.id, { json: null }, within(trx));
    },
    remove: (trx, id) => boss.deleteJob(QUEUE, id, within(trx)),
    close: () => boss.stop({ graceful: false }),
  };
}
