import {
  CompiledQuery,
  PostgresDialect,
  PostgresDriver,
  type DatabaseConnection,
  type Dialect,
  type PostgresPool,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import { Outage } from '../outage.ts';

export const databaseOutage = (cause: unknown): Outage =>
  new Outage('database_unavailable', 'The database cannot be reached.', cause);

export function connectionOptions(connectionString: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString,
    types,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
  };
}

/**
 * A process that hangs while it holds the lock loses it after a minute. That limit is set in each
 * transaction, because a pooler would refuse it as a parameter of the connection.
 */
const TAKE_TRANSACTION_LOCK = `select set_config('idle_in_transaction_session_timeout', '60s', true),
  pg_advisory_xact_lock(7370, 1)`;

/** Runs transactions one at a time, as SQLite does, so that the same queries are correct on both. */
class SerialTransactionsDriver extends PostgresDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
    settings: TransactionSettings,
  ): Promise<void> {
    await super.beginTransaction(connection, settings);
    if (settings.accessMode === 'read only') return;
    await connection.executeQuery(CompiledQuery.raw(TAKE_TRANSACTION_LOCK));
  }
}

/** The error classes 08 and 57 mean a lost connection and a shutdown. Any other is the query's fault. */
function rethrow(error: unknown): never {
  const isQueryFault = error instanceof pg.DatabaseError && !/^(08|57)/.test(error.code ?? '');
  throw isQueryFault ? error : databaseOutage(error);
}

export function postgresDialect(url: string): Dialect {
  // A broken connection fails the query that uses it, and the pool replaces it.
  const connections = new pg.Pool(connectionOptions(url))
    .on('error', () => {})
    .on('connect', (client) => client.on('error', () => {}));
  const pool = {
    end: () => connections.end(),
    async connect() {
      const client = await connections.connect().catch((error: unknown) => {
        throw databaseOutage(error);
      });
      return {
        query: (text: string, values: unknown[]) => client.query(text, values).catch(rethrow),
        release: () => client.release(),
      };
    },
  } as unknown as PostgresPool;
  return Object.assign(new PostgresDialect({ pool }), {
    createDriver: () => new SerialTransactionsDriver({ pool }),
  });
}
