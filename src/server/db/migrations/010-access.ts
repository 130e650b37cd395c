import { sql, type ColumnDefinitionBuilder as Column, type Kysely } from 'kysely';

const required = (column: Column): Column => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const statements = [
    schema
      .alterTable('notebooks')
      .addColumn('save_ids', 'text', (column) => column.notNull().defaultTo('')),
    schema.alterTable('users').addColumn('disabled_at', 'text'),
    schema
      .alterTable('users')
      .addColumn('trusted', 'integer', (column) => column.notNull().defaultTo(0)),
    schema
      .createTable('admissions')
      .addColumn('token_hash', 'text', (column) => column.primaryKey().notNull())
      .addColumn('expires_at', 'text', required),
    schema
      .createTable('lost_workspaces')
      .addColumn('user_id', 'text', (column) =>
        column.notNull().references('users.id').onDelete('cascade'),
      )
      .addColumn('workspace_id', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('reason', 'text', required)
      .addPrimaryKeyConstraint('lost_workspaces_key', ['user_id', 'workspace_id']),
    schema
      .createTable('notebook_runs')
      .addColumn('simulation_id', 'text', (column) =>
        column.primaryKey().notNull().references('simulations.id').onDelete('cascade'),
      )
      .addColumn('token_hash', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
  // The oldest account is the one that set the server up.
  await sql`update users set trusted = 1
    where id = (select id from users order by created_at limit 1)`.execute(db);
}
