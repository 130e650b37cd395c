/** Stores what the recogniser found in a file. */
import type { Recognised } from '../../data/mapping/recognition.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import { coordinateOf } from '../../model/graphs/coordinates.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { Database } from '../db/database.ts';
import type { FileRow, Tables } from '../db/tables.ts';

/** The build defines this as a hash of the code that maps files. */
declare const RECOGNISER_VERSION: string;

export const CURRENT_RECOGNISER = RECOGNISER_VERSION;
/** A migration gave this to the files whose mappings were edited before choices were recorded. */
export const UNRECORDED_CHOICES = 'unrecorded choices';

export const isOutOfDate = (file: FileRow): boolean => file.recogniser !== CURRENT_RECOGNISER;

export const recognitionColumns = ({
  recognition,
}: Recognised): Pick<FileRow, 'recogniser' | 'recognition'> => ({
  recogniser: CURRENT_RECOGNISER,
  recognition: JSON.stringify(recognition),
});

export const mappingRow = (
  file_id: string,
  graph_id: string,
  mapping: StoredMapping,
): Tables['mappings'] => ({
  file_id,
  graph_id,
  mapping: JSON.stringify(mapping),
  coordinate: coordinateOf(graph_id, mapping.items) ?? null,
});

export async function recordChoices(
  db: Database,
  file_id: string,
  graphIds: string[],
): Promise<void> {
  if (graphIds.length === 0) return;
  await db
    .insertInto('chosen_graphs')
    .values(graphIds.map((graph_id) => ({ file_id, graph_id })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Replaces a file's mappings to the catalogue, and updates those to custom graphs that still exist. */
export async function replaceMappings(
  trx: Database,
  fileId: string,
  { mappings, chosen }: Recognised,
): Promise<void> {
  const removed = await trx
    .deleteFrom('mappings')
    .where('file_id', '=', fileId)
    .returning('graph_id')
    .execute();
  const existing = new Set(removed.map(({ graph_id }) => graph_id));
  const rows = Object.entries(mappings)
    .filter(([key]) => findTemplate(key) ?? existing.has(key))
    .map(([key, mapping]) => mappingRow(fileId, key, mapping));
  if (rows.length > 0) await trx.insertInto('mappings').values(rows).execute();
  await recordChoices(trx, fileId, chosen);
}
