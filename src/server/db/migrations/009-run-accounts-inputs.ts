import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable('simulations')
    .addColumn('account_id', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  await db.schema.alterTable('simulations').addColumn('input_object_bytes', 'integer').execute();
  // Earlier runs do not record who started them, and count as the owner's.
  await sql`
    update simulations
    set account_id = (select owner_id from workspaces where workspaces.id = workspace_id)`.execute(
    db,
  );
}
