import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite from 'libsql';
import type { Settings } from '../settings.ts';

export interface LockedFolder {
  path: string;
  release(): void;
}

/**
 * Locks a folder, or resolves to undefined if another process has locked it. SQLite's file lock is used
 * because it works on every system, and ends with its process however that dies.
 */
export async function tryToLock(path: string): Promise<LockedFolder | undefined> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(join(path, 'lock'), { timeout: 0 });
  try {
    lock.exec('pragma journal_mode = MEMORY; begin exclusive');
    return { path, release: () => void lock.close() };
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

/** Locks a folder for this process alone: the data folder, or in a cluster the first free one inside it. */
export async function lockProcessFolder({ dataDir, databaseUrl }: Settings): Promise<LockedFolder> {
  for (let number = 1; ; number++) {
    const locked = await tryToLock(databaseUrl ? join(dataDir, `process-${number}`) : dataDir);
    if (locked) return locked;
    if (databaseUrl) continue;
    throw new Error(
      `Another Separatrix is using ${dataDir}. Stop it, or set SEPARATRIX_DATA_DIR to another folder.`,
    );
  }
}
