import type { Core } from '../core.ts';
import type { Database } from '../db/database.ts';
import { toPortable } from '../threads/portableErrors.ts';
import { FairShare, type Capacity } from './fairShare.ts';
import type { JobKind, NewJob } from './jobKind.ts';
import type { Job, JobStore } from './jobStore.ts';

/**
 * The one queue of all kinds of job. It moves jobs between their states, and tells each job's kind in
 * the same transaction. Transactions run one at a time, so two runners never take the same job.
 */
export class JobQueue {
  readonly #core: Core;
  readonly #store: JobStore;
  readonly #kinds: JobKind[];
  readonly #fairShare = new FairShare();

  constructor(core: Core, store: JobStore, kinds: JobKind[]) {
    this.#core = core;
    this.#store = store;
    this.#kinds = kinds;
  }

  kindOf({ kind }: Job): JobKind {
    return this.#kinds.find(({ name }) => name === kind)!;
  }

  /** A job must be able to end on a full disk too, so this may use the disk's reserve. */
  async #transaction(work: (trx: Database) => Promise<unknown>): Promise<void> {
    const { db, disk } = this.#core;
    await disk.withReserve(() => db.transaction().execute(work));
  }

  /** Once the transaction has committed, wake the scheduler so that the job starts without delay. */
  add<Payload>(trx: Database, kind: JobKind<Payload>, job: NewJob<Payload>): Promise<void> {
    const entry = {
      id: job.id,
      kind: kind.name,
      account_id: job.accountId,
      lane: job.lane,
      input_bytes: job.inputBytes ?? 0,
      payload: JSON.stringify(job.payload),
    };
    return this.#store.add(trx, entry, kind);
  }

  /** Takes a job out of the queue in any state. If it is running, its runner notices and aborts it. */
  remove(trx: Database, id: string): Promise<void> {
    return this.#store.remove(trx, id);
  }

  /** Removes a job in a transaction of its own. */
  discard(id: string): Promise<void> {
    return this.#transaction((trx) => this.remove(trx, id));
  }

  find(id: string, db = this.#core.db): Promise<Job | undefined> {
    return this.#store.select(db).selectAll().where('id', '=', id).executeTakeFirst();
  }

  listRunning(): Promise<Job[]> {
    return this.#store.select(this.#core.db).selectAll().where('state', '=', 'running').execute();
  }

  /** Gives the runner the next job that it has the capacity for, if there is one. */
  async claim(runner: string, capacity: Capacity): Promise<Job | undefined> {
    const choose = (db: Database): Promise<Job | undefined> =>
      this.#fairShare.choose(this.#store.select(db), capacity);
    // The first look needs no transaction, which in a cluster would hold up every other one.
    while (await choose(this.#core.db)) {
      const started = await this.#core.db.transaction().execute(async (trx) => {
        const job = await choose(trx);
        return job && this.#start(trx, job, runner);
      });
      if (started) return started;
    }
    return undefined;
  }

  async #start(trx: Database, job: Job, runner: string): Promise<Job | undefined> {
    const isWanted = (await this.kindOf(job).onStart?.(trx, job.id, runner)) ?? true;
    if (!isWanted) return void (await this.remove(trx, job.id));
    await this.#store.start(trx, job, runner);
    this.#fairShare.noteStart(job);
    return { ...job, state: 'running', runner };
  }

  /** Ends an attempt, unless the job has meanwhile been removed or has passed to another runner. */
  #endAttempt(job: Job, end: (trx: Database) => Promise<void>): Promise<void> {
    return this.#transaction(async (trx) => {
      const before = await this.find(job.id, trx);
      if (before?.state !== 'running' || before.runner !== job.runner) return;
      await end(trx);
      const after = await this.find(job.id, trx);
      if (after?.state === 'queued') await this.kindOf(job).onRequeue?.(trx, job.id);
      if (after?.state === 'failed') await this.#giveUp(trx, job);
    });
  }

  async #giveUp(trx: Database, job: Job): Promise<void> {
    await this.kindOf(job).onFailure?.(trx, job.id);
    // The request that waits for a job removes it, once it has read the error.
    if (job.lane !== 'awaited') await this.remove(trx, job.id);
  }

  complete(job: Job, result: unknown): Promise<void> {
    const output = JSON.stringify(result ?? null);
    return this.#endAttempt(job, (trx) => this.#store.complete(trx, job, output));
  }

  /** Fails the present attempt. There is no `error` if the attempt was lost with its runner. */
  fail(job: Job, error?: unknown): Promise<void> {
    const output = error === undefined ? null : JSON.stringify(toPortable(error));
    return this.#endAttempt(job, (trx) => this.#store.fail(trx, job, output));
  }

  /** Puts a running job back in its old place in the queue, without counting the attempt. */
  release(job: Job): Promise<void> {
    return this.#endAttempt(job, (trx) => this.#store.release(trx, job));
  }

  /** Tells the kinds about the jobs that pg-boss failed by itself, when their last attempt expired. */
  async giveUpExpired(): Promise<void> {
    const expired = await this.#store
      .select(this.#core.db)
      .selectAll()
      .where('state', '=', 'failed')
      .where('lane', '!=', 'awaited')
      .execute();
    for (const job of expired) await this.#transaction((trx) => this.#giveUp(trx, job));
  }

  /** Queues the unfinished work that has no job, as after an upgrade or a restore. */
  async addMissing(): Promise<void> {
    const isPresent = (job?: Job): boolean => job !== undefined && job.state !== 'completed';
    for (const kind of this.#kinds) {
      for (const job of (await kind.listUnfinished?.(this.#core.db)) ?? []) {
        if (isPresent(await this.find(job.id))) continue;
        await this.#transaction(async (trx) => {
          // Another process may be starting at the same time.
          if (isPresent(await this.find(job.id, trx))) return;
          await this.remove(trx, job.id);
          await this.add(trx, kind, job);
          await kind.onRequeue?.(trx, job.id);
        });
      }
    }
  }
}
