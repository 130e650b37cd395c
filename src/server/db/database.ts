import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, Migrator, SqliteAdapter, SqliteDialect, type Migration } from 'kysely';
import type { Settings } from '../settings.ts';
import type { Tables } from './tables.ts';

/** A connection or a transaction. Inside a transaction use only its own handle: SQLite has one connection. */
export type Database = Kysely<Tables>;

const migrations = Object.fromEntries(
  Object.entries(import.meta.glob<Migration>('./migrations/*.ts', { eager: true })).map(
    ([path, migration]) => [basename(path, '.ts'), migration],
  ),
);

/** SQLite can roll schema changes back; saying so makes an interrupted migration leave nothing. */
class TransactionalSqliteAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class TransactionalSqliteDialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return new TransactionalSqliteAdapter();
  }
}

const MOST_STATEMENTS = 500;

/** Kysely prepares each query anew, which costs more than running a short one. */
function reuseStatements(database: Sqlite.Database): void {
  const prepare = database.prepare.bind(database);
  const statements = new Map<string, Sqlite.Statement>();
  database.prepare = ((sql: string) => {
    if (statements.size >= MOST_STATEMENTS) statements.clear();
    if (!statements.has(sql)) statements.set(sql, prepare(sql));
    return statements.get(sql);
  }) as typeof prepare;
}

/** Opens the database and brings its schema up to date. */
export async function openDatabase({ dataDir }: Settings): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const database = new Sqlite(join(dataDir, 'separatrix.sqlite'));
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  reuseStatements(database);
  const db = new Kysely<Tables>({ dialect: new TransactionalSqliteDialect({ database }) });

  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) {
    await db.destroy();
    throw new Error(`The database in ${dataDir} cannot be opened: ${(error as Error).message}`, {
      cause: error,
    });
  }
  return db;
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_CONSTRAINT_UNIQUE';
}

export function isForeignKeyViolation(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_CONSTRAINT_FOREIGNKEY';
}

/** The time as columns hold it. */
export function now(offsetMs = 0): string {
  return new Date(Date.now() + offsetMs).toISOString();
}
