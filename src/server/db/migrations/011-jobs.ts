import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();

/** Unfinished runs are not copied here: each start of a server queues those that have no job. */
export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('jobs')
    .addColumn('id', 'text', (column) => column.primaryKey().notNull())
    .addColumn('position', 'integer', (column) => column.notNull().unique())
    .addColumn('kind', 'text', required)
    .addColumn('account_id', 'text', required)
    .addColumn('lane', 'text', required)
    .addColumn('input_bytes', 'integer', required)
    .addColumn('payload', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('attempts_left', 'integer', required)
    .addColumn('runner', 'text')
    .addColumn('output', 'text')
    .execute();
  await schema.createIndex('jobs_by_state').on('jobs').columns(['state', 'position']).execute();
  // A run's attempts are now counted by its job.
  await schema.alterTable('simulations').dropColumn('attempts').execute();
}
