import type { Runners } from '../cluster/runners.ts';
import type { Core } from '../core.ts';
import type { SimulationRow } from './records.ts';
import { Run } from './run.ts';
import { changeRunning, listRunning, SERVER_STOPPED, type RunningRow } from './runningRows.ts';
import { type Simulator, SimulatorPool } from './simulatorPool.ts';

/**
 * The simulations on this process's threads. A batch run is launched by its job. A stepped run is no
 * job: it starts at once, and lives and dies with the server that opened it.
 */
export class LocalRuns {
  readonly #core: Core;
  readonly #runners: Runners;
  readonly #pool = new SimulatorPool();
  readonly #runs = new Map<string, Run>();
  /** The stepped runs that may already have a row, but have no thread yet. */
  readonly #opening = new Map<string, Promise<Run>>();

  constructor(core: Core, runners: Runners) {
    this.#core = core;
    this.#runners = runners;
  }

  get active(): Run[] {
    return [...this.#runs.values()];
  }

  find(id: string): Run | undefined {
    return this.#runs.get(id);
  }

  /** The row must be `running`, with this process as its runner. */
  launch(row: SimulationRow): Run {
    const simulator = this.#pool.take();
    const run = new Run(row, simulator, this.#core);
    this.#runs.set(row.id, run);
    void run.ended.then(() => {
      this.#runs.delete(row.id);
      // The thread's WebAssembly heap has grown to hold a large input, and never shrinks.
      if (row.input_object_bytes) void simulator.terminate();
      else this.#pool.giveBack(simulator);
    });
    return run;
  }

  /** Launches a stepped run. In between, `reconcile` will not take its new row for a lost run. */
  openStepped(id: string, insertRow: (runner: string) => Promise<SimulationRow>): Promise<Run> {
    const opened = insertRow(this.#runners.ownId).then((row) => this.launch(row));
    this.#opening.set(id, opened);
    return opened.finally(() => this.#opening.delete(id));
  }

  /** Lends a thread to work that is no listed run. An abort of `signal` ends the thread. */
  async onThread<Result>(
    signal: AbortSignal,
    work: (thread: Simulator) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    const simulator = this.#pool.take();
    const end = (): void => void simulator.terminate();
    signal.addEventListener('abort', end);
    try {
      return await work(simulator);
    } finally {
      signal.removeEventListener('abort', end);
      this.#pool.giveBack(simulator);
    }
  }

  async #hasLostItsThread({ id, runner }: RunningRow): Promise<boolean> {
    if (runner !== this.#runners.ownId) return this.#runners.hasDied(runner);
    return !this.#runs.has(id) && !this.#opening.has(id);
  }

  /** Fails the stepped runs that have lost their thread, and ends the threads that have lost their row. */
  async reconcile(): Promise<void> {
    const { db, disk } = this.#core;
    // This is read before the rows, since a run that is launched later may be missing from them.
    const launched = this.active;
    const running = await listRunning(db);
    for (const row of running) {
      if (!row.stepped || !(await this.#hasLostItsThread(row))) continue;
      await disk.withReserve(() =>
        changeRunning(db, row, { status: 'failed', reason: SERVER_STOPPED }),
      );
    }
    for (const run of launched) {
      const hasRow = running.some(
        ({ id, runner }) => id === run.row.id && runner === run.row.runner,
      );
      if (!hasRow && run.state === 'computing') await run.abandon();
    }
  }

  /** Ends the runs of a workspace that has been deleted. Other processes notice when they reconcile. */
  async abandonAll(workspaceId: string): Promise<void> {
    const runs = this.active.filter(({ row }) => row.workspace_id === workspaceId);
    await Promise.all(runs.map((run) => run.abandon()));
  }

  /** Ends the runs that are left, which keep the steps that they computed. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#opening.values());
    await Promise.all(this.active.map((run) => run.stop(SERVER_STOPPED)));
    await this.#pool.drain();
  }
}
