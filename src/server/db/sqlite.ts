import {
  SqliteAdapter,
  SqliteDialect,
  type Dialect,
  type SqliteDatabase,
  type SqliteStatement,
} from 'kysely';
import Sqlite from 'libsql';
import { LRUCache } from 'lru-cache';

const MAX_STATEMENTS = 500;
const BUSY_TIMEOUT_MS = 5000;
const LARGE_TEXT_LENGTH = 2 ** 20;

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

const isLarge = (value: unknown): boolean =>
  typeof value === 'string' && value.length > LARGE_TEXT_LENGTH;

function openSqlite(path: string): SqliteDatabase {
  const database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  database.exec('pragma synchronous = FULL; pragma foreign_keys = ON');
  // Kysely prepares each query anew, which costs more than running a short one.
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: MAX_STATEMENTS,
    memoMethod: (sql) => database.prepare(sql),
  });

  function prepare(sql: string): SqliteStatement {
    const statement = statements.memo(sql);
    // A statement keeps a copy of its last parameters, which can be a whole input or notebook.
    const usedWith = (parameters: readonly unknown[]): Sqlite.Statement => {
      if (parameters.some(isLarge)) statements.delete(sql);
      return statement;
    };
    return {
      reader: statement.reader,
      all: (parameters) => usedWith(parameters).all(parameters),
      run: (parameters) => usedWith(parameters).run(parameters),
      iterate: (parameters) => usedWith(parameters).iterate(parameters),
    };
  }

  return {
    // SQLite rolls back by itself on a full disk, and a failed `rollback` would hide that cause.
    prepare: (sql) => prepare(sql === 'rollback' && !database.inTransaction ? 'select 1' : sql),
    close() {
      // The connection really closes only when its statements have been collected, so the log is
      // moved into the file now. If that fails the log stays, and the next start reads it.
      try {
        database.exec('pragma busy_timeout = 0; pragma wal_checkpoint(truncate)');
      } catch {}
      statements.clear();
      database.close();
    },
  };
}

export const sqliteDialect = (path: string): Dialect =>
  new TransactionalSqliteDialect({ database: openSqlite(path) });
