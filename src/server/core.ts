/** What a server and a worker both stand on. */
import type { FastifyBaseLogger } from 'fastify';
import { Jobs } from './jobs/jobs.ts';
import { createReaders } from './readers/pool.ts';
import type { Core } from './services.ts';
import type { Settings } from './settings.ts';
import { sweepLooseObjects } from './storage/looseObjects.ts';
import { openStores } from './stores.ts';

const SWEEP_MS = 60_000;

/** A database error's details can quote a row, with its hashes. */
export const logOptions = ({ logLevel }: Settings): { level: string; redact: string[] } => ({
  level: logLevel,
  redact: ['err.detail', 'err.client'],
});

export async function openCore(
  settings: Settings,
  log: FastifyBaseLogger,
): Promise<Core & { close(): Promise<void> }> {
  const readers = createReaders();
  const stores = await openStores(settings, (path) => readers.forget(path));
  const { db, storage, disk } = stores;
  const core: Core = { settings, db, storage, disk, readers, jobs: new Jobs(() => core, log) };
  const sweep = (isAlone?: boolean): Promise<void> =>
    disk
      .withReserve(() => sweepLooseObjects(stores, isAlone))
      .catch((error: unknown) => log.warn({ err: error }, 'Leftover files could not be removed'));
  await sweep(!settings.databaseUrl);
  const sweeper = setInterval(() => void sweep(), SWEEP_MS);
  return {
    ...core,
    async close() {
      clearInterval(sweeper);
      await core.jobs.close();
      await readers.close();
      await stores.close();
    },
  };
}
