/** A suite is a preset of a twin on one simulator. The ids of its parts are their keys. */
import { NO_PRESET, type DictionaryEntry, type Suite } from '../../model/api/simulations.ts';
import { SIMULATION_TYPES, SIMULATORS, type Preset } from '../../twins/registry.ts';
import type { RunnableTwin } from '../../twins/runnableTwins.ts';
import { invalid } from '../http/errors.ts';

export const entryOf = ({
  key,
  name,
  description,
}: Omit<DictionaryEntry, 'id'>): DictionaryEntry => ({
  id: key,
  key,
  name,
  description,
});

/** This entry takes the place of the preset when a run's input did not start from one. */
export const withoutPreset = (inputFile: string | null): DictionaryEntry =>
  entryOf({
    key: NO_PRESET,
    name: inputFile ?? 'Own input',
    description: 'The input did not start from a preset.',
  });

const typeOf = (preset: Preset) => SIMULATION_TYPES.find(({ key }) => key === preset.type)!;

export function suitesOf(twins: RunnableTwin[]): Suite[] {
  return twins.flatMap((twin) =>
    SIMULATORS.flatMap((simulator) =>
      twin.presets.map((preset) => ({
        id: [twin.key, preset.key, simulator.key].join(':'),
        digital_twin: entryOf(twin),
        simulation_type: entryOf(typeOf(preset)),
        simulator: entryOf(simulator),
        preset: entryOf(preset),
        available: true,
      })),
    ),
  );
}

interface Choice {
  twin: RunnableTwin;
  type: (typeof SIMULATION_TYPES)[number];
  simulator: (typeof SIMULATORS)[number];
}

/** The name of a request's field, and the id in it. */
type GivenId = [attr: string, id: string];

function pick<Entry extends { key: string }>(
  part: string,
  [attr, id]: GivenId,
  entries: readonly Entry[],
): Entry {
  const found = entries.find(({ key }) => key === id);
  if (found) return found;
  throw invalid(attr, `The ${part} must be one of ${entries.map(({ key }) => key).join(', ')}.`);
}

export const choose = (twins: RunnableTwin[], ids: Record<keyof Choice, GivenId>): Choice => ({
  twin: pick('twin', ids.twin, twins),
  type: pick('type', ids.type, SIMULATION_TYPES),
  simulator: pick('simulator', ids.simulator, SIMULATORS),
});

export const choosePreset = ({ twin, type }: Choice, id: GivenId): Preset =>
  pick(
    'preset',
    id,
    twin.presets.filter((preset) => preset.type === type.key),
  );
