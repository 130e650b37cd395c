import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { RECORDED } from '../../src/data/output/contents.ts';
import { copyOfStoredFolder, known } from './storedFolder.ts';
import { scratchPath } from '../support/hdf5.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { Client } from '../support/serverClient.ts';
import { fileCalls } from '../data/support.ts';

test("each of a run's quantities has a graph, also in a run of the first release", async () => {
  const server = await startTestServer({ SEPARATRIX_DATA_DIR: copyOfStoredFolder() });
  onTestFinished(() => server.close());
  const owner = new Client(server.url, { cookie: known.cookie });
  const files = `/workspaces/${known.workspace}/files/`;
  const { results } = await succeed(owner.get(files));
  const stored = results.find(({ file_source }) => file_source === 'simulated');
  const path = scratchPath('run.h5');
  writeFileSync(path, await succeed(owner.get(`${files}${stored.id}/download/`)));
  const account = await server.register();
  const fresh = fileCalls(account, await account.upload(path));

  expect(stored.graphs).toEqual(fresh.graphs);
  const sources = [];
  for (const key of fresh.graphs) {
    const served = await fresh.json(key, 'limit=2');
    expect(await succeed(owner.get(`${files}${stored.id}/graphs/${key}/?limit=2`))).toEqual(served);
    sources.push(...served.mapping.map(({ source }) => source));
  }
  // The first release did not store the line-averaged density.
  expect(RECORDED.map(({ name }) => `/${name}`).filter((each) => !sources.includes(each))).toEqual([
    '/ne_line',
  ]);
});

test('a stored scan of equilibria that was uploaded gains them too, against its steps', async () => {
  const folder = copyOfStoredFolder();
  const database = new Sqlite(join(folder, 'separatrix.sqlite'));
  database.exec(`
    update files set file_source = 'uploaded';
    update mappings set mapping = replace(mapping, '"/time","source_unit":"s"', '"/step","source_unit":"step","label":"Equilibrium"')
    where file_id in (select id from files where original_name like 'ISTTOK%')`);
  database.close();
  const server = await startTestServer({ SEPARATRIX_DATA_DIR: folder });
  onTestFinished(() => server.close());
  const owner = new Client(server.url, { cookie: known.cookie });
  const files = `/workspaces/${known.workspace}/files/`;
  const { results } = await succeed(owner.get(files));
  const runs = results.filter(({ graphs }) => graphs.includes('CHI_E'));
  expect(runs).toMatchObject([{ original_name: expect.stringContaining('ISTTOK') }]);
  const { units } = await succeed(owner.get(`${files}${runs[0].id}/graphs/CHI_E/`));
  expect(units).toMatchObject({ x: 'step', y: 'm^2/s' });
});
