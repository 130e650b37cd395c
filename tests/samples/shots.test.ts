import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { detailOf, sharedWorkspace, type Uploaded } from '../data/support.ts';
import { sharedPath } from '../support/shared.ts';
import { inFolder, scratchFile, zipOf, type Files } from '../support/shots.ts';

const workspace = sharedWorkspace();

const folderOf = (name: string) => sharedPath(`samples/public/${name}`);
const filesOf = (name: string): Files =>
  Object.fromEntries(
    readdirSync(folderOf(name)).map((file) => [file, readFileSync(join(folderOf(name), file))]),
  );

test.each([
  ['imas_vest', false, ['IP', 'TE', 'COIL_CURRENTS', 'PROBES']],
  ['imas_vest', true, ['IP', 'TE', 'COIL_CURRENTS', 'PROBES']],
  ['imas_53550', false, ['MEP', 'IP', 'TE', 'Q']],
  ['imas_53550', true, ['MEP', 'IP', 'TE', 'Q']],
])('the pulse %s (deflated: %s) has the graphs of all its files', async (name, deflated, keys) => {
  const files = filesOf(name);
  const zip = zipOf(inFolder(name, files), { deflated });
  const pulse = await workspace.upload(scratchFile('pulse.zip', zip));
  const parts: Uploaded[] = [];
  for (const file of Object.keys(files).filter((file) => file !== 'master.h5')) {
    parts.push(await workspace.upload(join(folderOf(name), file)));
  }
  const graphsOfParts = new Set(parts.flatMap(({ graphs }) => graphs));
  expect(pulse.graphs).toEqual(expect.arrayContaining([...keys, ...graphsOfParts]));
  for (const key of keys) {
    const having = parts.filter(({ graphs }) => graphs.includes(key));
    const ofParts = await Promise.all(having.map(async (part) => (await part.json(key)).data));
    expect(ofParts, key).toContainEqual((await pulse.json(key)).data);
  }
});

test('master.h5 alone is stored, and has no graphs', async () => {
  expect((await workspace.upload(join(folderOf('imas_vest'), 'master.h5'))).graphs).toEqual([]);
});

test('the files of two pulses in one folder are not joined', async () => {
  const { 'magnetics.h5': magnetics } = filesOf('imas_vest');
  const zip = zipOf({ ...filesOf('imas_53550'), 'magnetics.h5': magnetics });
  expect(detailOf(await workspace.account.tryUpload(zip))).toMatch(/not one shot/);
});

test('g-files of different machines are not a series', async () => {
  const answer = await workspace.account.tryUpload(zipOf(filesOf('geqdsk')));
  expect(detailOf(answer)).toMatch(/not one shot: g13127.1050, g145419.02100, step.geqdsk/);
});
