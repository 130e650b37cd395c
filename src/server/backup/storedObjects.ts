import type { Database } from '../db/database.ts';
import { storageKey } from '../files/files.ts';
import { inputKey } from '../simulations/inputs.ts';

/** An object in the file store, and the row that must be left out of a backup if the object is. */
export interface StoredObject {
  table: 'files' | 'simulations';
  id: string;
  key: string;
  size: number;
  /** The name by which a message refers to the object. */
  name: string;
}

export async function storedObjects(db: Database): Promise<StoredObject[]> {
  const files = await db
    .selectFrom('files')
    .select(['id', 'workspace_id', 'original_name', 'original_size'])
    .execute();
  // No column is named, because a backup may be reading an earlier version's database, which lacks some.
  const runs = await db.selectFrom('simulations').selectAll().execute();
  return [
    ...files.map((file): StoredObject => ({
      table: 'files',
      id: file.id,
      key: storageKey(file),
      size: file.original_size,
      name: file.original_name,
    })),
    ...runs
      .filter((run) => run.input_object_bytes)
      .map((run): StoredObject => ({
        table: 'simulations',
        id: run.id,
        key: inputKey(run),
        size: run.input_object_bytes!,
        name: `the input of ${run.name}`,
      })),
  ];
}
