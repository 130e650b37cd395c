/**
 * A worker thread whose functions are called through Comlink. Comlink alone would wait for ever for a
 * thread that has died or hangs, so this class fails the calls of such a thread.
 */
import { createRequire } from 'node:module';
import { Worker, type ResourceLimits } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/umd/node-adapter.js';
import { keepErrorClasses } from './portableErrors.ts';
import { newSharedFlags } from './sharedFlags.ts';

const WATCHDOG_INTERVAL_MS = 1000;

keepErrorClasses();

export class ThreadDied extends Error {}
export class ThreadTimedOut extends Error {}

export interface ThreadOptions {
  /** How long one call may take, however busy the thread is. */
  maxCallMs?: number;
  /** How long a call may go without a heartbeat from the thread. */
  maxStallMs?: number;
  resourceLimits?: ResourceLimits;
  /** Whether the process may end while the thread is alive. */
  unref?: boolean;
}

type Functions<Api> = Record<keyof Api, (...args: never[]) => unknown>;

interface PendingCall {
  beganAt: number;
  reject(error: unknown): void;
}

export class Thread<Api extends Functions<Api>> {
  readonly #worker: Worker;
  readonly #remote: Record<keyof Api, (...args: unknown[]) => Promise<never>>;
  readonly #flags = newSharedFlags();
  /** The thread answers calls in order, so the first of these is the one that it is working on. */
  readonly #pending = new Set<PendingCall>();
  readonly #watchdog: NodeJS.Timeout;
  #lastHeartbeat = { count: 0, seenAt: 0 };
  #end: { cause: unknown; exited: Promise<unknown> } | undefined;

  /** @param name The entry point is `workers/<name>.node.ts`. */
  constructor(name: string, options: ThreadOptions = {}) {
    const script = createRequire(import.meta.url).resolve(`#dist/node/${name}.js`);
    const { resourceLimits } = options;
    this.#worker = new Worker(script, { workerData: this.#flags, resourceLimits });
    const died = (cause: unknown): void =>
      void this.terminate(new ThreadDied(`The thread ${name} died.`, { cause }));
    this.#worker.on('error', died).on('exit', died);
    this.#remote = wrap(nodeEndpoint(this.#worker as unknown as NodeEndpoint)) as never;
    // This must follow `wrap`, because listening for messages references the thread again.
    if (options.unref) this.#worker.unref();
    this.#watchdog = setInterval(() => {
      if (!this.#isOverdue(options)) return;
      void this.terminate(new ThreadTimedOut(`The thread ${name} took too long.`));
    }, WATCHDOG_INTERVAL_MS).unref();
  }

  /** A thread that has ended, or has asked to be replaced, should be given no further calls. */
  get isUsable(): boolean {
    return !this.#end && Atomics.load(this.#flags.isRetiring, 0) === 0;
  }

  #isOverdue({ maxCallMs = Infinity, maxStallMs = Infinity }: ThreadOptions): boolean {
    const now = performance.now();
    const count = Atomics.load(this.#flags.heartbeats, 0);
    if (count !== this.#lastHeartbeat.count) this.#lastHeartbeat = { count, seenAt: now };
    const [call] = this.#pending;
    if (!call) return false;
    const silentSince = Math.max(call.beganAt, this.#lastHeartbeat.seenAt);
    return now - call.beganAt > maxCallMs || now - silentSince > maxStallMs;
  }

  /** Rejects with what the function threw, or with the cause of the thread's end. */
  async call<Name extends keyof Api>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.#end) throw this.#end.cause;
    const call: PendingCall = { beganAt: performance.now(), reject() {} };
    this.#pending.add(call);
    try {
      return await new Promise<never>((resolve, reject) => {
        call.reject = reject;
        this.#remote[name](...args).then(resolve, reject);
      });
    } finally {
      this.#pending.delete(call);
    }
  }

  /** Asks the present call to end early. The request stands until `clearInterrupt`. */
  interrupt(): void {
    Atomics.store(this.#flags.isInterrupted, 0, 1);
  }

  clearInterrupt(): void {
    Atomics.store(this.#flags.isInterrupted, 0, 0);
  }

  /** Fails the pending calls with `cause` at once. Resolves when the thread has let go of its files. */
  async terminate(cause: unknown = new ThreadDied('The thread was stopped.')): Promise<void> {
    this.#end ??= { cause, exited: this.#worker.terminate() };
    clearInterval(this.#watchdog);
    for (const { reject } of this.#pending) reject(this.#end.cause);
    await this.#end.exited;
  }

  /** Lends the thread to `work` and then ends it. An abort of `signal` ends it at once. */
  async useOnce<T>(
    signal: AbortSignal | undefined,
    work: (thread: this) => Promise<T>,
  ): Promise<T> {
    const abort = (): void => void this.terminate(signal!.reason);
    signal?.addEventListener('abort', abort);
    try {
      signal?.throwIfAborted();
      return await work(this);
    } finally {
      signal?.removeEventListener('abort', abort);
      await this.terminate();
    }
  }
}
