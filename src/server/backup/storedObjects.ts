import type { Database } from '../db/database.ts';
import { storageKey } from '../files/files.ts';
import { inputKey } from '../simulations/inputs.ts';

/** An object in the store, with the row that stands or falls with it. */
export interface StoredObject {
  table: 'files' | 'simulations';
  id: string;
  key: string;
  size: number;
  /** What a message calls it. */
  name: string;
}

export async function storedObjects(db: Database): Promise<StoredObject[]> {
  const files = await db
    .selectFrom('files')
    .select(['id', 'workspace_id', 'original_name', 'original_size'])
    .execute();
  // No column is named, since a backup reads the database of an earlier version as it is.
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
