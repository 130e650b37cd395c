import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { Recognised } from '../../data/mapping/recognition.ts';
import type { DataFile, Recognition } from '../../model/api/files.ts';
import type { DeviceField } from '../../model/uploadRules.ts';
import { isForeignKeyViolation, now, type Database } from '../db/database.ts';
import type { FileRow } from '../db/tables.ts';
import { notFound } from '../http/errors.ts';
import type { Core } from '../core.ts';
import { storeWithRows } from '../storage/looseObjects.ts';
import { isOutOfDate, recognitionColumns, replaceMappings } from './recognition.ts';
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
export async function explainIfDeleted(
  db: Database,
  file: Pick<FileRow, 'workspace_id' | 'id'>,
): Promise<void> {
  await findFile(db, file.workspace_id, file.id);
}

const NOT_RECOGNISED: Recognition = { layout: null, convention: null, doubts: {} };

export async function presentFiles(db: Database, rows: FileRow[]): Promise<DataFile[]> {
  if (rows.length === 0) return [];
  const files = new Map(
    rows.map((row): [string, DataFile] => {
      const {
        workspace_id: _workspace,
        search_text: _search,
        recogniser: _version,
        recognition,
        flags,
        ...file
      } = row;
      const found: Recognition = recognition ? JSON.parse(recognition) : NOT_RECOGNISED;
      const derived = {
        original_file: file.original_name,
        remapping: isOutOfDate(row),
        ...(flags && { flags: JSON.parse(flags) }),
      };
      return [row.id, { ...file, ...found, ...derived, graphs: [], coordinates: {} }];
    }),
  );
  const mappings = await db
    .selectFrom('mappings')
    .select(['file_id', 'graph_id', 'coordinate'])
    .where('file_id', 'in', [...files.keys()])
    .orderBy('graph_id')
    .execute();
  for (const { file_id, graph_id, coordinate } of mappings) {
    const file = files.get(file_id)!;
    file.graphs.push(graph_id);
    delete file.doubts[graph_id];
    if (coordinate) file.coordinates[graph_id] = coordinate;
  }
  return rows.map(({ id }) => files.get(id)!);
}

export type FileDetails = Pick<
  FileRow,
  'workspace_id' | 'original_name' | 'file_source' | 'flags' | DeviceField
>;

/** @param alongside Writes further rows, in the same transaction as the file's. */
export async function addFile(
  scratchPath: string,
  details: FileDetails,
  recognised: Recognised,
  core: Core,
  alongside?: (trx: Database, file: FileRow) => Promise<unknown>,
): Promise<FileRow> {
  const time = now();
  const file: FileRow = {
    ...details,
    ...recognitionColumns(recognised),
    id: randomUUID(),
    original_size: (await stat(scratchPath)).size,
    search_text: fileSearchText(details),
    uploaded_on: time,
    last_update_time: time,
  };

  try {
    await storeWithRows(core, scratchPath, storageKey(file), async (trx) => {
      await trx.insertInto('files').values(file).execute();
      await replaceMappings(trx, file.id, recognised);
      await alongside?.(trx, file);
    });
  } catch (error) {
    throw isForeignKeyViolation(error) ? notFound('Workspace') : error;
  }
  return file;
}
