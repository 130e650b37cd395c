import { Type } from 'typebox';
import {
  newSimulationSchema,
  stepAnswerSchema,
  steppedRunSchema,
} from '../../model/api/simulations.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import { now, type Database } from '../db/database.ts';
import { invalid, refusal, type ApiError } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { noteNotebookRun } from '../notebooks/tokens.ts';
import type { Services } from '../services.ts';
import {
  checkSimulation,
  MAX_INPUT_BYTES,
  inputCheck,
  insertSimulation,
  refuseIssues,
} from './create.ts';
import { CANCELLED, findSimulation, type SimulationRow } from './records.ts';
import { listRunning } from './runningRows.ts';

/** Each open run holds a thread, so a server allows only this many times the limit of one account. */
const SERVER_LIMIT_FACTOR = 4;
/** For this long, an ended run that was not saved can still say why it ended. */
const UNSAVED_KEPT_MS = 24 * 3_600_000;

async function checkRoom(
  trx: Database,
  { runners, settings }: Services,
  accountId: string,
): Promise<void> {
  const open = (await listRunning(trx)).filter(({ stepped }) => stepped);
  const limit = settings.steppedRuns;
  if (open.filter(({ account_id }) => account_id === accountId).length >= limit) {
    throw refusal(
      429,
      'too_many_runs',
      `An account can have at most ${limit} stepped runs open. Abort one first.`,
    );
  }
  if (open.filter(({ runner }) => runner === runners.ownId).length >= SERVER_LIMIT_FACTOR * limit) {
    throw refusal(429, 'too_many_runs', 'The server has no room for another stepped run now.');
  }
}

export const initSimulation = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/simulations/init/',
  summary: 'Open a stepped run',
  description: 'Any steps in the input are left out: a controller sends them one by one.',
  permission: 'runSimulations',
  query: Type.Object({
    save: Type.Boolean({
      default: false,
      description: 'List the run, and keep its output as a file.',
    }),
  }),
  body: newSimulationSchema,
  bodyLimit: MAX_INPUT_BYTES,
  textField: 'input',
  bodyCheck: inputCheck(true),
  response: steppedRunSchema,
  status: 201,
  async handle(call, services) {
    const { db, runs } = services;
    const checked = await checkSimulation(services, call, {
      stepped: 1,
      listed: call.query.save ? 1 : 0,
    });
    const run = await runs.openStepped(checked.row.id, async (runner) => {
      checked.row.runner = runner;
      await db
        .deleteFrom('simulations')
        .where('status', 'in', ['done', 'failed'])
        .where('listed', '=', 0)
        .where('created_at', '<', now(-UNSAVED_KEPT_MS))
        .execute();
      const row = await insertSimulation(services, checked, (trx) =>
        checkRoom(trx, services, call.user.id),
      );
      await noteNotebookRun(db, call.caller, row.id);
      return row;
    });
    try {
      return { id: run.row.id, warnings: await run.started };
    } catch (error) {
      await run.ended;
      await db.deleteFrom('simulations').where('id', '=', run.row.id).execute();
      throw error instanceof InvalidInput ? refuseIssues(error.issues, 'input') : error;
    }
  },
});

function stepRefusal({ stepped, reason, completed, total }: SimulationRow): ApiError {
  if (!stepped)
    return invalid(null, 'This simulation takes its steps from its input.', 'not_stepped');
  const cause =
    completed === total ? `It has taken all its steps: steps_num is ${total}.` : 'It was aborted.';
  return invalid('step', `The run has ended. ${reason ?? cause}`, 'run_ended');
}

export const stepSimulation = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/simulations/step/:simulation_id/',
  summary: 'Take one step of a stepped run',
  description:
    'Step 0 answers the starting equilibrium. A value that is missing or null keeps its last one. The Server-Timing header gives the time in the solver.',
  permission: 'runSimulations',
  query: Type.Object({
    profiles: Type.Boolean({ default: false, description: 'Answer the radial profiles too.' }),
    linear_model: Type.Boolean({
      default: false,
      description: 'Answer the linear model at this step too.',
    }),
  }),
  body: Type.Object(
    {},
    { additionalProperties: true, description: 'One flattened step, with its number in `step`.' },
  ),
  worksOnFullDisk: true,
  response: stepAnswerSchema,
  status: 201,
  async handle(
    { workspace, params: { simulation_id: id }, query, body, reply },
    { db, runControl },
  ) {
    const answer = await runControl
      .step(workspace.id, id, {
        raw: body,
        profiles: query.profiles,
        linearModel: query.linear_model,
      })
      .catch((error: unknown) => {
        throw error instanceof InvalidInput ? refuseIssues(error.issues) : error;
      });
    if (!answer) throw stepRefusal(await findSimulation(db, workspace.id, id));
    const { json, solverMs } = answer;
    void reply
      .type('application/json; charset=utf-8')
      .header('server-timing', `solver;dur=${solverMs.toFixed(3)}`);
    return Buffer.from(`{"id":"${id}","output":${json}}`);
  },
});

export const abortSimulation = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/simulations/abort/:simulation_id/',
  summary: 'End a stepped run',
  description: 'A saved run keeps the steps that it took. Any other simulation is cancelled.',
  permission: 'runSimulations',
  async handle({ workspace, params }, { db, runControl }) {
    const row = await findSimulation(db, workspace.id, params.simulation_id);
    await runControl.stop(row, row.stepped ? undefined : CANCELLED);
  },
});
