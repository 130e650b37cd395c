import type { IOutput } from '@jupyterlab/nbformat';
import { wrap } from 'comlink';
import type { KernelAccess, KernelState } from '../../model/notebook/editorProtocol.ts';
import type { PythonService } from './service.ts';

/** A cell that was skipped or cut off has no count. */
interface Outcome {
  count: number | null;
  ok: boolean;
}

interface CellRun {
  code: string;
  show(output: IOutput): void;
  settle(outcome: Outcome): void;
}

const ABANDONED: Outcome = { count: null, ok: false };

function failure(error: unknown): IOutput {
  const evalue = error instanceof Error ? error.message : String(error);
  const traceback = [`Python has stopped, and the next cell that you run restarts it. ${evalue}`];
  return { output_type: 'error', ename: 'KernelError', evalue, traceback };
}

/** Starts Python in a worker. Ending the worker is the only way to stop it. */
function startPython(access: KernelAccess, onOutput: (output: IOutput) => void) {
  const worker = new Worker(new URL('../../../workers/python.ts', import.meta.url), {
    type: 'module',
  });
  // Outputs come as plain messages. A Comlink callback would give notebook code a handle on this
  // page's objects.
  worker.addEventListener('message', ({ data }) => {
    if (typeof data === 'string') onOutput(JSON.parse(data));
  });
  const service = wrap<PythonService>(worker);
  const ready = new Promise<void>((resolve, reject) => {
    worker.addEventListener('error', () => reject(new Error('Its script did not load.')));
    service.start(access).then(resolve, reject);
  });
  return { worker, service, ready, count: 0 };
}

/** Runs cells one at a time, in the order that they were asked for. */
export class Kernel {
  readonly #report: (state: KernelState) => void;
  #access!: KernelAccess;
  #python?: ReturnType<typeof startPython>;
  #queue: CellRun[] = [];

  constructor(report: (state: KernelState) => void) {
    this.#report = report;
  }

  setAccess(access: KernelAccess): void {
    this.#access = access;
  }

  restart(): void {
    this.#stop();
    const python = startPython(this.#access, (output) => {
      if (this.#python === python) this.#queue[0]?.show(output);
    });
    this.#python = python;
    this.#report('starting');
    python.ready.then(
      () => this.#python === python && this.#queue.length === 0 && this.#report('idle'),
      (error) => this.#python === python && this.#fail(error),
    );
  }

  run(code: string, show: CellRun['show']): Promise<Outcome> {
    if (!this.#python) this.restart();
    return new Promise((settle) => {
      if (this.#queue.push({ code, show, settle }) === 1) void this.#runQueue();
    });
  }

  async complete(word: string): Promise<string[]> {
    await this.#python?.ready;
    return this.#python?.service.complete(word) ?? [];
  }

  async #runQueue(): Promise<void> {
    const python = this.#python!;
    try {
      await python.ready;
      while (this.#python === python && this.#queue.length > 0) {
        this.#report('busy');
        const count = ++python.count;
        const ok = await python.service.run(this.#queue[0].code, count, this.#access.token);
        if (this.#python !== python) return;
        this.#queue.shift()!.settle({ count, ok });
        if (!ok) this.#abandonQueue();
      }
      if (this.#python === python) this.#report('idle');
    } catch (error) {
      if (this.#python === python) this.#fail(error);
    }
  }

  #abandonQueue(): void {
    for (const job of this.#queue.splice(0)) job.settle(ABANDONED);
  }

  #stop(): void {
    this.#python?.worker.terminate();
    this.#python = undefined;
    this.#abandonQueue();
  }

  #fail(error: unknown): void {
    this.#queue[0]?.show(failure(error));
    this.#stop();
    this.#report('failed');
  }
}
