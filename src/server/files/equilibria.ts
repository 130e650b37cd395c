import { EQUILIBRIUM_GRAPHS } from '../../data/export/graphs.ts';
import type { EquilibriumQuery, EquilibriumSummary } from '../../model/api/exports.ts';
import type { Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';
import { readFile } from '../graphs/reading.ts';
import type { TaskInput } from '../readers/protocol.ts';
import type { CallServices } from '../services.ts';
import { findFile } from './files.ts';

export async function equilibriumRequest(
  db: Database,
  file: FileRow,
  { time, cocos }: EquilibriumQuery,
): Promise<TaskInput<'geqdsk'>> {
  const rows = await db
    .selectFrom('mappings')
    .select(['graph_id', 'mapping'])
    .where('file_id', '=', file.id)
    .where('graph_id', 'in', EQUILIBRIUM_GRAPHS)
    .execute();
  const mappings = Object.fromEntries(rows.map((row) => [row.graph_id, JSON.parse(row.mapping)]));
  return { time, cocos, mappings, name: file.original_name, shot: file.shot_number };
}

export async function summariseEquilibrium(
  services: CallServices,
  workspaceId: string,
  fileId: string,
  query: EquilibriumQuery,
): Promise<EquilibriumSummary> {
  const file = await findFile(services.db, workspaceId, fileId);
  const request = await equilibriumRequest(services.db, file, query);
  return readFile(services, file, 'equilibrium', request, 'export');
}
