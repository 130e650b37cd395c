/** One simulation on one thread, from its start until its row and its file are stored. */
import { proxy } from 'comlink';
import { InvalidInput } from '../../runs/invalidInput.ts';
import type { Outcome, Progress } from '../../runs/recordedRun.ts';
import type { Core } from '../core.ts';
import { addFile } from '../files/files.ts';
import { outageOf } from '../outage.ts';
import { inputKey } from './inputs.ts';
import { outputDetails } from './naming.ts';
import { findSimulation, suiteOf, type SimulationRow } from './records.ts';
import { changeRunning } from './runningRows.ts';
import type { Simulator } from './simulatorPool.ts';
import type { StepAnswer, StepRequest } from './simulatorThread.ts';

const CRASHED = 'The simulator failed unexpectedly. The server log has the details.';

type RunState =
  | { name: 'computing' }
  /** The run takes no more steps, and is being stored. `interruption` says why it stopped early. */
  | { name: 'ending'; interruption?: string }
  /** The row is no longer this process's to change, so nothing is stored. */
  | { name: 'abandoned' };

export class Run {
  readonly row: SimulationRow;
  /** Resolves to the input's warnings once steps can be taken. */
  readonly started: Promise<string[]>;
  /** Resolves when the run has been stored, has failed or has been abandoned. It never rejects. */
  readonly ended: Promise<void>;
  readonly #simulator: Simulator;
  readonly #core: Core;
  readonly #idleTimer: NodeJS.Timeout | undefined;
  #state: RunState = { name: 'computing' };
  #announceStop!: () => void;
  readonly #stopped = new Promise<void>((resolve) => (this.#announceStop = resolve));

  constructor(row: SimulationRow, simulator: Simulator, core: Core) {
    this.row = row;
    this.#simulator = simulator;
    this.#core = core;
    const seconds = core.settings.steppedIdleSeconds;
    const timeOut = (): void =>
      void this.stop(`No step came for ${seconds} s, so the run was ended.`);
    if (row.stepped) this.#idleTimer = setTimeout(timeOut, seconds * 1000).unref();

    let announceStart: (start: Promise<string[]>) => void;
    this.started = new Promise((resolve) => (announceStart = resolve));
    // Nobody awaits the start of a batch run: its failure goes to its row.
    this.started.catch(() => {});
    this.ended = core.storage
      .withScratchFile((path) => {
        announceStart(this.#start(path));
        return this.#computeAndStore(path);
      })
      .catch((error: unknown) => this.#recordFailure(error))
      .catch((err: unknown) => core.log.error({ err }, 'A failed run could not be recorded'))
      .finally(() => clearTimeout(this.#idleTimer));
  }

  get state(): RunState['name'] {
    return this.#state.name;
  }

  async #start(path: string): Promise<string[]> {
    const { row } = this;
    const { db, storage, log } = this.#core;
    const { input, machine, history } = await db
      .selectFrom('simulation_inputs')
      .selectAll()
      .where('simulation_id', '=', row.id)
      .executeTakeFirstOrThrow();
    const { digital_twin, type, simulator, preset } = suiteOf(row);
    const spec = {
      machine: JSON.parse(machine),
      gridSize: row.grid_size,
      inputText: input,
      stepped: row.stepped === 1,
      historyText: history ?? undefined,
      outputPath: row.listed ? path : undefined,
      about: {
        simulation_id: row.id,
        created_at: row.created_at,
        twin: digital_twin.key,
        simulation_type: type.key,
        simulator: simulator.key,
        preset: preset.key,
        ...(row.start_from && { start_from: row.start_from }),
      },
    };
    const recordProgress = (progress: Progress): void =>
      void this.#record(progress).catch((err: unknown) => log.warn({ err }));
    const onProgress = row.listed ? proxy(recordProgress) : undefined;
    if (!row.input_object_bytes) return this.#simulator.call('start', spec, onProgress);
    return storage.withLocalFile(inputKey(row), (inputPath) =>
      this.#simulator.call('start', { ...spec, inputPath }, onProgress),
    );
  }

  async #computeAndStore(path: string): Promise<void> {
    try {
      await this.#store(await this.#compute(), path);
    } catch (error) {
      this.#beginEnding();
      // The thread may still have the scratch file open, which is removed next.
      if (!(error instanceof InvalidInput)) await this.#simulator.terminate();
      throw error;
    }
  }

  async #compute(): Promise<Outcome> {
    await this.started;
    this.#idleTimer?.refresh();
    if (this.row.stepped) await this.#stopped;
    else if (this.state === 'computing') {
      await this.#simulator.call('runThrough').catch((error: unknown) => this.#stopAfter(error));
    }
    this.#beginEnding();
    const interruption = this.#state.name === 'ending' ? this.#state.interruption : undefined;
    return this.#simulator.call('finish', interruption);
  }

  #beginEnding(interruption?: string): void {
    if (this.state === 'computing') this.#state = { name: 'ending', interruption };
  }

  /** Ends the run after an error in the simulator. The steps before the error are kept. */
  #stopAfter(error: unknown): void {
    if (this.state === 'abandoned') return;
    if (error instanceof InvalidInput) return void this.stop(error.issues[0].message);
    this.#core.log.error({ err: error, simulation: this.row.id }, 'The simulator failed');
    // After a failed write, the file cannot be trusted.
    if (outageOf(error)) void this.#simulator.terminate(error);
    void this.stop(CRASHED);
  }

  #record(
    { completed, warnings, flags }: Progress,
    more: Partial<SimulationRow> = {},
    db = this.#core.db,
  ): Promise<boolean> {
    // The row's first warnings are those of the submission, of which the thread knows only some.
    const all = [...new Set([...JSON.parse(this.row.warnings), ...warnings])];
    return changeRunning(db, this.row, {
      completed,
      warnings: JSON.stringify(all),
      flags: JSON.stringify(flags),
      ...more,
    });
  }

  async #store(outcome: Outcome, path: string): Promise<void> {
    const reason =
      outcome.reason ?? (outcome.completed > 0 ? null : 'It ended before its first step.');
    const end = { status: reason ? 'failed' : 'done', reason } as const;
    if (!this.row.listed || outcome.completed === 0) return void (await this.#record(outcome, end));

    const { id, workspace_id, account_id } = this.row;
    const recognised = await this.#core.readers.inspect(path, { id: account_id });
    // The run may have been renamed since it started.
    const details = {
      ...outputDetails(await findSimulation(this.#core.db, workspace_id, id)),
      flags: outcome.flags.length > 0 ? JSON.stringify(outcome.flags) : null,
    };
    // The file and the run's end are written in one transaction, so a run never has two outputs.
    await addFile(path, details, recognised, this.#core, async (trx, file) => {
      const steps = outcome.stepsText;
      if (steps)
        await trx
          .updateTable('simulation_inputs')
          .set({ steps })
          .where('simulation_id', '=', id)
          .execute();
      if (await this.#record(outcome, { ...end, file_id: file.id }, trx)) return;
      this.#state = { name: 'abandoned' };
      throw new Error('The run has passed to another process.');
    });
  }

  async #recordFailure(error: unknown): Promise<void> {
    if (this.state === 'abandoned') return;
    const { db, disk, log } = this.#core;
    const isInvalid = error instanceof InvalidInput;
    if (!isInvalid) log.error({ err: error, simulation: this.row.id }, 'A run failed');
    const outage = outageOf(error);
    const failure = outage ? `The run could not be stored. ${outage.message}` : CRASHED;
    const reason = isInvalid ? error.issues.map(({ message }) => message).join('; ') : failure;
    await disk.withReserve(() => changeRunning(db, this.row, { status: 'failed', reason }));
  }

  /** Takes one step of a stepped run. The last step is answered only once the run is stored. */
  async step(request: StepRequest): Promise<StepAnswer> {
    this.#idleTimer?.refresh();
    const answer = await this.#simulator.call('step', request).catch((error: unknown) => {
      if (!(error instanceof InvalidInput)) this.#stopAfter(error);
      throw error;
    });
    this.#idleTimer?.refresh();
    if (answer.isOver) await this.stop();
    return answer;
  }

  /** Ends the run after its present step, and keeps what it computed. With a reason, it has failed. */
  stop(reason?: string): Promise<void> {
    if (this.state === 'computing') {
      this.#beginEnding(reason);
      this.#simulator.interrupt();
      this.#announceStop();
    }
    return this.ended;
  }

  /** Ends the run at once, and leaves its row as it is. */
  async abandon(): Promise<void> {
    this.#state = { name: 'abandoned' };
    this.#announceStop();
    await Promise.all([this.#simulator.terminate(), this.ended]);
  }
}
