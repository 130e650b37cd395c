/** A backup is put together in a folder beside its file. That folder holds a copy of the database. */
import { existsSync, rmSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DATABASE_FILE } from '../db/database.ts';
import { tryToLock } from '../storage/folderLock.ts';

const WORK_FOLDER = /\.partial-\w{6}$/;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Removes the folders of backups that were killed. A backup that is still running has its folder locked. */
async function removeLeftovers(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const folder = join(parent, name);
    if (!WORK_FOLDER.test(name) || !existsSync(join(folder, DATABASE_FILE))) continue;
    const locked = await tryToLock(folder);
    if (!locked) continue;
    locked.release();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Lends a folder that is removed when the work ends, or when a signal ends the process. */
export async function withWorkFolder<T>(
  backupPath: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  await removeLeftovers(dirname(backupPath));
  const folder = await mkdtemp(`${backupPath}.partial-`);
  const locked = await tryToLock(folder);

  function cleanUp(): void {
    for (const signal of ENDING_SIGNALS) process.off(signal, endProcess);
    locked?.release();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  function endProcess(signal: NodeJS.Signals): void {
    cleanUp();
    process.kill(process.pid, signal);
  }
  for (const signal of ENDING_SIGNALS) process.on(signal, endProcess);
  try {
    return await work(folder);
  } finally {
    cleanUp();
  }
}
