import { Thread } from '../threads/thread.ts';
import type { SimulatorFunctions } from './simulatorThread.ts';

/** The slowest step takes seconds, so a thread that is silent for this long is stuck. */
const MAX_STALL_MS = 10 * 60_000;
const SPARE_IDLE_MS = 60_000;
/** A thread is replaced after this many runs, because its WebAssembly heaps never shrink. */
const MAX_RUNS = 50;

export class Simulator extends Thread<SimulatorFunctions> {
  finishedRuns = 0;

  constructor() {
    super('simulator', {
      maxStallMs: MAX_STALL_MS,
      // A small young generation saves some tens of MiB in each thread.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
  }
}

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
    if (!spare?.isUsable) return new Simulator();
    spare.clearInterrupt();
    return spare;
  }

  giveBack(simulator: Simulator): void {
    simulator.finishedRuns++;
    if (!simulator.isUsable || simulator.finishedRuns >= MAX_RUNS) {
      return void simulator.terminate();
    }
    void this.drain();
    this.#spare = { simulator, timer: setTimeout(() => void this.drain(), SPARE_IDLE_MS).unref() };
  }

  async drain(): Promise<void> {
    await this.#takeSpare()?.terminate();
  }
}
