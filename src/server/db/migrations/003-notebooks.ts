import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();
const partOf =
  (reference: string) =>
  (column: Column): Column =>
    column.notNull().references(reference).onDelete('cascade');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('notebooks')
    .addColumn('id', 'text', (column) => column.primaryKey().notNull())
    .addColumn('workspace_id', 'text', partOf('workspaces.id'))
    .addColumn('name', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('updated_at', 'text', required)
    // The content comes last, so that SQLite can list notebooks without reading through it.
    .addColumn('content', 'text', required)
    .addUniqueConstraint('notebooks_name_per_workspace', ['workspace_id', 'name'])
    .execute();
  await schema
    .createTable('notebook_tokens')
    .addColumn('token_hash', 'text', (column) => column.primaryKey().notNull())
    .addColumn('workspace_id', 'text', partOf('workspaces.id'))
    .addColumn('session_hash', 'text', partOf('user_tokens.token_hash'))
    .addColumn('expires_at', 'text', required)
    .execute();
}
