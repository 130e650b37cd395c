/** The server must accept, in a later request, any name that it has made up or tidied. */
import { afterAll, expect, test } from 'vitest';
import { startCappedServer } from '../support/cappedServer.ts';
import { hdf5File } from '../support/hdf5.ts';
import { register, succeed } from '../support/serverClient.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

const server = await startCappedServer();
afterAll(() => server.stop());
const account = await register(server.url);

test('a name whose letters split in two when they are composed', async () => {
  const { id, name } = await succeed(account.post('/workspaces/', { name: '\u0958'.repeat(200) }));
  expect((await succeed(account.patch(`/workspaces/${id}/`, { name }))).name).toBe(name);
});

test("the name and the details of a run's output", async () => {
  const payload = { ...(await presetPayload(account, { steps_num: 1 })), name: '𝛽'.repeat(100) };
  const { file } = await waitFor(account, await startRun(account, payload));
  const { id, original_name, device_name, description } = file!;
  const content = await succeed(account.get(`${account.workspace}/files/${id}/download/`));
  const copy = await account.upload(content, original_name, {
    device_name: device_name!,
    description: description!,
  });
  expect(copy.original_name).toBe(original_name);
});

test('a label that comes from a long name in the file', async () => {
  const radius = `/${'x'.repeat(300)}`;
  const te = { data: [1, 2, 3, 4, 5, 6], shape: [2, 3], units: 'eV' };
  const file = await account.upload(hdf5File({ time: [0, 1], [radius]: [0, 0.5, 1], te }));
  const map = `${account.workspace}/files/${file.id}/graphs/TE/map/`;
  const sources = { x: '/time', extra_dimension: radius, y: '/te' };
  const draft = Object.entries(sources).map(([variable, source]) => ({ variable, source }));
  const { mapping } = await succeed(account.post(map, draft));
  expect(mapping[1].label).toBe('x'.repeat(200));
  expect((await succeed(account.post(map, mapping))).mapping).toEqual(mapping);
});

test('a file with a path that no request could name is refused', async () => {
  const { body } = await account.tryUpload(hdf5File({ ['x'.repeat(5000)]: [1, 2] }));
  expect(body.errors[0].detail).toContain('5,001 characters');
});
