import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { connectDatabase, DATABASE_FILE, migrate, type Database } from '../db/database.ts';
import type { Settings } from '../settings.ts';
import { openStores, type Stores } from '../stores.ts';
import { copyRows } from './copyRows.ts';
import { storedObjects } from './storedObjects.ts';

const FILE_ENTRY = /^files\/[\w-]+\/[\w-]+$/;

async function unpack(path: string, folder: string): Promise<void> {
  const archive = extract();
  async function writeEntries(): Promise<void> {
    for await (const entry of archive) {
      const { name } = entry.header;
      if (name !== DATABASE_FILE && !FILE_ENTRY.test(name)) throw new Error(`it holds ${name}`);
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await pipeline(entry, createWriteStream(join(folder, name)));
    }
  }
  try {
    await Promise.all([pipeline(createReadStream(path), createGunzip(), archive), writeEntries()]);
    if (!existsSync(join(folder, DATABASE_FILE))) throw new Error('it holds no database');
  } catch (error) {
    if ('syscall' in (error as Error)) throw error;
    throw new Error(`${path} is not a whole Separatrix backup: ${(error as Error).message}.`, {
      cause: error,
    });
  }
}

async function refuseUnlessEmpty(db: Database): Promise<void> {
  if (!(await db.selectFrom('users').select('id').limit(1).executeTakeFirst())) return;
  throw new Error('The database already has accounts. Restore into an empty folder or database.');
}

/** The rows come last and all at once, so a restore that was cut short can be run again. */
async function load(saved: Database, folder: string, { db, storage }: Stores): Promise<number> {
  await migrate(saved);
  await saved.updateTable('simulations').set({ runner: null }).execute();
  // The next start queues the unfinished work again, in whichever queue this set-up has.
  await saved.deleteFrom('jobs').execute();
  const objects = await storedObjects(saved);
  for (const { key } of objects) {
    if (!FILE_ENTRY.test(`files/${key}`)) throw new Error(`The backup lists a file as ${key}.`);
    await storage.store(join(folder, 'files', key), key);
  }
  await saved.deleteFrom('loose_objects').execute();
  await db.transaction().execute(async (trx) => {
    await refuseUnlessEmpty(trx);
    await copyRows(saved, trx);
  });
  return objects.filter(({ table }) => table === 'files').length;
}

/** Restores a backup, and resolves to the number of its data files. */
export async function restore(settings: Settings, path: string): Promise<number> {
  if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
  const stores = await openStores(settings);
  const folder = join(stores.scratch, 'backup');
  try {
    await refuseUnlessEmpty(stores.db);
    await unpack(path, folder);
    const saved = await connectDatabase({ dataDir: folder });
    return await load(saved, folder, stores).finally(() => saved.destroy());
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    await stores.close();
  }
}
