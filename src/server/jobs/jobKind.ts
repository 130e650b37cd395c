import type { Runners } from '../cluster/runners.ts';
import type { Core } from '../core.ts';
import type { Database } from '../db/database.ts';
import type { LocalRuns } from '../simulations/localRuns.ts';

/**
 * A job's lane decides which threads can take it.
 * - `long` and `short` jobs share the threads of `SEPARATRIX_SIMULATION_THREADS`. While long jobs hold
 *   those, one more thread takes the short ones.
 * - A `bulk` job is one of many. It counts as long, and waits for its account's other jobs.
 * - A request is waiting for an `awaited` job, so it starts at once, on a thread of its own.
 */
export type Lane = 'long' | 'short' | 'bulk' | 'awaited';

export interface NewJob<Payload> {
  /** The id must be a UUID. */
  id: string;
  /** Threads are shared out fairly between accounts. */
  accountId: string;
  lane: Lane;
  /** The size of a large input that the job holds in memory while it runs. */
  inputBytes?: number;
  /** The payload is stored as JSON, and should be small. */
  payload: Payload;
}

/** What a job can use while it runs, on a server or on a worker. */
export interface JobContext extends Core {
  runners: Runners;
  runs: LocalRuns;
}

/**
 * A kind of job. To add one, write such an object and list it in `kinds.ts`. The `on…` hooks keep the
 * kind's own rows in step with the job, and run in the transaction that changes its state.
 */
export interface JobKind<Payload = unknown, Result = unknown> {
  /** The name is stored with each job, so it must never change. */
  name: string;
  /** How often a job is started before it fails. An orderly shutdown does not use up an attempt. */
  maxAttempts: number;
  /** In a cluster, an attempt that takes longer than this fails. It must be less than a day. */
  expirySeconds: number;
  /**
   * Does the work. A rejection fails this attempt. `signal` is aborted when the job has been removed or
   * given to another runner, and when the process shuts down; the work should then reject soon.
   * The result of an awaited job goes to its request as JSON.
   */
  run(
    job: { id: string; payload: Payload },
    context: JobContext,
    signal: AbortSignal,
  ): Promise<Result>;
  /** A runner is about to start the job. If this resolves to false, the job is dropped. */
  onStart?(trx: Database, id: string, runner: string): Promise<boolean>;
  /** The job was interrupted, and waits in the queue again. */
  onRequeue?(trx: Database, id: string): Promise<unknown>;
  /** The job has used up its attempts. */
  onFailure?(trx: Database, id: string): Promise<unknown>;
  /**
   * Lists the jobs that the kind's own tables call for, oldest first. Those that the queue lacks are
   * added at each start. This is how work survives an upgrade or a restore, which brings no queue along.
   */
  listUnfinished?(db: Database): Promise<NewJob<Payload>[]>;
}
