import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { RECORDED } from '../../src/data/output/contents.ts';
import { copyOfStoredFolder, known } from '../operations/storedFolder.ts';
import { scratchPath } from '../support/hdf5.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { Client } from '../support/serverClient.ts';
import { fileCalls } from './support.ts';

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
  expect(RECORDED.map(({ name }) => `/${name}`).filter((each) => !sources.includes(each))).toEqual(
    [],
  );
});
