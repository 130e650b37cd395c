import type { SimulationSummary } from '../../model/api/simulations.ts';
import type { Database } from '../db/database.ts';
import { presentFiles } from '../files/files.ts';
import { notFound } from '../http/errors.ts';

export interface SimulationRow {
  id: string;
  /** The order in which they were made, across workspaces. */
  number: number;
  workspace_id: string;
  /** Who started it. The server's threads are shared between accounts. */
  account_id: string;
  /** Its place among the listed runs of its workspace, from 1. It names a run that was given no name. */
  ordinal: number;
  name: string;
  /** Its name and those of its suite, as `searchForm` gives them. */
  search_text: string;
  parent_id: string | null;
  file_id: string | null;
  /** `StoredSuite` as JSON, so that a run keeps its names when a twin changes or goes. */
  suite: string;
  /** The size of an input that is an object in the store. Its row then holds an empty text. */
  input_object_bytes: number | null;
  grid_size: number;
  stepped: 0 | 1;
  /** 0 for a stepped run that is not saved. */
  listed: 0 | 1;
  status: SimulationSummary['status']['name'];
  /** The process that computes it, or last did. */
  runner: string | null;
  completed: number;
  total: number;
  warnings: string;
  reason: string | null;
  created_at: string;
}

declare module '../db/tables.ts' {
  interface Tables {
    simulations: SimulationRow;
    /** JSON: the input as it was submitted, and the machine that it runs on. */
    simulation_inputs: { simulation_id: string; machine: string; input: string };
  }
}

export type StoredSuite = Pick<SimulationSummary, 'digital_twin' | 'type' | 'simulator' | 'preset'>;

/** The reason of a run that someone stopped. Its status is `failed`, as programs expect. */
export const CANCELLED = 'Cancelled.';

export const suiteOf = (row: Pick<SimulationRow, 'suite'>): StoredSuite => JSON.parse(row.suite);

export function findSimulation(
  db: Database,
  workspaceId: string,
  id: string,
): Promise<SimulationRow> {
  return db
    .selectFrom('simulations')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('Simulation'));
}

export async function presentSimulations(
  db: Database,
  rows: SimulationRow[],
): Promise<SimulationSummary[]> {
  const fileIds = rows.flatMap(({ file_id }) => file_id ?? []);
  const fileRows =
    fileIds.length > 0
      ? await db.selectFrom('files').selectAll().where('id', 'in', fileIds).execute()
      : [];
  const files = await presentFiles(db, fileRows);
  return rows.map((row) => ({
    id: row.id,
    name: row.name,
    created_at: row.created_at,
    ...suiteOf(row),
    parent_id: row.parent_id,
    status: { name: row.status },
    cancelled: row.reason === CANCELLED,
    progress: { completed: row.completed, total: row.total },
    warnings: JSON.parse(row.warnings),
    reason: row.reason,
    file: files.find(({ id }) => id === row.file_id),
  }));
}
