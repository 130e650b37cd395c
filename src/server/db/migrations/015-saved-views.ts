import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('saved_views')
    .addColumn('id', 'text', (column) => column.primaryKey().notNull())
    .addColumn('workspace_id', 'text', (column) =>
      column.notNull().references('workspaces.id').onDelete('cascade'),
    )
    .addColumn('user_id', 'text')
    .addColumn('name', 'text', required)
    .addColumn('updated_at', 'text', required)
    .addColumn('query', 'text', required)
    .addColumn('layout', 'text', required)
    .addColumn('sources', 'text', required)
    .addColumn('thumbnail', 'text')
    // A personal view ends with its user's membership. A shared view has no user, and stays.
    .addForeignKeyConstraint(
      'saved_views_membership',
      ['workspace_id', 'user_id'],
      'memberships',
      ['workspace_id', 'user_id'],
      (constraint) => constraint.onDelete('cascade'),
    )
    .execute();
  await schema
    .createIndex('saved_views_by_workspace')
    .on('saved_views')
    .column('workspace_id')
    .execute();
  await schema.createIndex('saved_views_by_user').on('saved_views').column('user_id').execute();
}
