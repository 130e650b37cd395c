import type { Compilable, CompiledQuery } from 'kysely';
import type { Database } from './database.ts';

/**
 * Speeds up a look-up of one row that every request makes. Building its SQL costs more than running it,
 * so the SQL is built once. The query's only parameters must be the texts that it is given, in their order.
 */
export function precompiled<Row, Texts extends string[]>(
  build: (db: Database, ...texts: Texts) => Compilable<Row>,
): (db: Database, ...texts: Texts) => Promise<Row | undefined> {
  const compiled = new WeakMap<Database, CompiledQuery<Row>>();
  return async (db, ...parameters) => {
    const query = compiled.get(db) ?? build(db, ...parameters).compile();
    compiled.set(db, query);
    return (await db.executeQuery<Row>({ ...query, parameters })).rows[0];
  };
}
