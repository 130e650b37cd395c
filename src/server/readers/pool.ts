import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { Turns } from '../turns.ts';
import type { ReaderRequest, TaskInput, TaskName, TaskOutput } from './protocol.ts';
import { Reader, type Patience } from './reader.ts';

export interface Readers {
  /** Verifies a file and maps what it can. Rejects with a `DataError` that names the cause. */
  inspect(
    localPath: string,
    workspaceId: string,
  ): Promise<{ mappings: Record<string, StoredMapping> }>;
  /** Workspaces take turns. Tasks of one `topic` in a file keep to one thread, where their caches are. */
  run<Name extends TaskName>(
    localPath: string,
    name: Name,
    input: TaskInput<Name>,
    about: { workspaceId: string; topic?: string },
  ): Promise<TaskOutput<Name>>;
  /** Closes a file that is being moved or deleted. */
  forget(localPath: string): void;
  close(): Promise<void>;
}

export interface ReaderOptions extends Patience {
  threads: number;
  script: string;
}

interface Job {
  request: ReaderRequest;
  affinity: string;
  workspaceId: string;
  /** It has waited long enough for its own thread, and takes any. */
  impatient: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Slot {
  reader?: Reader;
  job?: Job;
}

const affinityWaitMs = 150;
const mostRemembered = 10_000;

export function createReaders(options: Partial<ReaderOptions> = {}): Readers {
  const {
    threads = Math.min(4, Math.max(2, availableParallelism() - 1)),
    script = createRequire(import.meta.url).resolve('#dist/node/hdf5-reader.js'),
    stallMs = 30_000,
    totalMs = 300_000,
  } = options;
  const slots = Array.from({ length: threads }, (): Slot => ({}));
  /** For a workspace that has no thread, while others hold them all. */
  const spare: Slot = {};
  const allSlots = [...slots, spare];
  const turns = new Turns();
  const homes = new Map<string, Slot>();
  let queue: Job[] = [];
  let closed = false;

  async function work(slot: Slot, job: Job): Promise<void> {
    slot.job = job;
    turns.serve(job.workspaceId);
    if (homes.size >= mostRemembered) homes.clear();
    if (slot !== spare) homes.set(job.affinity, slot);
    try {
      if (!slot.reader?.usable) slot.reader = new Reader(script, { stallMs, totalMs });
      job.resolve(await slot.reader.run(job.request));
    } catch (error) {
      job.reject(error);
    }
    if (slot.reader?.usable === false) await slot.reader.stop();
    slot.job = undefined;
    dispatch();
  }

  function slotFor({ affinity, impatient, workspaceId }: Job): Slot | undefined {
    const home = homes.get(affinity);
    if (home && !(home.job && impatient)) return home;
    const isShutOut = impatient && slots.every(({ job }) => job?.workspaceId !== workspaceId);
    return slots.find(({ job }) => !job) ?? (isShutOut ? spare : undefined);
  }

  function dispatch(): void {
    queue.sort((one, other) => turns.compare(one.workspaceId, other.workspaceId));
    queue = queue.filter((job) => {
      const slot = slotFor(job);
      if (!slot || slot.job) return true;
      void work(slot, job);
      return false;
    });
  }

  const run: Readers['run'] = (localPath, name, input, { workspaceId, topic = '' }) =>
    new Promise((resolve, reject) => {
      if (closed) throw new Error('The readers are closed.');
      const job: Job = {
        request: { kind: 'task', localPath, name, input },
        affinity: `${topic}:${localPath}`,
        workspaceId,
        impatient: false,
        resolve,
        reject,
      };
      queue.push(job);
      dispatch();
      if (!queue.includes(job)) return;
      setTimeout(() => {
        job.impatient = true;
        dispatch();
      }, affinityWaitMs).unref();
    });

  return {
    run,
    inspect: (localPath, workspaceId) => run(localPath, 'inspect', undefined, { workspaceId }),
    forget(localPath) {
      for (const { reader } of allSlots) reader?.forget(localPath);
    },
    async close() {
      closed = true;
      for (const job of queue.splice(0)) job.reject(new Error('The readers are closed.'));
      await Promise.all(allSlots.map(async ({ reader }) => reader?.stop()));
    },
  };
}
