import { sql, type Kysely } from 'kysely';
import { isSqlite, type Database } from '../db/database.ts';

type Row = Record<string, unknown>;
type AnyTables = Kysely<Record<string, Row>>;

/** Lists the tables so that each comes after those that it refers to. */
async function tablesInOrder(sqlite: Database): Promise<string[]> {
  const ordered = new Set<string>();
  async function add(table: string): Promise<void> {
    const { rows: parents } = await sql<{ table: string }>`
      select "table" from pragma_foreign_key_list(${table})`.execute(sqlite);
    for (const parent of parents) if (parent.table !== table) await add(parent.table);
    ordered.add(table);
  }
  for (const { name } of await sqlite.introspection.getTables()) await add(name);
  return [...ordered];
}

/** Reads a few rows at a time, since one notebook or input can be many megabytes. */
async function* rowsOf(db: Database, table: string): AsyncGenerator<Row> {
  const all = (db as unknown as AnyTables).selectFrom(table).selectAll();
  if (isSqlite(db)) return yield* all.stream();
  await sql`declare copied cursor for ${sql.raw(all.compile().sql)}`.execute(db);
  for (let isMore = true; isMore;) {
    const { rows } = await sql<Row>`fetch 8 from copied`.execute(db);
    yield* rows;
    isMore = rows.length > 0;
  }
  await sql`close copied`.execute(db);
}

/**
 * Replaces all rows of `to` with those of `from`. Both must have the same schema, and at least one must
 * be SQLite. A PostgreSQL database must be passed as a transaction.
 */
export async function copyRows(from: Database, to: Database): Promise<void> {
  for (const table of await tablesInOrder(isSqlite(from) ? from : to)) {
    const insert = (to as unknown as AnyTables).insertInto(table);
    await (to as unknown as AnyTables).deleteFrom(table).execute();
    for await (const row of rowsOf(from, table)) await insert.values(row).execute();
  }
}
