import type { Machine } from '../../model/simulation/machine.ts';
import { presetsOf, TWINS, type Preset } from '../../twins/registry.ts';
import type { Database } from '../db/database.ts';

export interface RunnableTwin {
  /** Also its id. */
  key: string;
  name: string;
  description: string;
  /** It came from a drawing, and belongs to one workspace. */
  drawn: boolean;
  machine: Machine;
  presets: Preset[];
}

export const BUILT_IN_TWINS: RunnableTwin[] = TWINS.map(({ key, name, description, machine }) => ({
  key,
  name,
  description,
  drawn: false,
  machine,
  presets: presetsOf(key),
}));

/** The one way to the twins that a workspace can run. */
export async function twinsOf(_db: Database, _workspaceId: string): Promise<RunnableTwin[]> {
  return BUILT_IN_TWINS;
}
