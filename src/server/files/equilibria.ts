import { EQUILIBRIUM_GRAPHS } from '../../data/export/graphs.ts';
import type { EquilibriumQuery, EquilibriumSummary } from '../../model/api/exports.ts';
import type { Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';
import { storedMappings } from '../graphs/mappings.ts';
import { readFile } from '../graphs/reading.ts';
import type { TaskInput } from '../readers/protocol.ts';
import type { CallServices } from '../services.ts';
import { findFile } from './files.ts';

export async function equilibriumRequest(
  db: Database,
  file: FileRow,
  { time, cocos }: EquilibriumQuery,
): Promise<TaskInput<'geqdsk'>> {
  const mappings = await storedMappings(db, file.id, EQUILIBRIUM_GRAPHS);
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
