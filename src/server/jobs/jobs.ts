/** The runs of this process, and the way to those of the others in a cluster. */
import { randomUUID } from 'node:crypto';
import type { FastifyBaseLogger } from 'fastify';
import type { Issue } from '../../model/simulation/findings.ts';
import type { Core } from '../services.ts';
import { findSimulation, type SimulationRow } from '../simulations/records.ts';
import { Turns } from './turns.ts';
import { Job } from './job.ts';
import type { Peers } from './peers.ts';
import { InvalidInput, type StepAnswer, type StepRequest } from './protocol.ts';
import {
  changeRunning,
  claimNext,
  countWaiting,
  listRunning,
  settleOrphan,
  SHORT_RUN_STEPS,
  STOPPED,
} from './queue.ts';
import { SimulatorPool } from './simulator.ts';
import type { Tickets } from './tickets.ts';

const TEND_MS = 1000;
/** After a restart of the database, a living process has this long to show itself again. */
const GRACE_MS = 5000;

type Call = { id: string } & ({ step: StepRequest } | { reason?: string });
/** Neither, if the run has ended. */
type Answer = { step?: StepAnswer; issues?: Issue[] };

export class Jobs {
  /** This process, in the rows of the runs that it holds. */
  readonly runner = randomUUID();
  readonly #services: () => Core;
  readonly #log: FastifyBaseLogger;
  readonly #pool = new SimulatorPool();
  readonly #active = new Map<string, Job>();
  /** The latest run on the extra thread for short runs. */
  #shortRun: Job | undefined;
  /** Changes to the queue take turns, so that a claimed run is never mistaken for an orphan. */
  #turn: Promise<unknown> = Promise.resolve();
  #isOpen = false;
  readonly #turns = new Turns();
  #peers: Peers<Call, Answer> | undefined;
  #tickets: Tickets | undefined;
  #missingSince = new Map<string | null, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(services: () => Core, log: FastifyBaseLogger) {
    this.#services = services;
    this.#log = log;
  }

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Settles the runs that dead processes left under way, and starts on the queue. */
  async open(): Promise<void> {
    const { db, settings } = this.#services();
    const url = settings.databaseUrl;
    if (url) {
      const [{ Peers }, { openTickets }] = [
        await import('./peers.ts'),
        await import('./tickets.ts'),
      ];
      const identity = { name: this.runner, db, url, log: this.#log };
      this.#peers = new Peers(identity, (call: Call) => this.#answer(call));
      this.#tickets = await openTickets(url, this.#log);
    }
    await this.inTurn(() => this.#settle());
    this.#isOpen = true;
    await this.#tickets?.serve(settings.simulationThreads, async () => {
      await (
        await this.inTurn(() => this.#startNext())
      )?.ended;
    });
    this.#tend();
  }

  #tend(): void {
    if (!this.#isOpen) return;
    void this.inTurn(() => this.#settle().then(() => this.#fill()))
      .catch((error: unknown) => {
        this.#missingSince.clear();
        this.#log.error({ err: error }, 'The queue of simulations could not be read');
      })
      .then(() => (this.#timer = setTimeout(() => this.#tend(), TEND_MS).unref()));
  }

  /** Makes the rows and the threads agree: no running row without a thread, and no thread without one. */
  async #settle(): Promise<void> {
    const { db, disk } = this.#services();
    await this.#peers?.join();
    const running = await listRunning(db);
    const missingSince = new Map<string | null, number>();
    for (const row of running) {
      if (row.runner === this.runner) {
        if (this.#active.has(row.id)) continue;
      } else if (this.#peers && row.runner) {
        if (await this.#peers.isAlive(row.runner)) continue;
        const since = this.#missingSince.get(row.runner) ?? Date.now();
        missingSince.set(row.runner, since);
        if (Date.now() - since < GRACE_MS) continue;
      }
      await disk.withReserve(() => settleOrphan(db, row));
    }
    this.#missingSince = missingSince;
    for (const job of this.active) {
      const isHeld = running.some(({ id, runner }) => id === job.row.id && runner === this.runner);
      if (!isHeld && !job.isEnding) await job.abandon();
    }
  }

  get active(): Job[] {
    return [...this.#active.values()];
  }

  /** For a row that is `running` under this runner. */
  launch(row: SimulationRow): Job {
    const simulator = this.#pool.take();
    const job = new Job(row, simulator, this.#services(), this.#log);
    this.#active.set(row.id, job);
    void job.ended.then(() => {
      this.#active.delete(row.id);
      // The thread's WebAssembly heap has grown to hold a large input, and never shrinks.
      if (row.input_object_bytes) void simulator.terminate();
      else this.#pool.giveBack(simulator);
      this.wake();
    });
    return job;
  }

  /** A failure is left to the next tending. */
  wake(): void {
    this.inTurn(() => this.#fill()).catch(() => {});
  }

  async #fill(): Promise<void> {
    if (!this.#isOpen) return;
    if (this.#tickets) await this.#tickets.cover(await countWaiting(this.#services().db));
    else while (await this.#startNext());
    await this.#startShortRun();
  }

  /** The runs that hold the threads of `SEPARATRIX_SIMULATION_THREADS`. */
  get #batchRuns(): Job[] {
    return this.active.filter((job) => !job.row.stepped && job !== this.#shortRun);
  }

  get #hasFreeThread(): boolean {
    return this.#batchRuns.length < this.#services().settings.simulationThreads;
  }

  async #startNext(): Promise<Job | undefined> {
    return this.#isOpen && this.#hasFreeThread ? this.#claim({ onlyShort: false }) : undefined;
  }

  /** While a long run keeps the queue waiting, one more thread takes the short runs in it. */
  async #startShortRun(): Promise<void> {
    if (this.#hasFreeThread || (this.#shortRun && this.active.includes(this.#shortRun))) return;
    if (this.#batchRuns.every(({ row }) => row.total <= SHORT_RUN_STEPS)) return;
    this.#shortRun = await this.#claim({ onlyShort: true });
  }

  async #claim({ onlyShort }: { onlyShort: boolean }): Promise<Job | undefined> {
    const choice = { turns: this.#turns, held: this.active.map(({ row }) => row), onlyShort };
    const row = await claimNext(this.#services().db, this.runner, choice);
    return row && this.launch(row);
  }

  async #answer(call: Call): Promise<Answer> {
    // A run that is just being claimed has no thread yet.
    const job =
      this.#active.get(call.id) ?? (await this.inTurn(async () => this.#active.get(call.id)));
    if (!job) return {};
    if (!('step' in call)) await job.stop(call.reason);
    else if (job.isEnding) await job.ended;
    else {
      try {
        return { step: await job.step(call.step) };
      } catch (error) {
        if (error instanceof InvalidInput) return { issues: error.issues };
        await job.ended;
      }
    }
    return {};
  }

  /** Passes a call to the process that holds the run. */
  async #ask({ status, runner }: SimulationRow, call: Call): Promise<Answer> {
    const isElsewhere = status === 'running' && runner && runner !== this.runner;
    return isElsewhere && this.#peers ? this.#peers.ask(runner, call) : this.#answer(call);
  }

  /** Answers nothing unless the run is stepped and open. */
  async step(workspaceId: string, id: string, step: StepRequest): Promise<StepAnswer | undefined> {
    const own = this.#active.get(id)?.row;
    const row =
      own?.workspace_id === workspaceId
        ? own
        : await findSimulation(this.#services().db, workspaceId, id);
    const answer = row.stepped ? await this.#ask(row, { id, step }) : {};
    if (answer.issues) throw new InvalidInput(answer.issues);
    return answer.step;
  }

  /** With a reason, the run has failed. Does nothing to one that has ended. */
  async stop({ id, workspace_id }: SimulationRow, reason?: string): Promise<void> {
    const { db } = this.#services();
    const row = await db.transaction().execute(async (trx) => {
      await trx
        .updateTable('simulations')
        .set({ status: 'failed', reason })
        .where('id', '=', id)
        .where('status', '=', 'new')
        .execute();
      return findSimulation(trx, workspace_id, id);
    });
    // A runner that is out of reach finds its row ended, and lets go.
    await this.#ask(row, { id, reason }).catch(() => {});
    await changeRunning(db, row, { status: 'failed', reason: reason ?? STOPPED });
  }

  /** For a workspace whose rows are gone. Other processes notice that by themselves. */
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
    this.#isOpen = false;
    clearTimeout(this.#timer);
    await this.#turn;
    await Promise.allSettled(
      this.active.map(async (job) => {
        if (job.row.stepped || job.isEnding) return job.stop(STOPPED);
        await job.abandon();
        const change = { status: 'new' as const, completed: 0, attempts: job.row.attempts - 1 };
        await changeRunning(this.#services().db, job.row, change);
      }),
    );
    await this.#pool.drain();
    await this.#tickets?.close();
    await this.#peers?.leave();
  }
}
