/**
 * A run's input is kept in a row if it is small. A large one is an object in the store, beside the
 * workspace's files, because a row of that size would hold up every other request each time that it was written or read.
 */
import { Readable } from 'node:stream';
import type { Database } from '../db/database.ts';
import { notFound } from '../http/errors.ts';
import type { Core } from '../core.ts';
import { removeWithRows } from '../storage/looseObjects.ts';
import { findSimulation, type SimulationRow } from './records.ts';

export const inputKey = ({
  workspace_id,
  id,
}: Pick<SimulationRow, 'workspace_id' | 'id'>): string => `${workspace_id}/${id}`;

export async function inputContent(
  { db, storage }: Core,
  row: SimulationRow,
): Promise<Buffer | Readable> {
  if (row.input_object_bytes) {
    return storage.read(inputKey(row)).catch(async (error: unknown) => {
      // This answers 404 if the run has been deleted meanwhile.
      await findSimulation(db, row.workspace_id, row.id);
      throw error;
    });
  }
  const { input } = await db
    .selectFrom('simulation_inputs')
    .select('input')
    .where('simulation_id', '=', row.id)
    .executeTakeFirstOrThrow(() => notFound('Simulation'));
  return Buffer.from(input);
}

/** Returns the JSON of `fields` with the run's input added. The input is sent as stored, and not parsed. */
export async function withInput(
  core: Core,
  row: SimulationRow,
  fields: object,
): Promise<Buffer | Readable> {
  const head = Buffer.from(`${JSON.stringify(fields).slice(0, -1)},"input":`);
  const tail = Buffer.from('}');
  const content = await inputContent(core, row);
  if (!(content instanceof Readable)) return Buffer.concat([head, content, tail]);
  async function* parts(): AsyncGenerator<Buffer> {
    yield head;
    yield* content as Readable;
    yield tail;
  }
  return Readable.from(parts(), { objectMode: false }).once('close', () => content.destroy());
}

export async function deleteWithInput(core: Core, row: SimulationRow): Promise<void> {
  const deleteRows = (db: Database): Promise<unknown> =>
    db.deleteFrom('simulations').where('id', '=', row.id).execute();
  await (row.input_object_bytes
    ? removeWithRows(core, inputKey(row), deleteRows)
    : deleteRows(core.db));
}
