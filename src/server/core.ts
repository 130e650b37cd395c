import { basename, join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import type { Database } from './db/database.ts';
import { Overviews } from './overviews/overviews.ts';
import { OverviewStore } from './overviews/overviewStore.ts';
import { createReaders, type Readers } from './readers/pool.ts';
import type { Settings } from './settings.ts';
import type { DiskReserve } from './storage/diskReserve.ts';
import { sweepLooseObjects } from './storage/looseObjects.ts';
import type { Storage } from './storage/storage.ts';
import { openStores } from './stores.ts';

const SWEEP_MS = 60_000;

/** What both a server and a worker need to read and store data. */
export interface Core {
  settings: Settings;
  log: FastifyBaseLogger;
  db: Database;
  storage: Storage;
  disk: DiskReserve;
  readers: Readers;
  overviews: Overviews;
}

/** A database error's details are kept out of the log, since they can quote a row with its hashes. */
export const logOptions = ({ logLevel }: Settings): { level: string; redact: string[] } => ({
  level: logLevel,
  redact: ['err.detail', 'err.client'],
});

export async function openCore(
  settings: Settings,
  log: FastifyBaseLogger,
): Promise<{ core: Core; close(): Promise<void> }> {
  const readers: Readers = createReaders(() => stores.scratch);
  let overviews: Overviews | undefined;
  const stores = await openStores(settings, (path) => {
    readers.forget(path);
    overviews?.forgetFile(basename(path));
  });
  const { db, storage, disk, folder } = stores;
  const overviewStore = new OverviewStore(join(folder, 'overviews'), settings.overviewBytes);
  await overviewStore.load();
  overviews = new Overviews(overviewStore, { storage, readers, disk, log });
  const sweep = (isAlone?: boolean): Promise<void> =>
    disk
      .withReserve(() => sweepLooseObjects(stores, isAlone))
      .catch((error: unknown) => log.warn({ err: error }, 'Leftover files could not be removed'));
  await sweep(!settings.databaseUrl);
  const sweeper = setInterval(() => void sweep(), SWEEP_MS);
  return {
    core: { settings, log, db, storage, disk, readers, overviews },
    async close() {
      clearInterval(sweeper);
      await Promise.all([overviews.close(), readers.close()]);
      await stores.close();
    },
  };
}
