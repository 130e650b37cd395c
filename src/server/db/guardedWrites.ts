import {
  Kysely,
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
} from 'kysely';
import type { Database } from './database.ts';

/** A guard throws if a write must not happen. It runs in the write's own transaction. */
type Guard = (trx: Database) => Promise<unknown>;

/**
 * Writes to these tables are not guarded, and they hold nothing that a user saved. A refused upload must
 * still clear its note in `loose_objects`. A change of password ends the caller's own sign-in, and must
 * then still be able to write the new one.
 */
const UNGUARDED_WRITE = /^(insert into|update|delete from) "(loose_objects|user_tokens)"/;

const needsGuard = ({ query, sql }: CompiledQuery): boolean =>
  query.kind !== 'SelectQueryNode' && !UNGUARDED_WRITE.test(sql);

interface OpenTransaction {
  trx: Database;
  isAllowed: boolean;
  commit(): Promise<void>;
  rollBack(): Promise<void>;
}

/** Passes queries on to the real database, so it holds a real connection only during a transaction. */
class GuardedConnection implements DatabaseConnection {
  readonly #db: Database;
  readonly #guard: Guard;
  transaction?: OpenTransaction;

  constructor(db: Database, guard: Guard) {
    this.#db = db;
    this.#guard = guard;
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const run = (db: Database): Promise<QueryResult<Row>> =>
      db.executeQuery(query as CompiledQuery<Row>);
    const open = this.transaction;
    if (!needsGuard(query) || open?.isAllowed) return run(open?.trx ?? this.#db);
    if (!open)
      return this.#db.transaction().execute((trx) => this.#guard(trx).then(() => run(trx)));
    await this.#guard(open.trx);
    open.isAllowed = true;
    return run(open.trx);
  }

  streamQuery<Row>(query: CompiledQuery, chunkSize = 1): AsyncIterableIterator<QueryResult<Row>> {
    const executor = (this.transaction?.trx ?? this.#db).getExecutor();
    return executor.stream(query as CompiledQuery<Row>, chunkSize);
  }

  /** The real transaction lasts until the promise that it waits for is settled. */
  begin(): Promise<void> {
    return new Promise((begun, failed) => {
      const ended: Promise<void> = this.#db.transaction().execute(
        (trx) =>
          new Promise<void>((finish, abandon) => {
            this.transaction = {
              trx,
              isAllowed: false,
              commit() {
                finish();
                return ended;
              },
              rollBack() {
                abandon(new Error('The transaction was rolled back.'));
                return ended.catch(() => {});
              },
            };
            begun();
          }),
      );
      ended.catch(failed);
    });
  }
}

/**
 * Returns the same database, except that `guard` must pass before each write. Transactions run one at a
 * time, so nothing can change between the guard's check and the write.
 */
export function withGuardedWrites(db: Database, guard: Guard): Database {
  const executor = db.getExecutor();
  const driver: Driver = {
    init: async () => {},
    destroy: async () => {},
    acquireConnection: async () => new GuardedConnection(db, guard),
    releaseConnection: async () => {},
    beginTransaction: (connection: GuardedConnection) => connection.begin(),
    commitTransaction: (connection: GuardedConnection) => connection.transaction!.commit(),
    rollbackTransaction: async (connection: GuardedConnection) =>
      connection.transaction?.rollBack(),
  };
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => executor.adapter,
      createQueryCompiler: () => executor,
      createIntrospector: () => db.introspection,
    },
  });
}
