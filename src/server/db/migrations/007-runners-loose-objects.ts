import type { Kysely } from 'kysely';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('simulations').addColumn('runner', 'text').execute();
  await schema
    .createTable('loose_objects')
    .addColumn('key', 'text', (column) => column.primaryKey().notNull())
    .addColumn('remove_after', 'text', (column) => column.notNull())
    .execute();
}
