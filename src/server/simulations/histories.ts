/** Gathers what it takes to bring a stored run to one of its steps again. */
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Start } from '../../model/api/simulations.ts';
import { MAX_HISTORY_LENGTH } from '../../model/simulation/limits.ts';
import type { Core } from '../core.ts';
import { invalid, notFound } from '../http/errors.ts';
import { inputContent } from './inputs.ts';
import type { SimulationRow } from './records.ts';

/** The build defines this as a hash of the simulator's code. */
declare const SIMULATOR_VERSION: string;

export const CURRENT_SIMULATOR = SIMULATOR_VERSION;

const OTHER_VERSION =
  'The earlier run was made by another version of the simulator. It has been computed again, so its state at that step may differ from its file.';

export interface History {
  /** The machine and the `PastRun`s, both as JSON. */
  machine: string;
  historyText: string;
  warnings: string[];
}

const firstStepOf = ({ start_from }: Pick<SimulationRow, 'start_from'>): number =>
  start_from ? (JSON.parse(start_from) as Start).step : 0;

/** @param attr The field of the request that gives the step. */
export async function historyUpTo(
  core: Core,
  row: SimulationRow,
  step: number,
  attr: string,
): Promise<History> {
  const first = firstStepOf(row);
  if (row.completed === 0) throw invalid(attr, 'The run has computed no step.');
  if (step < first || step >= row.completed)
    throw invalid(attr, `The run has the steps ${first} to ${row.completed - 1}.`);
  const { machine, history, steps, version } = await core.db
    .selectFrom('simulation_inputs')
    .select(['machine', 'history', 'steps', 'version'])
    .where('simulation_id', '=', row.id)
    .executeTakeFirstOrThrow(() => notFound('Simulation'));
  if (row.stepped && !steps)
    throw invalid(
      attr,
      'The steps of this run were not kept. A stepped run keeps them if it is saved, once it has ended.',
    );
  if ((row.input_object_bytes ?? 0) + (history?.length ?? 0) > MAX_HISTORY_LENGTH)
    throw invalid(
      attr,
      `The inputs that lead to this step are larger than ${MAX_HISTORY_LENGTH / 2 ** 20} MiB, so they cannot be run again.`,
    );
  const content = await inputContent(core, row);
  const input = content instanceof Readable ? await text(content) : content.toString();
  // The texts are joined as they are, since parsing them would hold up other requests.
  const earlier = history ? `${history.slice(0, -1)},` : '[';
  return {
    machine,
    historyText: `${earlier}{"lastStep":${step},"steps":${steps},"input":${input}}]`,
    warnings: version === CURRENT_SIMULATOR ? [] : [OTHER_VERSION],
  };
}
