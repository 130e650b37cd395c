import type { Kysely } from 'kysely';

interface Run {
  id: string;
  number: number;
  workspace_id: string;
  listed: number;
  suite: string;
  ordinal: number;
  name: string;
  search_text: string;
}

export async function up(db: Kysely<{ simulations: Run }>): Promise<void> {
  const table = db.schema.alterTable('simulations');
  await table.addColumn('ordinal', 'integer', (column) => column.notNull().defaultTo(0)).execute();
  for (const name of ['name', 'search_text'])
    await table.addColumn(name, 'text', (column) => column.notNull().defaultTo('')).execute();

  const runs = await db
    .selectFrom('simulations')
    .select(['id', 'workspace_id', 'suite'])
    .where('listed', '=', 1)
    .orderBy('number')
    .execute();
  const counts = new Map<string, number>();
  for (const { id, workspace_id, suite } of runs) {
    const ordinal = (counts.get(workspace_id) ?? 0) + 1;
    counts.set(workspace_id, ordinal);
    const name = `Run ${ordinal}`;
    const parts = Object.values<{ name: string }>(JSON.parse(suite)).map((part) => part.name);
    const search_text = [name, ...parts].join('\n').normalize('NFKC').toLowerCase();
    await db
      .updateTable('simulations')
      .set({ ordinal, name, search_text })
      .where('id', '=', id)
      .execute();
  }
}
