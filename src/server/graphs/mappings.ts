import type { Mappings } from '../../data/export/graphs.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { isForeignKeyViolation, now, type Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';
import { mappingRow, recordChoices } from '../files/recognition.ts';
import { notFound } from '../http/errors.ts';

export async function storedMapping(
  db: Database,
  fileId: string,
  graphId: string,
): Promise<StoredMapping | undefined> {
  const row = await db
    .selectFrom('mappings')
    .select('mapping')
    .where('file_id', '=', fileId)
    .where('graph_id', '=', graphId)
    .executeTakeFirst();
  return row && JSON.parse(row.mapping);
}

/** Returns a file's mappings to those of the graphs that it is mapped to, by their ids. */
export async function storedMappings(
  db: Database,
  fileId: string,
  graphIds: string[],
): Promise<Mappings> {
  if (graphIds.length === 0) return {};
  const rows = await db
    .selectFrom('mappings')
    .select(['graph_id', 'mapping'])
    .where('file_id', '=', fileId)
    .where('graph_id', 'in', graphIds)
    .orderBy('graph_id')
    .execute();
  return Object.fromEntries(rows.map((row) => [row.graph_id, JSON.parse(row.mapping)]));
}

/** Returns the files that are mapped to a graph, with their mappings. */
export async function mappedFiles(
  db: Database,
  workspaceId: string,
  graphId: string,
): Promise<{ file: FileRow; mapping: StoredMapping }[]> {
  const rows = await db
    .selectFrom('files')
    .innerJoin('mappings', 'mappings.file_id', 'files.id')
    .selectAll('files')
    .select('mapping')
    .where('workspace_id', '=', workspaceId)
    .where('graph_id', '=', graphId)
    .orderBy('uploaded_on')
    .execute();
  return rows.map(({ mapping, ...file }) => ({ file, mapping: JSON.parse(mapping) }));
}

/**
 * Stores a person's choice. Without a mapping, it unmaps the graph. The file's update time changes,
 * since clients cache by it.
 */
export async function storeMapping(
  db: Database,
  file: FileRow,
  graphId: string,
  mapping: StoredMapping | undefined,
): Promise<void> {
  const key = { file_id: file.id, graph_id: graphId };
  const last_update_time = now(file.last_update_time >= now() ? 1 : 0);
  async function write(trx: Database): Promise<void> {
    await trx.updateTable('files').set({ last_update_time }).where('id', '=', file.id).execute();
    await trx
      .deleteFrom('mappings')
      .where((where) => where.and(key))
      .execute();
    await recordChoices(trx, file.id, [graphId]);
    if (!mapping) return;
    await trx
      .insertInto('mappings')
      .values(mappingRow(file.id, graphId, mapping))
      .execute();
  }
  try {
    await (db.isTransaction ? write(db) : db.transaction().execute(write));
  } catch (error) {
    throw isForeignKeyViolation(error) ? notFound('File') : error;
  }
}
