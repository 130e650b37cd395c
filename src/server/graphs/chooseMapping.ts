import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { FileRow } from '../db/tables.ts';
import { CURRENT_RECOGNISER } from '../files/recognition.ts';
import type { CallServices } from '../services.ts';
import { storeMapping } from './mappings.ts';

/** A file's sign convention is worked out from these graphs. */
const CONVENTION_GRAPHS = 'MEP IP PBP MCE PSI_AXIS PSI_BOUNDARY BT RBT F Q Q0 Q95'.split(' ');

/** Stores a person's mapping, and works out the file's sign convention again if that may change. */
export async function chooseMapping(
  { db, remapper, requester }: CallServices,
  file: FileRow,
  graph: GraphTemplate,
  mapping: StoredMapping | undefined,
): Promise<void> {
  if (!CONVENTION_GRAPHS.includes(graph.id)) return storeMapping(db, file, graph.id, mapping);
  await db.transaction().execute(async (trx) => {
    await storeMapping(trx, file, graph.id, mapping);
    await trx
      .updateTable('files')
      .set({ recogniser: '' })
      .where('id', '=', file.id)
      .where('recogniser', '=', CURRENT_RECOGNISER)
      .execute();
  });
  await remapper.current(file.workspace_id, file.id, requester.id);
}
