/** A backup is a local data folder as a gzipped tar file, whichever set-up it came from. */
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'kysely';
import { pack, type Pack } from 'tar-stream';
import {
  appliedMigrations,
  connectDatabase,
  DATABASE_FILE,
  isSqlite,
  migrate,
  type Database,
} from '../db/database.ts';
import type { Settings } from '../settings.ts';
import { flush, flushFolder } from '../storage/localStorage.ts';
import type { Storage } from '../storage/storage.ts';
import { openStorage } from '../stores.ts';
import { copyRows } from './copyRows.ts';
import { storedObjects } from './storedObjects.ts';
import { withWorkFolder } from './workFolder.ts';

export interface BackupReport {
  files: number;
  /** The names of the files that have a row, but whose content is not in the store. */
  missing: string[];
}

/** Copies the rows of one moment into SQLite. The live database is neither migrated nor held up. */
async function takeSnapshot(db: Database, dataDir: string): Promise<Database> {
  const version = (await appliedMigrations(db)).at(-1);
  if (!version) throw new Error('The database is empty: there is nothing to back up.');
  if (isSqlite(db)) await sql`vacuum into ${join(dataDir, DATABASE_FILE)}`.execute(db);
  const snapshot = await connectDatabase({ dataDir });
  if (isSqlite(db)) return snapshot;
  await migrate(snapshot, version);
  await db
    .transaction()
    .setAccessMode('read only')
    .setIsolationLevel('repeatable read')
    .execute((from) => snapshot.transaction().execute((to) => copyRows(from, to)));
  return snapshot;
}

async function packFiles(
  archive: Pack,
  snapshot: Database,
  db: Database,
  storage: Storage,
): Promise<BackupReport> {
  const report: BackupReport = { files: 0, missing: [] };
  for (const { table, id, key, size, name } of await storedObjects(snapshot)) {
    const content = await storage.read(key).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (content) {
      await pipeline(content, archive.entry({ name: `files/${key}`, size }));
      if (table === 'files') report.files++;
      continue;
    }
    // The content is missing, usually because the file was deleted after the snapshot.
    await snapshot.deleteFrom(table).where('id', '=', id).execute();
    const listed = await db.selectFrom(table).select('id').where('id', '=', id).execute();
    if (listed.length > 0) report.missing.push(name);
  }
  return report;
}

async function writeBackup(
  db: Database,
  settings: Settings,
  work: string,
  path: string,
): Promise<BackupReport> {
  const storage = await openStorage(settings, work);
  const snapshot = await takeSnapshot(db, work);
  const archive = pack();
  const partial = join(work, 'backup');
  const rows = join(work, DATABASE_FILE);
  async function fill(): Promise<BackupReport> {
    const report = await packFiles(archive, snapshot, db, storage).finally(() =>
      snapshot.destroy(),
    );
    const { size } = await stat(rows);
    await pipeline(createReadStream(rows), archive.entry({ name: DATABASE_FILE, size }));
    archive.finalize();
    return report;
  }
  const [, report] = await Promise.all([
    // The quickest level is enough, because gzip is used only for its checksum.
    pipeline(archive, createGzip({ level: 1 }), createWriteStream(partial, { mode: 0o600 })),
    fill(),
  ]);
  await flush(partial);
  await rename(partial, path);
  await flushFolder(dirname(path));
  return report;
}

/** `path` is replaced only once the new backup is whole and on disk. */
export async function backUp(settings: Settings, path: string): Promise<BackupReport> {
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, DATABASE_FILE))) {
    throw new Error(
      `${settings.dataDir} holds no data. Set SEPARATRIX_DATA_DIR as for the server.`,
    );
  }
  if (!existsSync(dirname(path))) throw new Error(`There is no folder ${dirname(path)}.`);
  const db = await connectDatabase(settings);
  try {
    return await withWorkFolder(path, (work) => writeBackup(db, settings, work, path));
  } finally {
    await db.destroy();
  }
}
