import { withComments } from '../model/simulation/comments.ts';
import type { SimulationInput } from '../model/simulation/schema.ts';
import stored from './presets/presets.json' with { type: 'json' };
import type { Twin } from './twins.ts';

export { findTwin, type Twin, TWINS } from './twins.ts';

export const SIMULATION_TYPES = [
  {
    key: 'evolution',
    name: 'Discharge evolution',
    description:
      'The equilibrium, coil and wall currents, and the current, temperature and density profiles through time.',
  },
  {
    key: 'static',
    name: 'Static equilibrium',
    description:
      'A free-boundary equilibrium for each step’s coil currents, with no eddy currents or transport.',
  },
] as const;

export const SIMULATORS = [
  {
    key: 'SPX',
    name: 'SPX',
    gridSize: 65,
    description: 'Separatrix’s own free-boundary simulator, on a 65×65 grid.',
  },
  {
    key: 'SPX_FINE',
    name: 'SPX fine grid',
    gridSize: 129,
    description:
      'The same simulator on a 129×129 grid, to check a result. It takes about three times as long.',
  },
] as const;

export interface Preset {
  /** The preset's key, which is unique within its twin. */
  key: string;
  type: (typeof SIMULATION_TYPES)[number]['key'];
  name: string;
  description: string;
  input: SimulationInput;
}

/** A twin's presets, for every simulator. The first is its time-dependent default. */
export const presetsOf = (twinKey: string): Preset[] =>
  Object.entries(stored).flatMap(([key, presets]) =>
    key === twinKey ? (presets as unknown as Preset[]) : [],
  );

/** A preset's input as users get it: with its steps flat, and a comment on every field. */
export const defaultInput = (
  { machine }: Pick<Twin, 'machine'>,
  { input }: Pick<Preset, 'input'>,
): Record<string, unknown> =>
  withComments(
    input,
    machine.circuits.map(({ name }) => name),
  );
