import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { DataFile } from '../../model/api/files.ts';
import type { DeviceField } from '../../model/uploadRules.ts';
import { isForeignKeyViolation, now, type Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';
import { notFound } from '../http/errors.ts';
import type { Core } from '../core.ts';
import { storeWithRows } from '../storage/looseObjects.ts';
import { fileSearchText } from './search.ts';

export function storageKey(file: Pick<FileRow, 'workspace_id' | 'id'>): string {
  return `${file.workspace_id}/${file.id}`;
}

/**
 * Every look-up of a file goes through here, so that no id works under another workspace's path.
 */
export function findFile(db: Database, workspaceId: string, fileId: string): Promise<FileRow> {
  return db
    .selectFrom('files')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', fileId)
    .executeTakeFirstOrThrow(() => notFound('File'));
}

/** Throws a 404 if the file has been deleted meanwhile, which makes a read fail in many ways. */
export async function explainIfDeleted(db: Database, file: FileRow): Promise<void> {
  await findFile(db, file.workspace_id, file.id);
}

export async function presentFiles(db: Database, rows: FileRow[]): Promise<DataFile[]> {
  if (rows.length === 0) return [];
  const graphs = new Map(rows.map(({ id }) => [id, [] as string[]]));
  const mappings = await db
    .selectFrom('mappings')
    .select(['file_id', 'graph_id'])
    .where('file_id', 'in', [...graphs.keys()])
    .orderBy('graph_id')
    .execute();
  for (const { file_id, graph_id } of mappings) graphs.get(file_id)!.push(graph_id);

  return rows.map(({ workspace_id: _workspace, search_text: _search, ...file }) => ({
    ...file,
    original_file: file.original_name,
    graphs: graphs.get(file.id)!,
  }));
}

export type FileDetails = Pick<
  FileRow,
  'workspace_id' | 'original_name' | 'file_source' | DeviceField
>;

/** @param alongside Writes further rows, in the same transaction as the file's. */
export async function addFile(
  scratchPath: string,
  details: FileDetails,
  mappings: Record<string, unknown>,
  core: Core,
  alongside?: (trx: Database, file: FileRow) => Promise<unknown>,
): Promise<FileRow> {
  const time = now();
  const file: FileRow = {
    ...details,
    id: randomUUID(),
    original_size: (await stat(scratchPath)).size,
    search_text: fileSearchText(details),
    uploaded_on: time,
    last_update_time: time,
  };
  const mappingRows = Object.entries(mappings).map(([graph_id, mapping]) => ({
    file_id: file.id,
    graph_id,
    mapping: JSON.stringify(mapping),
  }));

  try {
    await storeWithRows(core, scratchPath, storageKey(file), async (trx) => {
      await trx.insertInto('files').values(file).execute();
      if (mappingRows.length > 0) await trx.insertInto('mappings').values(mappingRows).execute();
      await alongside?.(trx, file);
    });
  } catch (error) {
    throw isForeignKeyViolation(error) ? notFound('Workspace') : error;
  }
  return file;
}
