import {
  newSimulationSchema,
  simulationSchema,
  simulationSummarySchema,
} from '../../model/api/simulations.ts';
import { refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { checkSimulation, MAX_INPUT_BYTES, inputCheck, insertSimulation } from './create.ts';
import { withInput } from './inputs.ts';
import { countOf } from './list.ts';
import { CANCELLED, findSimulation, presentSimulations } from './records.ts';
import { jobForRun, simulationJob } from './simulationJob.ts';

const MAX_WAITING_RUNS = 200;

export const createSimulation = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/simulations/',
  summary: 'Start a simulation',
  description: 'Answers once it is queued. Its output appears in the files, already mapped.',
  permission: 'runSimulations',
  body: newSimulationSchema,
  bodyLimit: MAX_INPUT_BYTES,
  textField: 'input',
  takesTextFile: true,
  bodyCheck: inputCheck(false),
  response: simulationSummarySchema,
  status: 201,
  async handle(call, services) {
    const { db, jobs, scheduler } = services;
    const checked = await checkSimulation(services, call, { stepped: 0, listed: 1 });
    const row = await insertSimulation(services, checked, async (trx) => {
      const own = trx.selectFrom('simulations').where('account_id', '=', call.user.id);
      if ((await countOf(own.where('status', '=', 'new'))) >= MAX_WAITING_RUNS) {
        throw refusal(
          429,
          'too_many_runs',
          `An account can have at most ${MAX_WAITING_RUNS} simulations waiting.`,
        );
      }
      await jobs.add(trx, simulationJob, jobForRun(checked.row));
    });
    scheduler.wake();
    return (await presentSimulations(db, [row]))[0];
  },
});

export const getSimulation = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/',
  summary: 'Get a simulation, with its input',
  permission: 'read',
  loadsDocument: true,
  response: simulationSchema,
  async handle({ workspace, params, reply }, services) {
    const row = await findSimulation(services.db, workspace.id, params.simulation_id);
    const [summary] = await presentSimulations(services.db, [row]);
    void reply.type('application/json; charset=utf-8');
    return withInput(services, row, summary);
  },
});

export const getSimulationStatus = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/status/',
  summary: 'Get a simulation without its input',
  description: 'The call to poll, since an input can be large.',
  permission: 'read',
  response: simulationSummarySchema,
  async handle({ workspace, params }, { db }) {
    const row = await findSimulation(db, workspace.id, params.simulation_id);
    return (await presentSimulations(db, [row]))[0];
  },
});

export const cancelSimulation = route({
  method: 'POST',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/cancel/',
  summary: 'Cancel a simulation',
  description:
    'It ends as failed, with `cancelled` true, and keeps the steps that it computed. One that has ended stays as it is.',
  permission: 'runSimulations',
  worksOnFullDisk: true,
  response: simulationSummarySchema,
  async handle({ workspace, params }, { db, runControl }) {
    const id = params.simulation_id;
    await runControl.stop(await findSimulation(db, workspace.id, id), CANCELLED);
    return (await presentSimulations(db, [await findSimulation(db, workspace.id, id)]))[0];
  },
});
