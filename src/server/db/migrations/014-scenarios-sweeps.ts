import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const key = (column: Column): Column => column.primaryKey().notNull();
const required = (column: Column): Column => column.notNull();
const partOf =
  (reference: string) =>
  (column: Column): Column =>
    column.notNull().references(reference).onDelete('cascade');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema
      .createTable('scenarios')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', partOf('workspaces.id'))
      .addColumn('name', 'text', required)
      .addColumn('twin', 'text', required)
      .addColumn('version', 'integer', required)
      .addColumn('updated_at', 'text', required)
      .addColumn('content', 'text', required),
    schema.createIndex('scenarios_by_workspace').on('scenarios').column('workspace_id'),
    schema
      .createTable('sweeps')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', partOf('workspaces.id'))
      .addColumn('account_id', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('twin_name', 'text', required)
      .addColumn('created_at', 'text', required)
      .addColumn('plan', 'text', required)
      // The large columns come last, so that SQLite can list sweeps without reading through them.
      .addColumn('origin', 'text', required)
      .addColumn('base', 'text', required),
    schema.createIndex('sweeps_by_workspace').on('sweeps').column('workspace_id'),
    schema
      .createTable('sweep_points')
      .addColumn('sweep_id', 'text', partOf('sweeps.id'))
      .addColumn('number', 'integer', required)
      .addColumn('parameter_values', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('job_id', 'text', (column) => column.unique())
      .addColumn('runner', 'text')
      .addColumn('keeps_file', 'integer', required)
      .addColumn('file_id', 'text', (column) => column.references('files.id').onDelete('set null'))
      .addColumn('outcome', 'text')
      .addPrimaryKeyConstraint('sweep_points_key', ['sweep_id', 'number']),
    schema.createIndex('sweep_points_by_file').on('sweep_points').column('file_id'),
  ];
  for (const statement of statements) await statement.execute();
}
