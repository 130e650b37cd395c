/** The rows of the simulations that are running. Only a row's runner may record its progress. */
import type { Database } from '../db/database.ts';
import type { SimulationRow } from './records.ts';

/** The reason of a run that was lost with its process. */
export const SERVER_STOPPED = 'The server stopped during the run.';

export type RunningRow = Pick<SimulationRow, 'id' | 'account_id' | 'stepped' | 'runner'>;

export function listRunning(db: Database): Promise<RunningRow[]> {
  return db
    .selectFrom('simulations')
    .select(['id', 'account_id', 'stepped', 'runner'])
    .where('status', '=', 'running')
    .execute();
}

/** Returns false, and changes nothing, if the run has ended or has passed to another runner. */
export async function changeRunning(
  db: Database,
  { id, runner }: Pick<SimulationRow, 'id' | 'runner'>,
  change: Partial<SimulationRow>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('simulations')
    .set(change)
    .where('id', '=', id)
    .where('status', '=', 'running')
    .where('runner', runner === null ? 'is' : '=', runner)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
