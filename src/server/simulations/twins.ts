import type { Machine } from '../../physics/machine/machine.ts';
import type { DrawnTwin } from '../../twins/drawn/drawnTwin.ts';
import { presetsOf, TWINS, type Preset } from '../../twins/registry.ts';
import type { Database } from '../db/database.ts';

declare module '../db/tables.ts' {
  interface Tables {
    /** `definition` is a `DrawnTwin` and `replica` the file that it came from, both as JSON. */
    drawn_twins: Record<
      'id' | 'workspace_id' | 'name' | 'definition' | 'replica' | 'created_at',
      string
    >;
  }
}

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
export async function twinsOf(db: Database, workspaceId: string): Promise<RunnableTwin[]> {
  const rows = await db
    .selectFrom('drawn_twins')
    .select(['id', 'name', 'definition'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('created_at', 'desc')
    .execute();
  const drawn = rows.map(({ id, name, definition }) => ({
    key: id,
    name,
    drawn: true,
    ...(JSON.parse(definition) as DrawnTwin),
  }));
  return [...drawn, ...BUILT_IN_TWINS];
}
