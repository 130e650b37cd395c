import type { Kysely } from 'kysely';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .alterTable('simulations')
    .addColumn('flags', 'text', (column) => column.notNull().defaultTo('[]'))
    .execute();
  await schema.alterTable('simulations').addColumn('start_from', 'text').execute();
  await schema.alterTable('files').addColumn('flags', 'text').execute();
  for (const column of ['history', 'steps', 'version'])
    await schema.alterTable('simulation_inputs').addColumn(column, 'text').execute();
}
