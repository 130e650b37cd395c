import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { FairQueue } from '../fairQueue.ts';
import type { Requester } from '../requester.ts';
import type { TaskInput, TaskName, TaskOutput, TaskRequest } from './protocol.ts';
import { Reader, type Patience } from './reader.ts';
import { ReadingTime } from './readingTime.ts';

export interface Readers {
  readonly threads: number;
  /** Verifies a file and maps what it can. Rejects with a `DataError` that names the cause. */
  inspect(
    localPath: string,
    requester: Requester,
  ): Promise<{ mappings: Record<string, StoredMapping> }>;
  /**
   * The requester who has had the least time goes first, and the task of one who has gone is dropped. Tasks of one `topic` in a
   * file keep to one thread, where their caches are.
   */
  run<Name extends TaskName>(
    localPath: string,
    name: Name,
    input: TaskInput<Name>,
    about: { requester: Requester; topic?: string },
  ): Promise<TaskOutput<Name>>;
  /** Closes a file that is being moved or deleted, and fails the tasks that are reading it. */
  forget(localPath: string): void;
  close(): Promise<void>;
}

export interface ReaderOptions extends Patience {
  threads: number;
  script: string;
}

interface Job {
  request: TaskRequest;
  affinity: string;
  requesterId: string;
  queuedAt: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Slot {
  reader?: Reader;
  job?: Job;
}

/** After this long, a task stops waiting for its own thread and takes any. */
const affinityWaitMs = 150;
/** It waits less for a thread that someone else holds, whose tasks may well be long. */
const rivalWaitMs = 20;
/** A task leaves a thread free for others this long, in case its requester's other task is a long one. */
const yieldingMs = 1000;
/** Starting the spare thread takes about this long, so a shorter wait does not call for it. */
const spareWaitMs = 500;
const spareIdleMs = 30_000;
const mostRemembered = 10_000;

export function createReaders(options: Partial<ReaderOptions> = {}): Readers {
  const {
    threads = Math.min(4, Math.max(2, availableParallelism() - 1)),
    script = createRequire(import.meta.url).resolve('#dist/node/hdf5-reader.js'),
    stallMs = 30_000,
    totalMs = 300_000,
  } = options;
  const slots = Array.from({ length: threads }, (): Slot => ({}));
  /** For a requester who has no thread, while others hold them all. */
  const spare: Slot = {};
  const allSlots = [...slots, spare];
  const readingTime = new ReadingTime();
  const homes = new Map<string, Slot>();
  /** Only a few tasks of each requester enter `queue`, so choosing among them stays cheap. */
  const admission = new FairQueue({ forEach: threads + 1 });
  const queue = new Set<Job>();
  let closed = false;
  let reminder: NodeJS.Timeout | undefined;
  const spareRetirement = setTimeout(() => {
    if (!spare.job) void spare.reader?.stop();
  }, spareIdleMs).unref();

  async function work(slot: Slot, job: Job): Promise<void> {
    slot.job = job;
    queue.delete(job);
    const began = performance.now();
    if (homes.size >= mostRemembered) homes.clear();
    if (slot !== spare) homes.set(job.affinity, slot);
    try {
      if (!slot.reader?.usable) slot.reader = new Reader(script, { stallMs, totalMs });
      job.resolve(await slot.reader.run(job.request));
    } catch (error) {
      job.reject(error);
    }
    const ended = performance.now();
    readingTime.add(job.requesterId, ended - began, ended);
    if (slot.reader?.usable === false) await slot.reader.stop();
    if (slot === spare) spareRetirement.refresh();
    slot.job = undefined;
    dispatch();
  }

  function freeSlotFor({ affinity, queuedAt, requesterId }: Job, now: number): Slot | undefined {
    const waitedMs = now - queuedAt;
    const free = slots.filter(({ job }) => !job);
    const holdsThread = slots.some(({ job }) => job?.requesterId === requesterId);
    if (free.length === 0) {
      return !holdsThread && !spare.job && waitedMs >= spareWaitMs ? spare : undefined;
    }
    // A task cannot be paused, so the last free thread is kept for a lighter requester's next one.
    const mustYield = free.length === 1 && holdsThread && waitedMs < yieldingMs;
    if (mustYield && readingTime.hasLighterRival(requesterId, now)) return undefined;
    const home = homes.get(affinity);
    if (!home?.job) return home ?? free[0];
    const patienceMs = home.job.requesterId === requesterId ? affinityWaitMs : rivalWaitMs;
    return waitedMs < patienceMs ? undefined : free[0];
  }

  /** Starts the task of the requester who has had the least time, if a thread can take one. */
  function startNext(): boolean {
    const now = performance.now();
    let next: { job: Job; slot: Slot; usedMs: number } | undefined;
    for (const job of queue) {
      const usedMs = readingTime.of(job.requesterId, now);
      if (next && usedMs >= next.usedMs) continue;
      const slot = freeSlotFor(job, now);
      if (slot) next = { job, slot, usedMs };
    }
    if (next) void work(next.slot, next.job);
    return next !== undefined;
  }

  function dispatch(): void {
    while (allSlots.some(({ job }) => !job) && startNext());
    if (queue.size === 0) return;
    reminder ??= setTimeout(() => {
      reminder = undefined;
      dispatch();
    }, rivalWaitMs).unref();
  }

  function drop(job: Job, reason: unknown): void {
    queue.delete(job);
    allSlots.find((slot) => slot.job === job)?.reader?.interrupt();
    job.reject(reason);
  }

  function submit(request: TaskRequest, { id, signal }: Requester, topic = ''): Promise<unknown> {
    let abandon = (): void => {};
    return new Promise((resolve, reject) => {
      if (closed) throw new Error('The readers are closed.');
      signal?.throwIfAborted();
      const affinity = `${topic}:${request.localPath}`;
      const queuedAt = performance.now();
      const job: Job = { request, affinity, requesterId: id, queuedAt, resolve, reject };
      abandon = () => drop(job, signal!.reason);
      signal?.addEventListener('abort', abandon);
      queue.add(job);
      dispatch();
    }).finally(() => signal?.removeEventListener('abort', abandon));
  }

  const run: Readers['run'] = (localPath, name, input, { requester, topic }) =>
    admission.run(requester, () =>
      submit({ kind: 'task', localPath, name, input }, requester, topic),
    ) as Promise<never>;

  return {
    threads,
    run,
    inspect: (localPath, requester) => run(localPath, 'inspect', undefined, { requester }),
    forget(localPath) {
      for (const { reader, job } of allSlots) {
        if (job?.request.localPath === localPath) drop(job, new Error('The file was removed.'));
        reader?.forget(localPath);
      }
    },
    async close() {
      closed = true;
      clearTimeout(spareRetirement);
      for (const job of queue) drop(job, new Error('The readers are closed.'));
      await Promise.all(allSlots.map(async ({ reader }) => reader?.stop()));
    },
  };
}
