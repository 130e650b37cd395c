import { linearModelQuery, linearModelSchema } from '../../model/api/simulations.ts';
import { route } from '../http/route.ts';
import { whileRequestWaits } from './awaitedWork.ts';
import { historyUpTo } from './histories.ts';
import { findSimulation } from './records.ts';

export const getLinearModel = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/linear_model/',
  summary: 'Get the linear model at a step of a simulation',
  description:
    'The run is computed again up to that step. An open stepped run gives its model with a step instead.',
  permission: 'runSimulations',
  query: linearModelQuery,
  response: linearModelSchema,
  async handle({ workspace, params, query, reply }, services) {
    const row = await findSimulation(services.db, workspace.id, params.simulation_id);
    const json = await whileRequestWaits(services, async (thread) => {
      const { machine, historyText, warnings } = await historyUpTo(
        services,
        row,
        query.step,
        'step',
      );
      return thread.call('linearise', {
        machine: JSON.parse(machine),
        gridSize: row.grid_size,
        historyText,
        warnings,
      });
    });
    void reply.type('application/json; charset=utf-8');
    return Buffer.from(json);
  },
});
