import { randomUUID } from 'node:crypto';
import { NO_PRESET, type NewSimulation } from '../../model/api/simulations.ts';
import type { Issue } from '../../model/simulation/findings.ts';
import { isForeignKeyViolation, now, type Database } from '../db/database.ts';
import { findFile } from '../files/files.ts';
import type { TextFile } from '../http/bodyReading.ts';
import { invalid, notFound, validationError, type ApiError } from '../http/errors.ts';
import type { BodyCheck, WithText } from '../http/route.ts';
import { optionalText } from '../http/textFields.ts';
import type { Grant } from '../policy.ts';
import type { Core } from '../core.ts';
import { storeWithRows } from '../storage/looseObjects.ts';
import { assertQuota } from '../storage/quota.ts';
import { CURRENT_SIMULATOR } from './histories.ts';
import { inputKey } from './inputs.ts';
import { nameNewRun, type Naming } from './naming.ts';
import { findSimulation, type SimulationRow, type StoredSuite, suiteOf } from './records.ts';
import { originOf } from './origins.ts';
import type { SubmissionReport } from './submission.ts';
import { choose, choosePreset, entryOf, withoutPreset } from './suites.ts';
import { twinsOf } from './twins.ts';

/** This leaves room for 30,000 steps, each with its signals and profiles. */
export const MAX_INPUT_BYTES = 128 * 2 ** 20;

/** @param root The field of the request at which the issues' paths start. */
export function refuseIssues(issues: Issue[], root?: string): ApiError {
  return validationError(
    issues.map(({ path, message }) => ({
      code: 'invalid',
      detail: message,
      attr: [root, path].filter(Boolean).join('.') || null,
    })),
  );
}

export interface CheckedSimulation {
  row: Omit<SimulationRow, 'number' | keyof Naming>;
  name: string | null;
  machine: string;
  input: string;
  history: string | null;
  /** A large input is in this file, and `input` is then empty. */
  inputFile?: TextFile;
}

/** Checks a run's input on the thread that parses its request. */
export const inputCheck = (stepped: boolean): BodyCheck<'runSimulations', 'submission'> => ({
  name: 'submission',
  async context({ workspace }, { db }) {
    const twins = await twinsOf(db, workspace.id);
    const coilCounts = new Map(twins.map(({ key, machine }) => [key, machine.circuits.length]));
    return { coilCounts, stepped };
  },
});

type Submission = Grant<'runSimulations'> & {
  body: WithText<NewSimulation, 'input'>;
  report: SubmissionReport;
  textFile?: TextFile;
};

export async function checkSimulation(
  core: Core,
  { workspace, user, body, textFile, report: { stepCount, issues, warnings } }: Submission,
  { stepped, listed }: Pick<SimulationRow, 'stepped' | 'listed'>,
): Promise<CheckedSimulation> {
  const { db } = core;
  const twins = await twinsOf(db, workspace.id);
  const choice = choose(twins, {
    twin: ['digital_twin', body.digital_twin],
    type: ['type', body.type],
    simulator: ['simulator', body.simulator],
  });
  const { twin, type, simulator } = choice;
  const preset =
    body.preset === NO_PRESET
      ? withoutPreset(optionalText(body.input_file))
      : choosePreset(choice, ['preset', body.preset]);
  const parent = body.parent_id
    ? await findSimulation(db, workspace.id, body.parent_id).catch(() => {
        throw invalid('parent_id', 'The workspace has no such simulation.');
      })
    : undefined;
  const replayOf = body.replay_of && {
    file_id: body.replay_of.file_id,
    start: body.replay_of.start,
  };
  if (replayOf) {
    await findFile(db, workspace.id, replayOf.file_id).catch(() => {
      throw invalid('replay_of.file_id', 'The workspace has no such file.');
    });
  }
  if (!stepCount) throw refuseIssues(issues, 'input');
  const origin = await originOf(core, workspace.id, body, stepCount);
  const size = (textFile?.size ?? body.input.length) + (origin?.historyText.length ?? 0);
  if (listed) await assertQuota(core, workspace, size);

  const suite: StoredSuite = {
    digital_twin: entryOf(twin),
    type: entryOf(type),
    simulator: entryOf(simulator),
    preset: entryOf(preset),
    replay_of: replayOf ?? (parent && suiteOf(parent).replay_of),
  };
  return {
    machine: origin?.machine ?? JSON.stringify(twin.machine),
    history: origin?.historyText ?? null,
    input: body.input,
    inputFile: textFile,
    name: optionalText(body.name),
    row: {
      id: randomUUID(),
      workspace_id: workspace.id,
      account_id: user.id,
      parent_id: body.parent_id || (body.start_from?.simulation_id ?? null),
      start_from: origin ? JSON.stringify(origin.start) : null,
      file_id: null,
      suite: JSON.stringify(suite),
      input_object_bytes: textFile?.size ?? null,
      grid_size: simulator.gridSize,
      stepped,
      listed,
      status: stepped ? 'running' : 'new',
      runner: null,
      completed: 0,
      total: stepCount,
      warnings: JSON.stringify([...(origin?.warnings ?? []), ...warnings]),
      flags: '[]',
      reason: null,
      created_at: now(),
    },
  };
}

/**
 * @param admit Runs first in the same transaction, so no other server adds a run meanwhile. It throws if
 *   there is no room for the run, and otherwise queues its job if it needs one.
 */
export async function insertSimulation(
  core: Core,
  { row, name, machine, input, history, inputFile }: CheckedSimulation,
  admit: (trx: Database) => Promise<void>,
): Promise<SimulationRow> {
  async function writeRows(trx: Database): Promise<SimulationRow> {
    await admit(trx);
    const { last } = await trx
      .selectFrom('simulations')
      .select(({ fn }) => fn.max<number | null>('number').as('last'))
      .executeTakeFirstOrThrow();
    const numbered = { ...row, ...(await nameNewRun(trx, row, name)), number: (last ?? 0) + 1 };
    await trx.insertInto('simulations').values(numbered).execute();
    await trx
      .insertInto('simulation_inputs')
      .values({ simulation_id: row.id, machine, input, history, version: CURRENT_SIMULATOR })
      .execute();
    return numbered;
  }
  try {
    return await (inputFile
      ? storeWithRows(core, inputFile.path, inputKey(row), writeRows)
      : core.db.transaction().execute(writeRows));
  } catch (error) {
    throw isForeignKeyViolation(error) ? notFound('Workspace') : error;
  }
}
