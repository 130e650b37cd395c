import type { Requester } from './requester.ts';

/** One requester's work. */
interface Backlog {
  running: number;
  /** Each function starts one piece of work. */
  waiting: Set<() => void>;
}

/** Limits how much work runs at once, in all and for each requester. Requesters are served in rotation. */
export class FairQueue {
  readonly #maxInAll: number;
  readonly #maxForEach: number;
  /** The keys are requesters' ids, and the requester who was served longest ago comes first. */
  readonly #backlogs = new Map<string, Backlog>();
  #running = 0;

  constructor({ inAll = Infinity, forEach }: { inAll?: number; forEach: number }) {
    this.#maxInAll = inAll;
    this.#maxForEach = forEach;
  }

  /** The work never starts if its requester leaves while it waits. */
  async run<T>(requester: Requester, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(requester);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  /** Waits for a free place, and resolves to the function that gives the place up. */
  async enter({ id, signal }: Requester): Promise<() => void> {
    signal?.throwIfAborted();
    const backlog = this.#backlogs.get(id) ?? { running: 0, waiting: new Set() };
    this.#backlogs.set(id, backlog);
    await new Promise<void>((resolve, reject) => {
      const withdraw = (): void => {
        backlog.waiting.delete(start);
        this.#forgetIfIdle(id, backlog);
        reject(signal!.reason);
      };
      const start = (): void => {
        signal?.removeEventListener('abort', withdraw);
        resolve();
      };
      signal?.addEventListener('abort', withdraw);
      backlog.waiting.add(start);
      this.#startNext(backlog);
    });
    let hasLeft = false;
    return () => {
      // The delay lets the result be sent, and counted as in flight, before more work starts.
      if (!hasLeft) setImmediate(() => this.#leave(id, backlog));
      hasLeft = true;
    };
  }

  #startNext(backlog: Backlog): boolean {
    const [start] = backlog.waiting;
    if (!start || backlog.running >= this.#maxForEach || this.#running >= this.#maxInAll)
      return false;
    backlog.waiting.delete(start);
    backlog.running++;
    this.#running++;
    start();
    return true;
  }

  #leave(id: string, backlog: Backlog): void {
    const wasFull = this.#running >= this.#maxInAll;
    backlog.running--;
    this.#running--;
    this.#backlogs.delete(id);
    this.#backlogs.set(id, backlog);
    // Unless the queue was full, nobody else was waiting for this place.
    for (const next of wasFull ? this.#backlogs.values() : [backlog])
      if (this.#startNext(next)) break;
    this.#forgetIfIdle(id, backlog);
  }

  #forgetIfIdle(id: string, backlog: Backlog): void {
    if (backlog.running === 0 && backlog.waiting.size === 0) this.#backlogs.delete(id);
  }
}
