import { join } from 'node:path';
import { connectDatabase, migrate, type Database } from './db/database.ts';
import type { Settings } from './settings.ts';
import { DiskReserve } from './storage/diskReserve.ts';
import { holdFolder, type HeldFolder } from './storage/folderLock.ts';
import { localStorage } from './storage/localStorage.ts';
import { emptyFolder } from './storage/scratch.ts';
import type { Release, Storage } from './storage/storage.ts';

export interface Stores {
  db: Database;
  storage: Storage;
  disk: DiskReserve;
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
  const disk = new DiskReserve(settings);
  // Even reading needs room, for the index of SQLite's log.
  const db = await disk.withReserve(() => connectDatabase(settings));
  let folder: HeldFolder | undefined;
  const close = (): Promise<void> => db.destroy().finally(() => folder?.release());
  try {
    folder = await holdFolder(settings);
    const scratch = join(folder.path, 'scratch');
    await disk.withReserve(() => emptyFolder(scratch));
    await disk.withReserve(() => migrate(db));
    disk.guard(db);
    const storage = await openStorage(settings, folder.path, release);
    return { db, storage, disk, scratch, close };
  } catch (error) {
    await close();
    throw error;
  }
}
