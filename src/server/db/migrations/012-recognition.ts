import type { Kysely } from 'kysely';

interface Tables {
  files: { uploaded_on: string; last_update_time: string; recogniser: string };
}

/** Every stored file is now out of date, and is mapped again once the server runs. */
export async function up(db: Kysely<Tables>): Promise<void> {
  const { schema } = db;
  await schema
    .alterTable('files')
    .addColumn('recogniser', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  await schema.alterTable('files').addColumn('recognition', 'text').execute();
  await schema.alterTable('mappings').addColumn('coordinate', 'text').execute();
  await schema
    .createTable('chosen_graphs')
    .addColumn('file_id', 'text', (column) =>
      column.notNull().references('files.id').onDelete('cascade'),
    )
    .addColumn('graph_id', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('chosen_graphs_key', ['file_id', 'graph_id'])
    .execute();
  // Until now, an edit of a mapping left no trace but the file's update time.
  await db
    .updateTable('files')
    .set({ recogniser: 'unrecorded choices' })
    .whereRef('last_update_time', '!=', 'uploaded_on')
    .execute();
}
