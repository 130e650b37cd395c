/** The threads that read data files, and the choice of which waiting task each takes next. */
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import { FairQueue } from '../fairQueue.ts';
import type { Requester } from '../requester.ts';
import type { TaskInput, TaskName, TaskOutput, TaskRequest } from './protocol.ts';
import { Reader } from './reader.ts';
import { ReadingTime } from './readingTime.ts';

export interface Readers {
  readonly threads: number;
  /** Verifies a file and maps what it can. Rejects with a `DataError` that names the cause. */
  inspect(localPath: string, requester: Requester): Promise<TaskOutput<'inspect'>>;
  /**
   * The requester who has had the least time goes first, and a task is dropped when its requester has
   * gone. Tasks with the same file and `topic` prefer the same thread, which holds their caches.
   */
  run<Name extends TaskName>(
    localPath: string,
    name: Name,
    input: TaskInput<Name>,
    about: { requester: Requester; topic?: string; otherPath?: string },
  ): Promise<TaskOutput<Name>>;
  /** Closes a file that is being moved or deleted, and fails the tasks that are reading it. */
  forget(localPath: string): void;
  close(): Promise<void>;
}

interface Task {
  request: TaskRequest;
  /** Tasks with the same affinity prefer the same thread. */
  affinity: string;
  requesterId: string;
  queuedAt: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** A place for one thread. The thread is started when the first task needs it. */
interface ThreadSlot {
  reader?: Reader;
  task?: Task;
  takenAt: number;
  /** The thread is starting. This task caused that, and may be done by another thread meanwhile. */
  startingFor?: Task;
}

const holderOf = (slot?: ThreadSlot): Task | undefined => slot?.task ?? slot?.startingFor;
const isRunning = ({ reader }: ThreadSlot): boolean => !!reader?.isUsable;

/** A task waits this long for its preferred thread, and then takes any free one. */
const AFFINITY_WAIT_MS = 150;
/** The wait is shorter if another requester holds that thread, since that one's task may be long. */
const CONTESTED_AFFINITY_WAIT_MS = 20;
/** A requester leaves the last free thread to lighter users until their own tasks have run this long. */
const LONG_TASK_MS = 1000;
/** Starting the spare thread takes about this long, so it is not worth starting after a shorter wait. */
const SPARE_WAIT_MS = 500;
const SPARE_IDLE_MS = 30_000;
const MAX_AFFINITIES = 10_000;

/** @param scratchFolder Returns where a thread may unpack the members of an archive. */
export function createReaders(scratchFolder: () => string): Readers {
  const threads = Math.min(4, Math.max(2, availableParallelism() - 1));
  const slots = Array.from({ length: threads }, (): ThreadSlot => ({ takenAt: 0 }));
  /** The spare thread serves a requester who has no thread while others hold them all. */
  const spare: ThreadSlot = { takenAt: 0 };
  const allSlots = [...slots, spare];
  const readingTime = new ReadingTime();
  const preferredSlots = new LRUCache<string, ThreadSlot>({ max: MAX_AFFINITIES });
  /** Only a few tasks of each requester enter `queue`, so choosing among them stays cheap. */
  const admission = new FairQueue({ forEach: threads + 1 });
  const queue = new Set<Task>();
  let isClosed = false;
  let dispatchTimer: NodeJS.Timeout | undefined;
  const spareIdleTimer = setTimeout(() => {
    if (!holderOf(spare)) void spare.reader?.terminate();
  }, SPARE_IDLE_MS).unref();

  /** A start takes as long as a hundred small tasks, so none of them is bound to the new thread yet. */
  async function startThread(slot: ThreadSlot, task: Task): Promise<void> {
    slot.startingFor = task;
    slot.takenAt = performance.now();
    slot.reader = new Reader(scratchFolder());
    await slot.reader.started;
    slot.startingFor = undefined;
    if (slot === spare) spareIdleTimer.refresh();
    // A thread that failed to start fails its task too, or it would be started again without end.
    if (queue.has(task)) void work(slot, task);
    dispatch();
  }

  async function work(slot: ThreadSlot, task: Task): Promise<void> {
    slot.task = task;
    queue.delete(task);
    slot.takenAt = performance.now();
    if (slot !== spare) preferredSlots.set(task.affinity, slot);
    try {
      task.resolve(await slot.reader!.run(task.request));
    } catch (error) {
      task.reject(error);
    }
    const ended = performance.now();
    readingTime.add(task.requesterId, ended - slot.takenAt, ended);
    if (slot.reader?.isUsable === false) await slot.reader.terminate();
    if (slot === spare) spareIdleTimer.refresh();
    slot.task = undefined;
    dispatch();
  }

  function freeSlotFor(
    { affinity, queuedAt, requesterId }: Task,
    now: number,
  ): ThreadSlot | undefined {
    const waitedMs = now - queuedAt;
    const free = slots.filter((slot) => !holderOf(slot));
    const held = slots.filter((slot) => holderOf(slot)?.requesterId === requesterId);
    if (free.length === 0) {
      const maySpare = held.length === 0 && !holderOf(spare) && waitedMs >= SPARE_WAIT_MS;
      return maySpare ? spare : undefined;
    }
    // A task cannot be paused, so the last free thread is kept for a lighter user's next task.
    const mustYield = free.length === 1 && held.some(({ takenAt }) => now - takenAt < LONG_TASK_MS);
    if (mustYield && readingTime.hasLighterUser(requesterId, now)) return undefined;
    const anyFree = free.find(isRunning) ?? free[0];
    const preferred = preferredSlots.get(affinity);
    const holder = holderOf(preferred);
    if (!holder) return preferred && isRunning(preferred) ? preferred : anyFree;
    const maxWaitMs =
      holder.requesterId === requesterId ? AFFINITY_WAIT_MS : CONTESTED_AFFINITY_WAIT_MS;
    return waitedMs < maxWaitMs ? undefined : anyFree;
  }

  const hasThreadStarting = (task: Task): boolean =>
    allSlots.some(({ startingFor }) => startingFor === task);

  /** Starts the task of the requester who has had the least time, if a thread can take one. */
  function startNext(): boolean {
    const now = performance.now();
    let next: { task: Task; slot: ThreadSlot; usedMs: number } | undefined;
    for (const task of queue) {
      const usedMs = readingTime.of(task.requesterId, now);
      if (next && usedMs >= next.usedMs) continue;
      const slot = freeSlotFor(task, now);
      if (slot && (isRunning(slot) || !hasThreadStarting(task))) next = { task, slot, usedMs };
    }
    if (next) void (isRunning(next.slot) ? work : startThread)(next.slot, next.task);
    return next !== undefined;
  }

  function dispatch(): void {
    while (!allSlots.every(holderOf) && startNext());
    if (queue.size === 0) return;
    dispatchTimer ??= setTimeout(() => {
      dispatchTimer = undefined;
      dispatch();
    }, CONTESTED_AFFINITY_WAIT_MS).unref();
  }

  function drop(task: Task, reason: unknown): void {
    queue.delete(task);
    allSlots.find((slot) => slot.task === task)?.reader?.interrupt();
    task.reject(reason);
  }

  function submit(request: TaskRequest, { id, signal }: Requester, topic = ''): Promise<unknown> {
    let abandon = (): void => {};
    return new Promise((resolve, reject) => {
      if (isClosed) throw new Error('The readers are closed.');
      signal?.throwIfAborted();
      const affinity = `${topic}:${request.localPath}`;
      const queuedAt = performance.now();
      const task: Task = { request, affinity, requesterId: id, queuedAt, resolve, reject };
      abandon = () => drop(task, signal!.reason);
      signal?.addEventListener('abort', abandon);
      queue.add(task);
      dispatch();
    }).finally(() => signal?.removeEventListener('abort', abandon));
  }

  const run: Readers['run'] = (localPath, name, input, { requester, topic, otherPath }) =>
    admission.run(requester, () =>
      submit({ localPath, otherPath, name, input }, requester, topic),
    ) as Promise<never>;

  return {
    threads,
    run,
    inspect: (localPath, requester) => run(localPath, 'inspect', undefined, { requester }),
    forget(localPath) {
      for (const { reader, task } of allSlots) {
        if (task && [task.request.localPath, task.request.otherPath].includes(localPath))
          drop(task, new Error('The file was removed.'));
        reader?.closeFile(localPath);
      }
    },
    async close() {
      isClosed = true;
      clearTimeout(spareIdleTimer);
      for (const task of queue) drop(task, new Error('The readers are closed.'));
      await Promise.all(allSlots.map(async ({ reader }) => reader?.terminate()));
    },
  };
}
