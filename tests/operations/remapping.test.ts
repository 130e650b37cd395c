import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { RECORDED } from '../../src/data/output/contents.ts';
import { fileCalls } from '../data/support.ts';
import { hdf5File, scratchPath } from '../support/hdf5.ts';
import { discharge } from '../support/hdf5Discharge.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { Client } from '../support/serverClient.ts';
import { copyOfStoredFolder, known } from './storedFolder.ts';

const FILES = `/workspaces/${known.workspace}/files/`;
const OF_RUN = `file_id in (select id from files where file_source = 'simulated')`;

async function upgrade(edits = '') {
  const folder = copyOfStoredFolder();
  const database = new Sqlite(join(folder, 'separatrix.sqlite'));
  database.exec(edits);
  database.close();
  const server = await startTestServer({ SEPARATRIX_DATA_DIR: folder });
  onTestFinished(() => server.close());
  const owner = new Client(server.url, { cookie: known.cookie });
  const { results } = await succeed(owner.get(FILES));
  const { id } = results.find(({ file_source }) => file_source === 'simulated');
  const graph = (key: string) => succeed(owner.get(`${FILES}${id}/graphs/${key}/?limit=2`));
  return { server, owner, graph, run: await succeed(owner.get(`${FILES}${id}/`)) };
}

test('a run of the first release gets the graphs that it would get today', async () => {
  const { server, owner, graph, run } = await upgrade();
  const path = scratchPath('run.h5');
  writeFileSync(path, await succeed(owner.get(`${FILES}${run.id}/download/`)));
  const account = await server.register();
  const fresh = fileCalls(account, await account.upload(path));

  expect(run).toMatchObject({
    graphs: fresh.graphs,
    convention: fresh.convention,
    remapping: false,
  });
  const sources = [];
  for (const key of fresh.graphs) {
    const served = await fresh.json(key, 'limit=2');
    expect(await graph(key)).toEqual(served);
    sources.push(...served.mapping.map(({ source }) => source));
  }
  const stored = (await fresh.mapping('IP')).sources.map((source) => source.path);
  const recorded = RECORDED.map(({ name }) => `/${name}`).filter((each) => stored.includes(each));
  expect(recorded.filter((each) => !sources.includes(each))).toEqual([]);
  expect((await graph('V_RESISTIVE')).mapping[1].source).toBe('/v_loop');
  expect((await graph('VLOOP')).mapping[1].source).not.toBe('/v_loop');
});

test('a file that was edited in the first release keeps what was mapped and cleared, and gains the rest', async () => {
  const { graph, run } = await upgrade(`
    update files set last_update_time = '2030-01-01T00:00:00.000Z';
    delete from mappings where graph_id = 'TI' and ${OF_RUN};
    update mappings set mapping = replace(mapping, '/q95', '/q_axis') where graph_id = 'Q95' and ${OF_RUN};
    update mappings set mapping = replace(mapping, '"source_unit":"A"', '"source_unit":"kA"')
    where graph_id = 'IP' and ${OF_RUN}`);
  expect(run.graphs).toEqual(expect.arrayContaining(['TE', 'CHI_E', 'NE_VOLUME']));
  expect(run.graphs.filter((key) => ['TI', 'NE_AVG'].includes(key))).toEqual([]);
  expect((await graph('Q95')).mapping[1].source).toBe('/q_axis');
  expect((await graph('IP')).mapping[1].source_unit).toBe('kA');
});

test('a new recogniser corrects every stored file unasked, except where a person chose', async () => {
  const folder = scratchPath('data');
  const before = await startTestServer({ SEPARATRIX_DATA_DIR: folder });
  const account = await before.register();
  const file = fileCalls(account, await account.upload(hdf5File(discharge().tree)));
  await succeed(file.map('TE', []));
  await succeed(
    file.map('Q95', [
      { variable: 'x', source: '/time' },
      { variable: 'y', source: '/kappa' },
    ]),
  );
  const rows = ({ services }) =>
    services.db.selectFrom('mappings').selectAll().orderBy('graph_id').execute();
  const right = await rows(before);
  // An older recogniser missed one graph, and gave a wrong mapping to another.
  const { db } = before.services;
  await db
    .updateTable('mappings')
    .set({ graph_id: 'LI' })
    .where('graph_id', '=', 'KAPPA')
    .execute();
  await db.updateTable('files').set({ recogniser: 'older' }).execute();
  await before.close();

  const after = await startTestServer({ SEPARATRIX_DATA_DIR: folder });
  onTestFinished(() => after.close());
  await expect.poll(() => rows(after), { timeout: 60_000 }).toEqual(right);
  expect(right.map(({ graph_id }) => graph_id)).not.toContain('TE');
});

test("a factor that a person put in a unit is not applied twice, now that the file's own is read", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  const account = await server.register();
  const rogowski = { data: [1, 2], attributes: { units: 'A', conversion: 2.5e4 } };
  const file = fileCalls(account, await account.upload(hdf5File({ time: [0, 1], rogowski })));
  const mapping = [
    { variable: 'x', source: '/time' },
    { variable: 'y', source: '/rogowski', source_unit: '2.5e4 A' },
  ];
  const body = { name: 'Coil', type: '0D', file_id: file.id, mapping };
  const { id } = await succeed(account.post(`${account.workspace}/graphs/`, body));
  await server.services.db.updateTable('files').set({ recogniser: 'unrecorded choices' }).execute();
  expect((await file.json(id)).data.y).toEqual([2.5e4, 5e4]);
});
