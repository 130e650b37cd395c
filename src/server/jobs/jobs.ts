/** The queue is the simulations table, so it outlives the process. Threads are fed from it. */
import type { FastifyBaseLogger } from 'fastify';
import type { Services } from '../services.ts';
import { changeSimulation, type SimulationRow } from '../simulations/records.ts';
import { Job } from './job.ts';
import { SimulatorPool } from './simulator.ts';

/** A run that was under way each time that the server died may be the cause. */
const MOST_ATTEMPTS = 3;
const RETRY_MS = 5000;

export class Jobs {
  readonly #services: () => Services;
  readonly #log: FastifyBaseLogger;
  readonly #pool = new SimulatorPool();
  readonly #active = new Map<string, Job>();
  /** Changes to the queue take turns, so that a run is never both claimed and cancelled. */
  #turn: Promise<unknown> = Promise.resolve();
  #isOpen = false;
  #servedLast = '';

  constructor(services: () => Services, log: FastifyBaseLogger) {
    this.#services = services;
    this.#log = log;
  }

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Settles the runs that the last process left under way, and starts on the queue. */
  async open(): Promise<void> {
    const left = this.#services().db.updateTable('simulations').where('status', '=', 'running');
    await this.inTurn(async () => {
      await left
        .where('stepped', '=', 0)
        .where('attempts', '<', MOST_ATTEMPTS)
        .set({ status: 'new', completed: 0 })
        .execute();
      await left.set({ status: 'failed', reason: 'The server stopped during the run.' }).execute();
      this.#isOpen = true;
    });
    this.wake();
  }

  get active(): Job[] {
    return [...this.#active.values()];
  }

  find(id: string): Job | undefined {
    return this.#active.get(id);
  }

  /** For a row that is `running`. */
  launch(row: SimulationRow): Job {
    const simulator = this.#pool.take();
    const job = new Job(row, simulator, this.#services(), this.#log);
    this.#active.set(row.id, job);
    void job.ended.then(() => {
      this.#active.delete(row.id);
      this.#pool.giveBack(simulator);
      this.wake();
    });
    return job;
  }

  wake(): void {
    this.inTurn(() => this.#fill()).catch((error: unknown) => {
      this.#log.error({ err: error }, 'The queue of simulations could not be read');
      setTimeout(() => this.wake(), RETRY_MS).unref();
    });
  }

  async #fill(): Promise<void> {
    const { db, settings } = this.#services();
    const running = (): SimulationRow[] =>
      this.active.map(({ row }) => row).filter(({ stepped }) => !stepped);
    while (this.#isOpen && running().length < settings.simulationThreads) {
      const waiting = db
        .selectFrom('simulations')
        .selectAll()
        .where('status', '=', 'new')
        .orderBy('number')
        .limit(1);
      // A workspace with a long queue does not shut the others out.
      const served = [this.#servedLast, ...running().map(({ workspace_id }) => workspace_id)];
      const row =
        (await waiting.where('workspace_id', 'not in', served).executeTakeFirst()) ??
        (await waiting.executeTakeFirst());
      if (!row) return;
      await changeSimulation(db, row.id, { status: 'running', attempts: row.attempts + 1 });
      this.#servedLast = row.workspace_id;
      this.launch(row);
    }
  }

  /** Does nothing to a run that has ended. */
  async cancel(id: string, reason: string): Promise<void> {
    await this.inTurn(() =>
      this.#services()
        .db.updateTable('simulations')
        .set({ status: 'failed', reason })
        .where('id', '=', id)
        .where('status', '=', 'new')
        .execute(),
    );
    await this.find(id)?.stop(reason);
  }

  /** For a workspace whose rows are gone. */
  abandonAll(workspaceId: string): Promise<unknown> {
    return this.inTurn(() =>
      Promise.all(
        this.active
          .filter(({ row }) => row.workspace_id === workspaceId)
          .map((job) => job.abandon()),
      ),
    );
  }

  /** Batch runs go back to the queue. Stepped ones cannot, and keep what they computed. */
  async close(): Promise<void> {
    await this.inTurn(async () => (this.#isOpen = false));
    await Promise.all(
      this.active.map(async (job) => {
        if (job.row.stepped || job.isEnding) return job.stop('The server stopped during the run.');
        await job.abandon();
        await changeSimulation(this.#services().db, job.row.id, { attempts: job.row.attempts });
      }),
    );
    await this.#pool.drain();
  }
}
