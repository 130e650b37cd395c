/**
 * An object is noted here before it is stored, and again as its row is deleted, so a crash in
 * between leaves a trace. Only noted objects are ever swept: a wrong database cannot empty a store.
 */
import { writeFile } from 'node:fs/promises';
import { now, type Database } from '../db/database.ts';
import type { Storage } from './storage.ts';

declare module '../db/tables.ts' {
  interface Tables {
    /** A key without a slash is a whole folder. */
    loose_objects: { key: string; remove_after: string };
  }
}

type Stores = { db: Database; storage: Storage };

/** Sorts before every time. An object that has it can no longer be kept. */
const DOOMED = '';
const STORING_MS = 24 * 3_600_000;

async function sweepOne({ db, storage }: Stores, key: string): Promise<void> {
  await (key.includes('/') ? storage.remove(key) : storage.removeFolder(key));
  await db.deleteFrom('loose_objects').where('key', '=', key).execute();
}

const doom = (db: Database) =>
  db.updateTable('loose_objects').set({ remove_after: DOOMED }).returning('key');

/** @param isAlone No other process can be storing anything. */
export async function sweepLooseObjects(stores: Stores, isAlone = false): Promise<void> {
  const due = await doom(stores.db)
    .where('remove_after', '<=', now(isAlone ? 2 * STORING_MS : 0))
    .execute();
  for (const { key } of due) await sweepOne(stores, key);
}

async function noteBeforeStoring(db: Database, key: string): Promise<void> {
  await db
    .insertInto('loose_objects')
    .values({ key, remove_after: now(STORING_MS) })
    .execute();
}

/** Keeps a text in the store for as long as `work` takes, so that another process can read it. */
export async function withTemporaryObject<T>(
  stores: Stores,
  key: string,
  text: string,
  work: () => Promise<T>,
): Promise<T> {
  const { db, storage } = stores;
  await noteBeforeStoring(db, key);
  try {
    await storage.withScratchFile(async (path) => {
      await writeFile(path, text);
      await storage.store(path, key);
    });
    return await work();
  } finally {
    // If this fails, the note stays and a later sweep removes the object.
    await sweepOne(stores, key).catch(() => {});
  }
}

/** Stores an object and then writes its rows, so that a listed file is always whole. */
export async function storeWithRows<T>(
  stores: Stores,
  scratchPath: string,
  key: string,
  writeRows: (trx: Database) => Promise<T>,
): Promise<T> {
  const { db, storage } = stores;
  await noteBeforeStoring(db, key);
  try {
    await storage.store(scratchPath, key);
    return await db.transaction().execute(async (trx) => {
      await trx
        .deleteFrom('loose_objects')
        .where('key', '=', key)
        .where('remove_after', '<>', DOOMED)
        .returning('key')
        .executeTakeFirstOrThrow();
      return writeRows(trx);
    });
  } catch (error) {
    // A commit whose answer was lost has taken the note with it, and its object stays.
    await doom(db)
      .where('key', '=', key)
      .executeTakeFirst()
      .then((note) => note && sweepOne(stores, key))
      .catch(() => {});
    throw error;
  }
}

/** Leaves an object or a folder to the next sweep. */
export async function markForRemoval(trx: Database, key: string): Promise<void> {
  await trx
    .insertInto('loose_objects')
    .values({ key, remove_after: DOOMED })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Deletes rows and then their object or folder. If the store is away, a later sweep does the rest. */
export async function removeWithRows(
  stores: Stores,
  key: string,
  deleteRows: (trx: Database) => Promise<unknown>,
): Promise<void> {
  await stores.db.transaction().execute(async (trx) => {
    await deleteRows(trx);
    await markForRemoval(trx, key);
  });
  await sweepOne(stores, key).catch(() => {});
}
