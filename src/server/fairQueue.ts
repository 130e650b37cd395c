import type { Requester } from './requester.ts';

interface Line {
  running: number;
  /** Each function starts one piece of work. */
  waiting: Set<() => void>;
}

/** Limits how much work runs at once, in all and for each requester. Requesters take turns. */
export class FairQueue {
  readonly #mostInAll: number;
  readonly #mostForEach: number;
  /** By requester. The one who was served longest ago comes first. */
  readonly #lines = new Map<string, Line>();
  #running = 0;

  constructor({ inAll = Infinity, forEach }: { inAll?: number; forEach: number }) {
    this.#mostInAll = inAll;
    this.#mostForEach = forEach;
  }

  /** The work never starts if its requester goes while it waits. */
  async run<T>(requester: Requester, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(requester);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  /** Waits for a turn, and answers the function that ends it. */
  async enter({ id, signal }: Requester): Promise<() => void> {
    signal?.throwIfAborted();
    const line = this.#lines.get(id) ?? { running: 0, waiting: new Set() };
    this.#lines.set(id, line);
    await new Promise<void>((resolve, reject) => {
      const withdraw = (): void => {
        line.waiting.delete(start);
        this.#forgetIfIdle(id, line);
        reject(signal!.reason);
      };
      const start = (): void => {
        signal?.removeEventListener('abort', withdraw);
        resolve();
      };
      signal?.addEventListener('abort', withdraw);
      line.waiting.add(start);
      this.#startNext(line);
    });
    let hasLeft = false;
    return () => {
      // The delay lets the result be sent, and counted as in flight, before more work starts.
      if (!hasLeft) setImmediate(() => this.#leave(id, line));
      hasLeft = true;
    };
  }

  #startNext(line: Line): boolean {
    const [start] = line.waiting;
    if (!start || line.running >= this.#mostForEach || this.#running >= this.#mostInAll)
      return false;
    line.waiting.delete(start);
    line.running++;
    this.#running++;
    start();
    return true;
  }

  #leave(id: string, line: Line): void {
    const wasFull = this.#running >= this.#mostInAll;
    line.running--;
    this.#running--;
    this.#lines.delete(id);
    this.#lines.set(id, line);
    // Unless the queue was full, nobody else was waiting for this place.
    for (const next of wasFull ? this.#lines.values() : [line]) if (this.#startNext(next)) break;
    this.#forgetIfIdle(id, line);
  }

  #forgetIfIdle(id: string, line: Line): void {
    if (line.running === 0 && line.waiting.size === 0) this.#lines.delete(id);
  }
}
