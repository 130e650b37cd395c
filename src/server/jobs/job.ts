/** One simulation on one thread, from its start until its row and its file are stored. */
import type { FastifyBaseLogger } from 'fastify';
import { addFile } from '../files/files.ts';
import { outageOf } from '../outage.ts';
import type { Core } from '../services.ts';
import { inputKey } from '../simulations/inputs.ts';
import { outputDetails } from '../simulations/naming.ts';
import { findSimulation, suiteOf, type SimulationRow } from '../simulations/records.ts';
import {
  InvalidInput,
  type Outcome,
  type Progress,
  type StepAnswer,
  type StepRequest,
} from './protocol.ts';
import { changeRunning } from './queue.ts';
import type { Simulator } from './simulator.ts';

const CRASHED = 'The simulator failed unexpectedly. The server log has the details.';

export class Job {
  readonly row: SimulationRow;
  /** Resolves to the input's warnings once steps can be taken. */
  readonly started: Promise<string[]>;
  /** Never rejects. */
  readonly ended: Promise<void>;
  /** It takes no more steps. */
  isEnding = false;
  readonly #simulator: Simulator;
  readonly #services: Core;
  readonly #log: FastifyBaseLogger;
  readonly #idle: NodeJS.Timeout | undefined;
  #stopped!: () => void;
  readonly #stop = new Promise<void>((resolve) => (this.#stopped = resolve));
  #interruption: string | undefined;
  #isAbandoned = false;

  constructor(row: SimulationRow, simulator: Simulator, services: Core, log: FastifyBaseLogger) {
    [this.row, this.#simulator, this.#services, this.#log] = [row, simulator, services, log];
    const seconds = services.settings.steppedIdleSeconds;
    const timeOut = (): void =>
      void this.stop(`No step came for ${seconds} s, so the run was ended.`);
    if (row.stepped) this.#idle = setTimeout(timeOut, seconds * 1000).unref();

    let announce: (start: Promise<string[]>) => void;
    this.started = new Promise((resolve) => (announce = resolve));
    // Nobody awaits the start of a batch run: its failure goes to its row.
    this.started.catch(() => {});
    this.ended = services.storage
      .withScratchFile(async (path) => {
        announce(this.#start(path));
        await this.#store(await this.#compute(), path);
      })
      .catch((error: unknown) => this.#fail(error))
      .catch((error: unknown) => log.error({ err: error }, 'A failed run could not be recorded'))
      .finally(() => clearTimeout(this.#idle));
  }

  async #start(path: string): Promise<string[]> {
    const { row } = this;
    const { db, storage } = this.#services;
    const { input, machine } = await db
      .selectFrom('simulation_inputs')
      .selectAll()
      .where('simulation_id', '=', row.id)
      .executeTakeFirstOrThrow();
    const { digital_twin, type, simulator, preset } = suiteOf(row);
    if (row.listed) {
      this.#simulator.onProgress = (progress) =>
        void this.#record(progress).catch((error: unknown) => this.#log.warn({ err: error }));
    }
    const spec = {
      machine: JSON.parse(machine),
      gridSize: row.grid_size,
      inputText: input,
      stepped: row.stepped === 1,
      outputPath: row.listed ? path : undefined,
      about: {
        simulation_id: row.id,
        created_at: row.created_at,
        twin: digital_twin.key,
        simulation_type: type.key,
        simulator: simulator.key,
        preset: preset.key,
      },
    };
    if (!row.input_object_bytes) return this.#simulator.call('start', spec);
    return storage.withLocalFile(inputKey(row), (inputPath) =>
      this.#simulator.call('start', { ...spec, inputPath }),
    );
  }

  async #compute(): Promise<Outcome> {
    await this.started;
    this.#idle?.refresh();
    if (this.row.stepped) await this.#stop;
    else if (!this.isEnding) {
      await this.#simulator.call('runThrough').catch((error: unknown) => this.#crashed(error));
    }
    this.isEnding = true;
    return this.#simulator.call('finish', this.#interruption);
  }

  /** The steps before it are kept all the same. */
  #crashed(error: unknown): void {
    if (this.#isAbandoned) return;
    if (error instanceof InvalidInput) return void this.stop(error.issues[0].message);
    this.#log.error({ err: error, simulation: this.row.id }, 'The simulator failed');
    // After a failed write, the file cannot be trusted.
    if (outageOf(error)) void this.#simulator.terminate(error as Error);
    void this.stop(CRASHED);
  }

  #record(
    { completed, warnings }: Progress,
    more: Partial<SimulationRow> = {},
    db = this.#services.db,
  ): Promise<boolean> {
    return changeRunning(db, this.row, { completed, warnings: JSON.stringify(warnings), ...more });
  }

  async #store(outcome: Outcome, path: string): Promise<void> {
    const reason =
      outcome.reason ?? (outcome.completed > 0 ? null : 'It ended before its first step.');
    const end = { status: reason ? 'failed' : 'done', reason } as const;
    if (!this.row.listed || outcome.completed === 0) return void (await this.#record(outcome, end));
    // The file and the end are one transaction, so a run never gives two outputs.
    await this.#addFile(path, async (trx, { id }) => {
      if (await this.#record(outcome, { ...end, file_id: id }, trx)) return;
      this.#isAbandoned = true;
      throw new Error('The run has passed to another process.');
    });
  }

  async #addFile(path: string, alongside: Parameters<typeof addFile>[4]): Promise<void> {
    const { id, workspace_id, account_id } = this.row;
    const { mappings } = await this.#services.readers.inspect(path, { id: account_id });
    // The run may have been renamed since it started.
    const details = outputDetails(await findSimulation(this.#services.db, workspace_id, id));
    await addFile(path, details, mappings, this.#services, alongside);
  }

  async #fail(error: unknown): Promise<void> {
    this.isEnding = true;
    if (this.#isAbandoned) return;
    const isInvalid = error instanceof InvalidInput;
    if (!isInvalid) {
      this.#log.error({ err: error, simulation: this.row.id }, 'A run failed');
      await this.#simulator.terminate();
    }
    const outage = outageOf(error);
    const failure = outage ? `The run could not be stored. ${outage.message}` : CRASHED;
    const reason = isInvalid ? error.issues.map(({ message }) => message).join('; ') : failure;
    const { db, disk } = this.#services;
    await disk.withReserve(() => changeRunning(db, this.row, { status: 'failed', reason }));
  }

  /** The last step answers once the run is stored. */
  async step(request: StepRequest): Promise<StepAnswer> {
    this.#idle?.refresh();
    const answer = await this.#simulator.call('step', request).catch((error: unknown) => {
      if (!(error instanceof InvalidInput)) this.#crashed(error);
      throw error;
    });
    this.#idle?.refresh();
    if (answer.isOver) await this.stop();
    return answer;
  }

  /** Ends it after the present step, and keeps what it computed. With a reason, it has failed. */
  stop(reason?: string): Promise<void> {
    if (!this.isEnding) {
      [this.isEnding, this.#interruption] = [true, reason];
      this.#simulator.interrupt();
      this.#stopped();
    }
    return this.ended;
  }

  /** Ends it at once, and leaves its row as it is. */
  async abandon(): Promise<void> {
    this.#isAbandoned = true;
    await Promise.all([this.#simulator.terminate(), this.stop()]);
  }
}
