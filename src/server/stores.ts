import { join } from 'node:path';
import { connectDatabase, migrate, type Database } from './db/database.ts';
import type { Settings } from './settings.ts';
import { holdFolder, type HeldFolder } from './storage/folderLock.ts';
import { localStorage } from './storage/localStorage.ts';
import { emptyFolder } from './storage/scratch.ts';
import type { Release, Storage } from './storage/storage.ts';

export interface Stores {
  db: Database;
  storage: Storage;
  /** Empty at the start, and on one disk with the stored files. */
  scratch: string;
  close(): Promise<void>;
}

/** @param folder Where the process keeps its scratch files and its cache. */
export async function openStorage(
  { bucket, dataDir }: Settings,
  folder: string,
  release: Release = () => {},
): Promise<Storage> {
  if (!bucket) return localStorage(join(dataDir, 'files'), join(folder, 'scratch'), release);
  await emptyFolder(join(folder, 'cache'));
  return (await import('./storage/s3Storage.ts')).openS3Storage(bucket, folder, release);
}

/** Opens the rows and the files for writing, with the schema brought up to date. */
export async function openStores(settings: Settings, release?: Release): Promise<Stores> {
  const db = await connectDatabase(settings);
  let folder: HeldFolder | undefined;
  const close = (): Promise<void> => db.destroy().finally(() => folder?.release());
  try {
    folder = await holdFolder(settings);
    await migrate(db);
    const scratch = join(folder.path, 'scratch');
    await emptyFolder(scratch);
    return { db, storage: await openStorage(settings, folder.path, release), scratch, close };
  } catch (error) {
    await close();
    throw error;
  }
}
