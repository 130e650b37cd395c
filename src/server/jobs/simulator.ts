import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import {
  InvalidInput,
  type Progress,
  type SimulatorCalls,
  type SimulatorMessage,
} from './protocol.ts';

/** A thread that answers nothing for this long is stuck: the slowest step takes seconds. */
const SILENCE_MS = 10 * 60_000;

/** One simulator thread. Calls are answered in order. */
export class Simulator {
  usable = true;
  runs = 0;
  onProgress: ((progress: Progress) => void) | undefined;
  readonly #stop = new Int32Array(new SharedArrayBuffer(4));
  readonly #waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  readonly #worker: Worker;
  #cause: Error | undefined;
  readonly #watchdog = setTimeout(() => {
    if (this.#waiting.length > 0)
      void this.terminate(new Error('The simulator stopped answering.'));
  }, SILENCE_MS).unref();

  constructor() {
    const script = createRequire(import.meta.url).resolve('#dist/node/simulator.js');
    this.#worker = new Worker(script, {
      workerData: this.#stop,
      // A small nursery saves some tens of MiB in each thread.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    })
      .on('message', (message: SimulatorMessage) => this.#receive(message))
      .on('error', (error) => void this.terminate(error))
      .on('exit', () => void this.terminate());
  }

  #receive(message: SimulatorMessage): void {
    if (!this.usable) return;
    this.#watchdog.refresh();
    if ('progress' in message) this.onProgress?.(message.progress);
    else if ('value' in message) this.#waiting.shift()?.resolve(message.value as never);
    else if ('issues' in message) this.#waiting.shift()?.reject(new InvalidInput(message.issues));
    else this.#waiting.shift()?.reject(new Error(message.crash));
  }

  call<Name extends keyof SimulatorCalls>(
    name: Name,
    ...[argument]: Parameters<SimulatorCalls[Name]>
  ): Promise<ReturnType<SimulatorCalls[Name]>> {
    return new Promise((resolve, reject) => {
      if (!this.usable) throw this.#cause;
      if (name === 'start') Atomics.store(this.#stop, 0, 0);
      this.#worker.postMessage([name, argument]);
      this.#waiting.push({ resolve, reject });
      this.#watchdog.refresh();
    });
  }

  /** Ends `runThrough` after its present step. */
  interrupt(): void {
    Atomics.store(this.#stop, 0, 1);
  }

  async terminate(cause = new Error('The simulator was stopped.')): Promise<void> {
    this.usable = false;
    this.#cause ??= cause;
    clearTimeout(this.#watchdog);
    const waiting = this.#waiting.splice(0);
    // Only then has it let go of its file.
    await this.#worker.terminate();
    for (const { reject } of waiting) reject(cause);
  }
}

const SPARE_MS = 60_000;
/** Neither of a thread's WebAssembly heaps ever shrinks. */
const MOST_RUNS = 50;

/** Keeps the last free thread for a minute: it has its code compiled and its machine's tables. */
export class SimulatorPool {
  #spare: { simulator: Simulator; timer: NodeJS.Timeout } | undefined;

  #takeSpare(): Simulator | undefined {
    const { simulator, timer } = this.#spare ?? {};
    clearTimeout(timer);
    this.#spare = undefined;
    return simulator;
  }

  take(): Simulator {
    const spare = this.#takeSpare();
    return spare?.usable ? spare : new Simulator();
  }

  giveBack(simulator: Simulator): void {
    simulator.onProgress = undefined;
    if (!simulator.usable || ++simulator.runs >= MOST_RUNS) return void simulator.terminate();
    void this.drain();
    this.#spare = { simulator, timer: setTimeout(() => void this.drain(), SPARE_MS).unref() };
  }

  async drain(): Promise<void> {
    await this.#takeSpare()?.terminate();
  }
}
