import type { Issue } from '../../model/simulation/findings.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import type { Runners } from '../cluster/runners.ts';
import type { Database } from '../db/database.ts';
import type { JobQueue } from '../jobs/jobQueue.ts';
import type { LocalRuns } from './localRuns.ts';
import { findSimulation, type SimulationRow } from './records.ts';
import { SERVER_STOPPED } from './runningRows.ts';
import type { StepAnswer, StepRequest } from './simulatorThread.ts';

type RunCall =
  | { type: 'step'; id: string; request: StepRequest }
  | { type: 'stop'; id: string; reason?: string };

type RunAnswer =
  | { type: 'stepped'; step: StepAnswer }
  | { type: 'refused'; issues: Issue[] }
  | { type: 'ended' };

interface Dependencies {
  db: Database;
  runners: Runners;
  runs: LocalRuns;
  jobs: JobQueue;
}

/** Steps and stops a simulation, whichever process of a cluster holds it. */
export class RunControl {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    dependencies.runners.peers?.answerWith((call: RunCall) => this.#answer(call));
  }

  async #answer(call: RunCall): Promise<RunAnswer> {
    const run = this.#dependencies.runs.find(call.id);
    if (call.type === 'stop') await run?.stop(call.reason);
    else if (run?.state === 'computing') {
      try {
        return { type: 'stepped', step: await run.step(call.request) };
      } catch (error) {
        if (error instanceof InvalidInput) return { type: 'refused', issues: error.issues };
      }
    }
    await run?.ended;
    return { type: 'ended' };
  }

  /** Passes a call to the process that holds the run. */
  #ask({ status, runner }: SimulationRow, call: RunCall): Promise<RunAnswer> {
    const { ownId, peers } = this.#dependencies.runners;
    const isElsewhere = status === 'running' && runner && runner !== ownId;
    return isElsewhere && peers ? peers.ask(runner, call) : this.#answer(call);
  }

  /** Resolves to undefined unless the run is stepped and still open. */
  async step(
    workspaceId: string,
    id: string,
    request: StepRequest,
  ): Promise<StepAnswer | undefined> {
    const { db, runs } = this.#dependencies;
    const own = runs.find(id)?.row;
    const row = own?.workspace_id === workspaceId ? own : await findSimulation(db, workspaceId, id);
    if (!row.stepped) return undefined;
    const answer = await this.#ask(row, { type: 'step', id, request });
    if (answer.type === 'refused') throw new InvalidInput(answer.issues);
    return answer.type === 'stepped' ? answer.step : undefined;
  }

  /** With a reason, the run ends as failed. A run that has already ended stays as it is. */
  async stop({ id, workspace_id }: SimulationRow, reason?: string): Promise<void> {
    await this.#failRow(id, ['new'], reason);
    const row = await findSimulation(this.#dependencies.db, workspace_id, id);
    await this.#ask(row, { type: 'stop', id, reason }).catch(() => {});
    // If the runner was out of reach, it will find that its row has ended, and let go.
    await this.#failRow(id, ['new', 'running'], reason);
  }

  /** Ends a run that has one of these statuses, and takes its job out of the queue. */
  #failRow(
    id: string,
    statuses: SimulationRow['status'][],
    reason = SERVER_STOPPED,
  ): Promise<void> {
    const { db, jobs } = this.#dependencies;
    return db.transaction().execute(async (trx) => {
      const { numUpdatedRows } = await trx
        .updateTable('simulations')
        .set({ status: 'failed', reason })
        .where('id', '=', id)
        .where('status', 'in', statuses)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0) await jobs.remove(trx, id);
    });
  }
}
