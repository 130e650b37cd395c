import Sqlite from 'better-sqlite3';
import { SqliteAdapter, SqliteDialect, type Dialect } from 'kysely';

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

/** SQLite rolls back by itself on a full disk, and a failed `rollback` would hide that cause. */
function allowNeedlessRollback(database: Sqlite.Database): void {
  const prepare = database.prepare.bind(database);
  database.prepare = ((sql: string) =>
    prepare(sql === 'rollback' && !database.inTransaction ? 'select 1' : sql)) as typeof prepare;
}

export function sqliteDialect(path: string): Dialect {
  const database = new Sqlite(path);
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  reuseStatements(database);
  allowNeedlessRollback(database);
  return new TransactionalSqliteDialect({ database });
}
