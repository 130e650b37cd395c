import type { SelectQueryBuilder } from 'kysely';
import type { Database } from '../db/database.ts';
import type { JobKind, Lane } from './jobKind.ts';

/**
 * A job goes from `queued` to `running`, and from there to `completed`. An attempt that fails puts it
 * back to `queued`, or makes it `failed` if no attempts are left.
 */
export type JobState = 'queued' | 'running' | 'completed' | 'failed';

/** What a job is given when it enters the queue. */
export interface JobEntry {
  id: string;
  kind: string;
  account_id: string;
  lane: Lane;
  input_bytes: number;
  /** The payload as JSON. */
  payload: string;
}

export interface Job extends JobEntry {
  /** Jobs that entered the queue earlier have a smaller position. */
  position: number;
  state: JobState;
  /** The process that runs the job, or last did. */
  runner: string | null;
  /** The result or the error of the last attempt, as JSON. */
  output: string | null;
}

export type JobSelection = SelectQueryBuilder<{ jobs: Job }, 'jobs', object>;

/**
 * Keeps jobs and counts their attempts: in a table on SQLite, and in pg-boss in a cluster. Every change
 * is made in the caller's transaction, so that a job and the rows that belong to it change together.
 */
export interface JobStore {
  /** Begins a query over the jobs. */
  select(db: Database): JobSelection;
  add(trx: Database, job: JobEntry, kind: JobKind): Promise<void>;
  /** Gives a queued job to a runner, which uses up one of its attempts. */
  start(trx: Database, job: Job, runner: string): Promise<void>;
  complete(trx: Database, job: Job, output: string): Promise<void>;
  /** Fails the present attempt. The job is queued again if it has attempts left. */
  fail(trx: Database, job: Job, output: string | null): Promise<void>;
  /** Queues a running job again, and gives it its attempt back. */
  release(trx: Database, job: Job): Promise<void>;
  remove(trx: Database, id: string): Promise<void>;
  close(): Promise<void>;
}
