import type { SelectQueryBuilder } from 'kysely';
import type { RunFilter, SimulationListQuery } from '../../model/api/simulations.ts';
import type { Database } from '../db/database.ts';
import type { Tables } from '../db/tables.ts';
import { holdsWords } from '../files/search.ts';
import { CANCELLED, type SimulationRow } from './records.ts';

type Runs = SelectQueryBuilder<Tables, 'simulations', object>;

const FILTERS: Record<RunFilter, (runs: Runs) => Runs> = {
  under_way: (runs) => runs.where('status', 'in', ['new', 'running']),
  done: (runs) => runs.where('status', '=', 'done'),
  failed: (runs) =>
    runs
      .where('status', '=', 'failed')
      .where((row) => row.or([row('reason', 'is', null), row('reason', '!=', CANCELLED)])),
  cancelled: (runs) => runs.where('reason', '=', CANCELLED),
};

export const listedRuns = (db: Database, workspaceId: string): Runs =>
  db.selectFrom('simulations').where('workspace_id', '=', workspaceId).where('listed', '=', 1);

export async function countOf(runs: Runs): Promise<number> {
  const { count } = await runs
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** Finds one page of the runs that match, newest first. */
export async function searchRuns(
  db: Database,
  workspaceId: string,
  { page, page_size, search = '', status }: SimulationListQuery,
): Promise<{ count: number; rows: SimulationRow[] }> {
  const named = listedRuns(db, workspaceId).where(holdsWords(search));
  const matching = status ? FILTERS[status](named) : named;
  const rows = await matching
    .selectAll()
    .orderBy('number', 'desc')
    .limit(page_size)
    .offset((page - 1) * page_size)
    .execute();
  return { count: await countOf(matching), rows };
}
