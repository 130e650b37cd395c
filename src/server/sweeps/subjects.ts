/** Gathers what a new sweep varies. */
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { NewSweep, Sweep } from '../../model/api/sweeps.ts';
import { InvalidInput } from '../../runs/invalidInput.ts';
import { subjectOfInput } from '../../runs/sweepPlan.ts';
import type { SweepBase } from '../../runs/sweepSubject.ts';
import { SIMULATORS } from '../../twins/registry.ts';
import { basisOf } from '../../twins/scenarios/basis.ts';
import type { Core } from '../core.ts';
import { invalid, notFound } from '../http/errors.ts';
import { checkedScenario, twinFor } from '../scenarios/scenarios.ts';
import { inputContent } from '../simulations/inputs.ts';
import { findSimulation, suiteOf, type SimulationRow } from '../simulations/records.ts';

/** The input is parsed on the thread that answers requests, and again for each run. */
const MAX_SWEPT_INPUT_BYTES = 2 * 2 ** 20;

export interface Source extends Pick<SweepBase, 'subject' | 'gridSize' | 'about'> {
  twinName: string;
  origin: Pick<Sweep, 'scenario' | 'simulation_id'>;
}

const cannotSweep = (why: string): Error =>
  invalid('simulation_id', `This run cannot be swept. ${why}`);

export async function sourceOfRun(core: Core, row: SimulationRow): Promise<Source> {
  if (row.stepped) throw cannotSweep('Its steps came from an outside controller.');
  if (row.start_from) throw cannotSweep('It starts from a step of another run.');
  if ((row.input_object_bytes ?? 0) > MAX_SWEPT_INPUT_BYTES)
    throw cannotSweep(`Its input is larger than ${MAX_SWEPT_INPUT_BYTES / 2 ** 20} MiB.`);
  const content = await inputContent(core, row);
  const input = JSON.parse(content instanceof Readable ? await text(content) : content.toString());
  const { machine } = await core.db
    .selectFrom('simulation_inputs')
    .select('machine')
    .where('simulation_id', '=', row.id)
    .executeTakeFirstOrThrow(() => notFound('Simulation'));
  const { digital_twin, simulator } = suiteOf(row);
  try {
    return {
      subject: subjectOfInput(input, JSON.parse(machine)),
      gridSize: row.grid_size,
      about: { twin: digital_twin.key, simulator: simulator.key },
      twinName: digital_twin.name,
      origin: { simulation_id: row.id },
    };
  } catch (error) {
    throw error instanceof InvalidInput ? cannotSweep(error.issues[0].message) : error;
  }
}

export async function sourceOf(core: Core, workspaceId: string, body: NewSweep): Promise<Source> {
  if (!body.scenario === !body.simulation_id)
    throw invalid(null, 'Give either a scenario or a simulation_id.');
  if (body.simulation_id) {
    const row = await findSimulation(core.db, workspaceId, body.simulation_id).catch(() => {
      throw invalid('simulation_id', 'The workspace has no such simulation.');
    });
    return sourceOfRun(core, row);
  }
  const scenario = checkedScenario(body.scenario, 'scenario');
  const twin = await twinFor(core.db, workspaceId, scenario, 'scenario');
  const [simulator] = SIMULATORS;
  return {
    subject: { scenario, basis: basisOf(twin) },
    gridSize: simulator.gridSize,
    about: { twin: twin.key, simulator: simulator.key },
    twinName: twin.name,
    origin: { scenario },
  };
}
