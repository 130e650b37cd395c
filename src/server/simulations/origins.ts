import type { NewSimulation, SimulationSummary } from '../../model/api/simulations.ts';
import type { Core } from '../core.ts';
import { invalid } from '../http/errors.ts';
import { type History, historyUpTo } from './histories.ts';
import { findSimulation, suiteOf } from './records.ts';

interface Origin extends History {
  start: NonNullable<SimulationSummary['start_from']>;
}

/** Checks the `start_from` of a new run, if it has one, and gathers what leads to that step. */
export async function originOf(
  core: Core,
  workspaceId: string,
  body: Pick<NewSimulation, 'start_from' | 'digital_twin' | 'simulator'>,
  stepCount: number,
): Promise<Origin | undefined> {
  if (!body.start_from) return undefined;
  const { simulation_id, step } = body.start_from;
  const row = await findSimulation(core.db, workspaceId, simulation_id).catch(() => {
    throw invalid('start_from.simulation_id', 'The workspace has no such simulation.');
  });
  const suite = suiteOf(row);
  for (const part of ['digital_twin', 'simulator'] as const) {
    if (body[part] !== suite[part].id)
      throw invalid(
        part,
        `It must be ${suite[part].name}, as in the run that this one starts from.`,
      );
  }
  const history = await historyUpTo(core, row, step, 'start_from.step');
  if (stepCount <= step)
    throw invalid(
      'input.steps_num',
      `steps_num counts from step 0, so it must be above ${step}, where this run starts`,
    );
  return { ...history, start: { simulation_id, step, name: row.name } };
}
