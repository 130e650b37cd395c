import type { DrawnTwin } from '../../twins/drawn/drawnTwin.ts';
import { withDrawnRatings } from '../../twins/ratings.ts';
import { BUILT_IN_TWINS, type RunnableTwin } from '../../twins/runnableTwins.ts';
import type { Database } from '../db/database.ts';
import { notFound } from '../http/errors.ts';

declare module '../db/tables.ts' {
  interface Tables {
    /** `definition` is a `DrawnTwin` and `replica` the file that it came from, both as JSON. */
    drawn_twins: Record<
      'id' | 'workspace_id' | 'name' | 'definition' | 'replica' | 'created_at',
      string
    >;
  }
}

/** Lists the twins that a workspace can run: its own drawn ones, newest first, and the built-in ones. */
export async function twinsOf(db: Database, workspaceId: string): Promise<RunnableTwin[]> {
  const rows = await db
    .selectFrom('drawn_twins')
    .select(['id', 'name', 'definition'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('created_at', 'desc')
    .execute();
  const drawn = rows.map(({ id, name, definition }) => {
    const twin: DrawnTwin = JSON.parse(definition);
    // A twin that was stored without ratings gets estimated ones.
    const machine = withDrawnRatings(twin.machine, twin.presets);
    return { key: id, name, drawn: true, ...twin, machine };
  });
  return [...drawn, ...BUILT_IN_TWINS];
}

export async function findRunnableTwin(
  db: Database,
  workspaceId: string,
  id: string,
): Promise<RunnableTwin> {
  const twin = (await twinsOf(db, workspaceId)).find(({ key }) => key === id);
  if (!twin) throw notFound('Twin');
  return twin;
}
