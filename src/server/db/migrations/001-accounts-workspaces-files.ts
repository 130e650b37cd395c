import type { ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

const key = (column: Column): Column => column.primaryKey().notNull();
const required = (column: Column): Column => column.notNull();
const unique = (column: Column): Column => column.notNull().unique();
const partOf =
  (table: string) =>
  (column: Column): Column =>
    column.notNull().references(`${table}.id`).onDelete('cascade');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema
      .createTable('users')
      .addColumn('id', 'text', key)
      .addColumn('email', 'text', unique)
      .addColumn('password_hash', 'text', required)
      .addColumn('first_name', 'text', required)
      .addColumn('last_name', 'text', required)
      .addColumn('organization', 'text')
      .addColumn('email_verified_at', 'text')
      .addColumn('preferences', 'text')
      .addColumn('created_at', 'text', required),
    schema
      .createTable('user_tokens')
      .addColumn('token_hash', 'text', key)
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('purpose', 'text', required)
      .addColumn('expires_at', 'text', required),
    schema.createIndex('user_tokens_by_user').on('user_tokens').column('user_id'),
    schema
      .createTable('workspaces')
      .addColumn('id', 'text', key)
      .addColumn('owner_id', 'text', (column) => column.notNull().references('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('description', 'text')
      .addColumn('preferences', 'text')
      .addColumn('access', 'text', required)
      .addColumn('created_at', 'text', required)
      .addUniqueConstraint('workspaces_name_per_owner', ['owner_id', 'name']),
    schema
      .createTable('memberships')
      .addColumn('workspace_id', 'text', partOf('workspaces'))
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('role', 'text', required)
      .addColumn('created_at', 'text', required)
      .addPrimaryKeyConstraint('memberships_key', ['workspace_id', 'user_id']),
    schema.createIndex('memberships_by_user').on('memberships').column('user_id'),
    schema
      .createTable('invites')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', partOf('workspaces'))
      .addColumn('token_hash', 'text', unique)
      .addColumn('role', 'text', required)
      .addColumn('accepted_by', 'text', (column) =>
        column.references('users.id').onDelete('cascade'),
      )
      .addColumn('created_at', 'text', required)
      .addColumn('expires_at', 'text', required),
    schema
      .createTable('api_keys')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', required)
      .addColumn('user_id', 'text', required)
      .addColumn('alias', 'text', required)
      .addColumn('key_hash', 'text', unique)
      .addColumn('created_at', 'text', required)
      // A key ends with its creator's membership.
      .addForeignKeyConstraint(
        'api_keys_membership',
        ['workspace_id', 'user_id'],
        'memberships',
        ['workspace_id', 'user_id'],
        (constraint) => constraint.onDelete('cascade'),
      ),
    schema
      .createTable('files')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', partOf('workspaces'))
      .addColumn('original_name', 'text', required)
      .addColumn('original_size', 'bigint', required)
      .addColumn('file_source', 'text', required)
      .addColumn('device_name', 'text')
      .addColumn('shot_number', 'text')
      .addColumn('description', 'text')
      .addColumn('experiment_purpose', 'text')
      .addColumn('session_leader', 'text')
      .addColumn('simulation_date', 'text')
      .addColumn('device_config', 'text')
      .addColumn('device_year', 'text')
      .addColumn('device_first_wall_material', 'text')
      .addColumn('search_text', 'text', required)
      .addColumn('uploaded_on', 'text', required)
      .addColumn('last_update_time', 'text', required),
    schema.createIndex('files_by_workspace').on('files').columns(['workspace_id', 'uploaded_on']),
    schema
      .createTable('mappings')
      .addColumn('file_id', 'text', partOf('files'))
      .addColumn('graph_id', 'text', required)
      .addColumn('mapping', 'text', required)
      .addPrimaryKeyConstraint('mappings_key', ['file_id', 'graph_id']),
    schema
      .createTable('feedback')
      .addColumn('id', 'text', key)
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('message', 'text', required)
      .addColumn('page', 'text')
      .addColumn('created_at', 'text', required),
    schema
      .createTable('rate_counts')
      .addColumn('bucket', 'text', key)
      .addColumn('hits', 'integer', required)
      .addColumn('expires_at', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
}
