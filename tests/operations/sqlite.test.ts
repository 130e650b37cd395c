import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { connectDatabase, DATABASE_FILE, migrate } from '../../src/server/db/database.ts';
import { scratchPath } from '../support/hdf5.ts';

test('a large value is written once, and the file alone is whole after closing', async () => {
  const dataDir = scratchPath('data');
  const copy = scratchPath('copy');
  const db = await connectDatabase({ dataDir });
  await migrate(db);
  await sql`create table notes (text text)`.execute(db);
  const text = 'ψ'.repeat(1_100_000);
  await sql`insert into notes values (${text})`.execute(db);
  await sql`insert into notes values (${text}) returning 1`.execute(db);
  await db.destroy();

  mkdirSync(copy);
  copyFileSync(join(dataDir, DATABASE_FILE), join(copy, DATABASE_FILE));
  const copied = await connectDatabase({ dataDir: copy });
  expect((await sql`select text from notes`.execute(copied)).rows).toEqual([{ text }, { text }]);
  await copied.destroy();
});
