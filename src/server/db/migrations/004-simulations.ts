import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema
      .createTable('simulations')
      .addColumn('id', 'text', (column) => column.primaryKey().notNull())
      .addColumn('number', 'integer', (column) => column.notNull().unique())
      .addColumn('workspace_id', 'text', (column) =>
        column.notNull().references('workspaces.id').onDelete('cascade'),
      )
      .addColumn('parent_id', 'text')
      .addColumn('file_id', 'text', (column) => column.references('files.id').onDelete('set null'))
      .addColumn('suite', 'text', required)
      .addColumn('grid_size', 'integer', required)
      .addColumn('stepped', 'integer', required)
      .addColumn('listed', 'integer', required)
      .addColumn('status', 'text', required)
      .addColumn('attempts', 'integer', required)
      .addColumn('completed', 'integer', required)
      .addColumn('total', 'integer', required)
      .addColumn('warnings', 'text', required)
      .addColumn('reason', 'text')
      .addColumn('created_at', 'text', required),
    schema
      .createIndex('simulations_by_workspace')
      .on('simulations')
      .columns(['workspace_id', 'number']),
    schema.createIndex('simulations_by_status').on('simulations').columns(['status', 'number']),
    schema.createIndex('simulations_by_file').on('simulations').column('file_id'),
    // Inputs have their own table: one can be many megabytes, and a run's row changes twice a second.
    schema
      .createTable('simulation_inputs')
      .addColumn('simulation_id', 'text', (column) =>
        column.primaryKey().notNull().references('simulations.id').onDelete('cascade'),
      )
      .addColumn('machine', 'text', required)
      .addColumn('input', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
}
