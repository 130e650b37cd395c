import { linearModelQuery, linearModelSchema } from '../../model/api/simulations.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import { FairQueue } from '../fairQueue.ts';
import { route } from '../http/route.ts';
import { refuseIssues } from './create.ts';
import { historyUpTo } from './histories.ts';
import { findSimulation } from './records.ts';

/** Each model holds a thread for as long as its run took to reach the step. */
const computing = new FairQueue({ inAll: 2, forEach: 1 });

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
    const { db, runs, requester } = services;
    const row = await findSimulation(db, workspace.id, params.simulation_id);
    const json = await computing.run(requester, async () => {
      const { machine, historyText } = await historyUpTo(services, row, query.step, 'step');
      const request = { machine: JSON.parse(machine), gridSize: row.grid_size, historyText };
      return runs.linearise(request, requester.signal).catch((error: unknown) => {
        requester.signal.throwIfAborted();
        throw error instanceof InvalidInput ? refuseIssues(error.issues) : error;
      });
    });
    void reply.type('application/json; charset=utf-8');
    return Buffer.from(json);
  },
});
