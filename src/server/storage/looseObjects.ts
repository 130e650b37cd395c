/**
 * A loose object is one in the file store that no row refers to. An object is noted in `loose_objects`
 * before it is stored, and again when its row is deleted, so a crash at either time leaves a note. A
 * periodic sweep removes only noted objects, so starting on the wrong database cannot empty a store.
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

/** As `remove_after`, this sorts before every time. An object with it can no longer be given its rows. */
const REMOVE_NOW = '';
/** Storing an object may take this long before the object counts as left over. */
const MAX_STORING_MS = 24 * 3_600_000;

async function sweepOne({ db, storage }: Stores, key: string): Promise<void> {
  await (key.includes('/') ? storage.remove(key) : storage.removeFolder(key));
  await db.deleteFrom('loose_objects').where('key', '=', key).execute();
}

const setRemoveNow = (db: Database) =>
  db.updateTable('loose_objects').set({ remove_after: REMOVE_NOW }).returning('key');

/** @param isAlone Whether no other process can be storing anything, so that every noted object can go. */
export async function sweepLooseObjects(stores: Stores, isAlone = false): Promise<void> {
  const due = await setRemoveNow(stores.db)
    .where('remove_after', '<=', now(isAlone ? 2 * MAX_STORING_MS : 0))
    .execute();
  for (const { key } of due) await sweepOne(stores, key);
}

async function noteBeforeStoring(db: Database, key: string): Promise<void> {
  await db
    .insertInto('loose_objects')
    .values({ key, remove_after: now(MAX_STORING_MS) })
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
        .where('remove_after', '<>', REMOVE_NOW)
        .returning('key')
        .executeTakeFirstOrThrow();
      return writeRows(trx);
    });
  } catch (error) {
    // If the commit succeeded and only its answer was lost, the note is gone and the object stays.
    await setRemoveNow(db)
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
    .values({ key, remove_after: REMOVE_NOW })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Deletes rows and then their object or folder. If the store is unreachable, a later sweep does the rest. */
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
