import { Worker } from 'node:worker_threads';
import { DataError } from '../../data/errors.ts';
import type { ReaderData, ReaderReply, ReaderRequest } from './protocol.ts';

export interface Patience {
  /** How long one call into the HDF5 library may take. */
  stallMs: number;
  /** How long one task may take, however busy it is. */
  totalMs: number;
}

/** One reader thread, which does one task at a time. Once it is not `usable`, it is replaced. */
export class Reader {
  usable = true;
  readonly #worker: Worker;
  readonly #patience: Patience;
  readonly #progress = new Int32Array(new SharedArrayBuffer(4));
  readonly #unwanted = new Int32Array(new SharedArrayBuffer(4));
  #settle: ((reply: ReaderReply) => void) | undefined;

  constructor(script: string, patience: Patience) {
    this.#patience = patience;
    this.#worker = new Worker(script, {
      workerData: { progress: this.#progress, unwanted: this.#unwanted } satisfies ReaderData,
      // A small nursery hands the buffers of streamed blocks back early.
      resourceLimits: { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 8 },
    });
    const died = (): void =>
      this.#fail('The HDF5 reader failed on this file, which may be damaged.');
    this.#worker
      .on('message', (reply: ReaderReply) => this.#settle?.(reply))
      .on('error', died)
      .on('exit', died)
      .unref();
  }

  #fail(message: string): void {
    this.usable = false;
    this.#settle?.({ worn: true, fault: { code: 'reader_failed', message } });
  }

  async run(request: ReaderRequest): Promise<unknown> {
    const { stallMs, totalMs } = this.#patience;
    const began = performance.now();
    Atomics.store(this.#unwanted, 0, 0);
    let seen = { calls: Atomics.load(this.#progress, 0), at: began };
    const watchdog = setInterval(() => {
      const [calls, now] = [Atomics.load(this.#progress, 0), performance.now()];
      if (calls !== seen.calls) seen = { calls, at: now };
      if (now - seen.at > stallMs || now - began > totalMs) {
        this.#fail('Reading took too long and was stopped. The file may be damaged.');
      }
    }, stallMs / 10);
    try {
      const reply = await new Promise<ReaderReply>((settle) => {
        this.#settle = settle;
        this.#worker.postMessage(request);
      });
      if (reply.worn) this.usable = false;
      if ('value' in reply) return reply.value;
      const { code, message } = reply.fault;
      throw code ? new DataError(code, message) : new Error(message);
    } finally {
      clearInterval(watchdog);
      this.#settle = undefined;
    }
  }

  /** Ends the present task at its next read of the file. */
  interrupt(): void {
    Atomics.store(this.#unwanted, 0, 1);
  }

  forget(localPath: string): void {
    this.#worker.postMessage({ kind: 'forget', localPath } satisfies ReaderRequest);
  }

  async stop(): Promise<void> {
    this.usable = false;
    await this.#worker.terminate();
  }
}
