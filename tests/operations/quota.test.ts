import { statSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { faultOf, startCappedServer } from '../support/cappedServer.ts';
import { newStoreSettings } from '../support/clusterSettings.ts';
import { dischargeFile, longTraceFile } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { register, succeed, uploadForm } from '../support/serverClient.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

const shot = dischargeFile({ frames: 2 });
const { size } = statSync(shot);
const quota = Math.round(2.5 * size);
const OVER = '413 quota_exceeded';
const server = await startCappedServer({
  SEPARATRIX_QUOTA_BYTES: `${quota}`,
  ...(await newStoreSettings()),
});
afterAll(() => server.stop());

test("a quota covers all of an owner's workspaces, whoever uploads, and deleting frees it", async () => {
  const owner = await register(server.url);
  const editor = await register(server.url);
  await owner.admit(editor, 'EDITOR');
  const second = `/workspaces/${(await succeed(owner.post('/workspaces/', { name: 'Second' }))).id}`;
  await succeed(owner.post(`${second}/files/`, await uploadForm(shot)));
  const editorsUpload = async () =>
    editor.post(`${owner.workspace}/files/`, await uploadForm(shot));
  await succeed(editorsUpload());
  expect(await succeed(editor.get(`${owner.workspace}/storage/`))).toEqual({
    workspace_bytes: size,
    used_bytes: 2 * size,
    quota_bytes: quota,
    disk_full: false,
  });

  expect(faultOf(await editorsUpload())).toBe(OVER);
  expect(faultOf(await owner.tryUpload(longTraceFile(200_000)))).toBe(OVER);
  await editor.upload(shot);
  await succeed(owner.delete(`${second}/`));
  await succeed(editorsUpload());
});

test('uploads at once cannot pass the quota together', async () => {
  const account = await register(server.url);
  const answers = await Promise.all(Array.from({ length: 8 }, () => account.tryUpload(shot)));
  expect(answers.map(faultOf).toSorted()).toEqual([
    ...Array(2).fill('201 undefined'),
    ...Array(6).fill(OVER),
  ]);
});

test('past the quota nothing is added, but a run keeps its output and a notebook its edits', async () => {
  const account = await register(server.url);
  const notebooks = `${account.workspace}/notebooks/`;
  const content = notebookOf('ψ');
  const { id } = await succeed(account.post(notebooks, { name: 'n', content }));
  const used = async () => (await succeed(account.get(`${account.workspace}/storage/`))).used_bytes;
  expect(await used()).toBe(Buffer.byteLength(JSON.stringify(content)));

  const payload = await presetPayload(account, { steps_num: 2 });
  const run = await waitFor(account, await startRun(account, payload));
  expect(run.file!.original_size).toBeGreaterThan(quota);
  expect(faultOf(await account.post(`${account.workspace}/simulations/`, payload))).toBe(OVER);
  expect(faultOf(await account.post(notebooks, { name: 'm', content }))).toBe(OVER);
  await succeed(account.put(`${notebooks}${id}/`, { version: 1, content: notebookOf('1', '2') }));
});
