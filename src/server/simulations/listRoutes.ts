import { Type } from 'typebox';
import {
  runNameSchema,
  simulationListQuery,
  simulationPageSchema,
  simulationSummarySchema,
} from '../../model/api/simulations.ts';
import { refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';
import { deleteWithInput } from './inputs.ts';
import { searchRuns } from './list.ts';
import { renameRun } from './naming.ts';
import { findSimulation, presentSimulations } from './records.ts';

export const listSimulations = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulations/',
  summary: 'List simulations, newest first',
  permission: 'read',
  query: simulationListQuery,
  response: simulationPageSchema,
  async handle({ workspace, query }, { db }) {
    const { count, rows } = await searchRuns(db, workspace.id, query);
    return { count, results: await presentSimulations(db, rows) };
  },
});

export const renameSimulation = route({
  method: 'PATCH',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/',
  summary: 'Rename a simulation',
  description: 'Its output file is renamed with it.',
  permission: 'runSimulations',
  body: Type.Object({ name: runNameSchema }),
  response: simulationSummarySchema,
  async handle({ workspace, params, body }, { db }) {
    const name = requiredText(body.name, 'name', 'Name');
    const row = await renameRun(db, workspace.id, params.simulation_id, name);
    return (await presentSimulations(db, [row]))[0];
  },
});

export const deleteSimulation = route({
  method: 'DELETE',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/',
  summary: 'Delete a simulation that has ended',
  description: 'Its output file stays in the workspace.',
  permission: 'runSimulations',
  async handle({ workspace, params }, services) {
    const row = await findSimulation(services.db, workspace.id, params.simulation_id);
    if (row.status === 'new' || row.status === 'running')
      throw refusal(409, 'under_way', 'The simulation is under way. Cancel it first.');
    await deleteWithInput(services, row);
  },
});
