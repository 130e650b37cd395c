import { join } from 'node:path';
import { connectDatabase, migrate, type Database } from './db/database.ts';
import type { Settings } from './settings.ts';
import { DiskReserve } from './storage/diskReserve.ts';
import { lockProcessFolder, type LockedFolder } from './storage/folderLock.ts';
import { openLocalStorage } from './storage/localStorage.ts';
import { emptyFolder } from './storage/scratch.ts';
import type { ReleaseFile, Storage } from './storage/storage.ts';

export interface Stores {
  db: Database;
  storage: Storage;
  disk: DiskReserve;
  /** The process keeps its scratch files and its caches in this folder. */
  folder: string;
  /** The scratch folder is emptied at the start, and is on the same disk as the stored files. */
  scratch: string;
  close(): Promise<void>;
}

/** @param folder Where the process keeps its scratch files and its cache. */
export async function openStorage(
  { bucket, dataDir }: Settings,
  folder: string,
  release: ReleaseFile = () => {},
): Promise<Storage> {
  if (!bucket) return openLocalStorage(join(dataDir, 'files'), join(folder, 'scratch'), release);
  await emptyFolder(join(folder, 'cache'));
  return (await import('./storage/s3Storage.ts')).openS3Storage(bucket, folder, release);
}

/** Opens the database and the file store for writing, and migrates the database. */
export async function openStores(settings: Settings, release?: ReleaseFile): Promise<Stores> {
  const disk = new DiskReserve(settings);
  // Even reading needs disk space, because SQLite writes an index of its log.
  const db = await disk.withReserve(() => connectDatabase(settings));
  let folder: LockedFolder | undefined;
  const close = (): Promise<void> => db.destroy().finally(() => folder?.release());
  try {
    folder = await lockProcessFolder(settings);
    const scratch = join(folder.path, 'scratch');
    await disk.withReserve(() => emptyFolder(scratch));
    await disk.withReserve(() => migrate(db));
    disk.attach(db);
    const storage = await openStorage(settings, folder.path, release);
    return { db, storage, disk, folder: folder.path, scratch, close };
  } catch (error) {
    await close();
    throw error;
  }
}
