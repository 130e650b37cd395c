import { ApiError } from '../http/errors.ts';
import type { Capacity } from './fairShare.ts';
import type { JobContext, Lane } from './jobKind.ts';
import type { JobQueue } from './jobQueue.ts';
import type { Job } from './jobStore.ts';

/** One process runs at most this many awaited jobs at once. */
export const MAX_AWAITED_JOBS = 4;
/** A simulation takes five times the size of its input in memory, so the sum of inputs is limited. */
const MAX_RUNNING_INPUT_BYTES = 192 * 2 ** 20;

/**
 * The `regular` threads are those of `SEPARATRIX_SIMULATION_THREADS`. The one `extra` thread lets short
 * jobs past long ones.
 */
type ThreadGroup = 'awaited' | 'regular' | 'extra';

const LANES_OF_GROUP: Record<ThreadGroup, Lane[]> = {
  awaited: ['awaited'],
  regular: ['long', 'short', 'bulk'],
  extra: ['short'],
};

interface Attempt {
  job: Job;
  group: ThreadGroup;
  controller: AbortController;
  /** Resolves once the attempt's end has been recorded. It never rejects. */
  ended: Promise<void>;
}

/** Takes jobs from the queue while this process has threads for them, and runs them. */
export class Scheduler {
  readonly #context: JobContext;
  readonly #queue: JobQueue;
  readonly #attempts = new Map<string, Attempt>();
  /** Passes over the queue run one at a time, so a job that was just claimed is never taken for lost. */
  #lastPass: Promise<unknown> = Promise.resolve();
  #isClosing = false;

  constructor(context: JobContext, queue: JobQueue) {
    this.#context = context;
    this.#queue = queue;
  }

  #afterLastPass(pass: () => Promise<void>): Promise<void> {
    const result = this.#lastPass.then(pass);
    this.#lastPass = result.catch(() => {});
    return result;
  }

  /** Starts as many queued jobs as there are threads for. */
  fill(): Promise<void> {
    return this.#afterLastPass(async () => {
      for (const group of ['awaited', 'regular', 'extra'] as const) {
        while (!this.#isClosing && this.#hasFreeThread(group)) {
          const job = await this.#queue.claim(this.#context.runners.ownId, this.#capacityOf(group));
          if (!job) break;
          this.#begin(job, group);
        }
      }
    });
  }

  /** Begins a `fill` without waiting for it. If it fails, the periodic upkeep tries again. */
  wake(): void {
    this.fill().catch(() => {});
  }

  #jobsIn(group: ThreadGroup): Job[] {
    return [...this.#attempts.values()].filter((one) => one.group === group).map(({ job }) => job);
  }

  #hasFreeThread(group: ThreadGroup): boolean {
    const busy = this.#jobsIn(group).length;
    if (group === 'awaited') return busy < MAX_AWAITED_JOBS;
    if (group === 'regular') return busy < this.#context.settings.simulationThreads;
    const isHeldUpByLongJob =
      !this.#hasFreeThread('regular') &&
      this.#jobsIn('regular').some(({ lane }) => lane !== 'short');
    return busy === 0 && isHeldUpByLongJob;
  }

  #capacityOf(group: ThreadGroup): Capacity {
    const attempts = [...this.#attempts.values()];
    return {
      lanes: LANES_OF_GROUP[group],
      maxInputBytes: attempts.reduce(
        (room, { job }) => room - job.input_bytes,
        MAX_RUNNING_INPUT_BYTES,
      ),
      excludedIds: attempts.map(({ job }) => job.id),
    };
  }

  #begin(job: Job, group: ThreadGroup): void {
    const controller = new AbortController();
    const ended = this.#run(job, controller.signal)
      // The job then stays `running` without an attempt here, which `reconcile` puts right.
      .catch((err: unknown) => this.#context.log.warn({ err }, "A job's end could not be recorded"))
      .finally(() => {
        this.#attempts.delete(job.id);
        this.wake();
      });
    this.#attempts.set(job.id, { job, group, controller, ended });
  }

  async #run(job: Job, signal: AbortSignal): Promise<void> {
    let result: unknown;
    try {
      const payload = JSON.parse(job.payload);
      result = await this.#queue.kindOf(job).run({ id: job.id, payload }, this.#context, signal);
    } catch (error) {
      if (signal.aborted) return this.#queue.release(job);
      // A refusal of the user's input is no fault of the server.
      if (!(error instanceof ApiError)) {
        this.#context.log.error({ err: error, job: job.id, kind: job.kind }, 'A job failed');
      }
      return this.#queue.fail(job, error);
    }
    await this.#queue.complete(job, result);
  }

  /** Aborts a job if it is running in this process. */
  abort(id: string): void {
    this.#attempts.get(id)?.controller.abort();
  }

  /** Fails the attempts that were lost with their runner, and aborts those that have lost their job. */
  reconcile(): Promise<void> {
    return this.#afterLastPass(async () => {
      const { runners } = this.#context;
      const running = await this.#queue.listRunning();
      for (const job of running) {
        const isLost =
          job.runner === runners.ownId
            ? !this.#attempts.has(job.id)
            : await runners.hasDied(job.runner);
        if (isLost) await this.#queue.fail(job);
      }
      for (const id of this.#attempts.keys()) {
        if (!running.some((job) => job.id === id && job.runner === runners.ownId)) this.abort(id);
      }
      await this.#queue.giveUpExpired();
    });
  }

  /** Takes no more jobs, and puts those that are running back in the queue. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#lastPass;
    const attempts = [...this.#attempts.values()];
    for (const { controller } of attempts) controller.abort();
    await Promise.all(attempts.map(({ ended }) => ended));
  }
}
