/**
 * `schema-007` is a data folder of the first release, with its files gzipped, its database as SQL, and what that
 * release answered about it. Never rewrite it: later migrations prove themselves on it.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'libsql';
import { expect } from 'vitest';
import { scratchPath } from '../support/hdf5.ts';
import { Client, PASSWORD, succeed } from '../support/serverClient.ts';

const STORED = join(import.meta.dirname, 'schema-007');
export const known = JSON.parse(readFileSync(join(STORED, 'answers.json'), 'utf8'));

const FILES = join(STORED, 'files', known.workspace);
const contentOf = (id: string) => gunzipSync(readFileSync(join(FILES, `${id}.gz`)));

export function copyOfStoredFolder(): string {
  const folder = scratchPath('data');
  const files = join(folder, 'files', known.workspace);
  mkdirSync(files, { recursive: true });
  for (const id of readdirSync(FILES).map((name) => basename(name, '.gz')))
    writeFileSync(join(files, id), contentOf(id));
  const database = new Sqlite(join(folder, 'separatrix.sqlite'));
  database.exec('pragma foreign_keys = OFF');
  database.exec(readFileSync(join(STORED, 'separatrix.sql'), 'utf8'));
  database.close();
  return folder;
}

/** A file may have gained graphs since. A run's NE_AVG was its volume average, which has moved. */
const allowingMoreGraphs = (answer: object): object =>
  JSON.parse(JSON.stringify(answer), (key, value) =>
    key === 'graphs' && Array.isArray(value)
      ? expect.arrayContaining(value.filter((id) => id !== 'NE_AVG'))
      : value,
  );

/** Answers may have gained fields since, and must have lost or changed none. */
export async function expectStoredData(url: string): Promise<void> {
  const owner = new Client(url, { cookie: known.cookie });
  for (const [path, answer] of Object.entries<object>(known.answers)) {
    expect(await succeed(owner.get(path)), path).toMatchObject(allowingMoreGraphs(answer));
  }
  const runs = await succeed(owner.get(`/workspaces/${known.workspace}/simulations/?search=run+1`));
  expect(runs.results.map(({ name }) => name)).toEqual(['Run 1']);
  const files = `/workspaces/${known.workspace}/files/`;
  for (const key of known.keys) {
    for (const { id } of (await succeed(new Client(url, { 'x-api-key': key }).get(files)))
      .results) {
      const content = await succeed(owner.get(`${files}${id}/download/`));
      expect(content.equals(contentOf(id))).toBe(true);
    }
  }
  await succeed(new Client(url).post('/auth/login/', { email: known.email, password: PASSWORD }));
}
