import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Kysely, Migrator, sql, SqliteAdapter, type Dialect, type Migration } from 'kysely';
import type { Settings } from '../settings.ts';
import { sqliteDialect } from './sqlite.ts';
import type { Tables } from './tables.ts';

/**
 * A connection or a transaction. Transactions run one at a time, so code inside one must use only that
 * transaction's handle, or it would wait for itself.
 */
export type Database = Kysely<Tables>;
type DatabaseLocation = Pick<Settings, 'dataDir' | 'databaseUrl'>;

export const DATABASE_FILE = 'separatrix.sqlite';

const migrations = Object.fromEntries(
  Object.entries(import.meta.glob<Migration>('./migrations/*.ts', { eager: true })).map(
    ([path, migration]) => [basename(path, '.ts'), migration],
  ),
);

export const isSqlite = (db: Database): boolean =>
  db.getExecutor().adapter instanceof SqliteAdapter;

/** Lists the names of the migrations that have run, in order. */
export async function appliedMigrations(db: Database): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === 'kysely_migration')) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).toSorted();
}

async function dialectOf({ dataDir, databaseUrl }: DatabaseLocation): Promise<Dialect> {
  if (databaseUrl) return (await import('./postgres.ts')).postgresDialect(databaseUrl);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  return sqliteDialect(join(dataDir, DATABASE_FILE));
}

/** Connects without writing anything, and refuses a database that a newer version has migrated. */
export async function connectDatabase(location: DatabaseLocation): Promise<Database> {
  const db = new Kysely<Tables>({ dialect: await dialectOf(location) });
  try {
    if ((await appliedMigrations(db)).every((name) => name in migrations)) return db;
    throw new Error('it was written by a newer version of Separatrix. Upgrade to use it.');
  } catch (error) {
    await db.destroy();
    const where = location.databaseUrl ? 'at DATABASE_URL' : `in ${location.dataDir}`;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Error(`The database ${where} cannot be opened: ${message}`, { cause: error });
  }
}

/** @param last The last migration to run. By default all of them run. */
export async function migrate(db: Database, last?: string): Promise<void> {
  if (isSqlite(db)) await sql`pragma journal_mode = WAL`.execute(db);
  const migrator = new Migrator({ db, provider: { getMigrations: async () => migrations } });
  const { error } = await (last ? migrator.migrateTo(last) : migrator.migrateToLatest());
  if (!error) return;
  throw new Error(`The database cannot be brought up to date: ${(error as Error).message}`, {
    cause: error,
  });
}

const codeOf = (error: unknown): string => (error as { code?: string } | undefined)?.code ?? '';

export function isUniqueViolation(error: unknown): boolean {
  return ['SQLITE_CONSTRAINT_UNIQUE', '23505'].includes(codeOf(error));
}

export function isForeignKeyViolation(error: unknown): boolean {
  return ['SQLITE_CONSTRAINT_FOREIGNKEY', '23503'].includes(codeOf(error));
}

/** PostgreSQL refuses to look for a NUL character or an outsized number, where SQLite finds nothing. */
export function isUnstorableValue(error: unknown): boolean {
  return ['22021', '22003', '22P02'].includes(codeOf(error));
}

/** Returns the present time plus an offset, in the form in which columns hold it. */
export function now(offsetMs = 0): string {
  return new Date(Date.now() + offsetMs).toISOString();
}
