import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { ReaderRequest, TaskInput, TaskName, TaskOutput } from './protocol.ts';
import { Reader, type Patience } from './reader.ts';

export interface Readers {
  /** Verifies a file and maps what it can. Rejects with a `DataError` that names the cause. */
  inspect(localPath: string): Promise<{ mappings: Record<string, StoredMapping> }>;
  /** Tasks of one `topic` in a file keep to one thread, where their caches are. */
  run<Name extends TaskName>(
    localPath: string,
    name: Name,
    input: TaskInput<Name>,
    topic?: string,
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
  /** It has waited long enough for its own thread, and takes any. */
  impatient: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Slot {
  reader?: Reader;
  busy: boolean;
}

const affinityWaitMs = 150;
const mostAffinities = 10_000;

export function createReaders(options: Partial<ReaderOptions> = {}): Readers {
  const {
    threads = Math.min(4, Math.max(2, availableParallelism() - 1)),
    script = createRequire(import.meta.url).resolve('#dist/node/hdf5-reader.js'),
    stallMs = 30_000,
    totalMs = 300_000,
  } = options;
  const slots = Array.from({ length: threads }, (): Slot => ({ busy: false }));
  const homes = new Map<string, Slot>();
  let queue: Job[] = [];
  let closed = false;

  async function work(slot: Slot, job: Job): Promise<void> {
    slot.busy = true;
    if (homes.size >= mostAffinities) homes.clear();
    homes.set(job.affinity, slot);
    try {
      if (!slot.reader?.usable) slot.reader = new Reader(script, { stallMs, totalMs });
      job.resolve(await slot.reader.run(job.request));
    } catch (error) {
      job.reject(error);
    }
    if (slot.reader?.usable === false) await slot.reader.stop();
    slot.busy = false;
    dispatch();
  }

  function dispatch(): void {
    queue = queue.filter((job) => {
      const home = homes.get(job.affinity);
      const keepsHome = home && !(home.busy && job.impatient);
      const slot = keepsHome ? home : slots.find(({ busy }) => !busy);
      if (!slot || slot.busy) return true;
      void work(slot, job);
      return false;
    });
  }

  const run: Readers['run'] = (localPath, name, input, topic = '') =>
    new Promise((resolve, reject) => {
      if (closed) throw new Error('The readers are closed.');
      const job: Job = {
        request: { kind: 'task', localPath, name, input },
        affinity: `${topic}:${localPath}`,
        impatient: false,
        resolve,
        reject,
      };
      queue.push(job);
      dispatch();
      if (queue.at(-1) !== job) return;
      setTimeout(() => {
        job.impatient = true;
        dispatch();
      }, affinityWaitMs).unref();
    });

  return {
    run,
    inspect: (localPath) => run(localPath, 'inspect', undefined),
    forget(localPath) {
      for (const { reader } of slots) reader?.forget(localPath);
    },
    async close() {
      closed = true;
      for (const job of queue.splice(0)) job.reject(new Error('The readers are closed.'));
      await Promise.all(slots.map(async ({ reader }) => reader?.stop()));
    },
  };
}
