/** A suite is a preset of a twin on one simulator. The ids of its parts are their keys. */
import type { DictionaryEntry, Suite } from '../../model/api/simulations.ts';
import { SIMULATION_TYPES, SIMULATORS, type Preset } from '../../twins/registry.ts';
import { invalid } from '../http/errors.ts';
import type { RunnableTwin } from './twins.ts';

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

export interface Choice {
  twin: RunnableTwin;
  type: (typeof SIMULATION_TYPES)[number];
  simulator: (typeof SIMULATORS)[number];
  preset: Preset;
}

/** Each part is the name of the request's field, and the id in it. */
export function choose(
  twins: RunnableTwin[],
  ids: Record<keyof Choice, [attr: string, id: string]>,
): Choice {
  function pick<Entry extends { key: string }>(
    part: keyof Choice,
    entries: readonly Entry[],
  ): Entry {
    const [attr, id] = ids[part];
    const found = entries.find(({ key }) => key === id);
    if (found) return found;
    throw invalid(attr, `The ${part} must be one of ${entries.map(({ key }) => key).join(', ')}.`);
  }
  const twin = pick('twin', twins);
  const type = pick('type', SIMULATION_TYPES);
  const preset = pick(
    'preset',
    twin.presets.filter((preset) => preset.type === type.key),
  );
  return { twin, type, preset, simulator: pick('simulator', SIMULATORS) };
}
