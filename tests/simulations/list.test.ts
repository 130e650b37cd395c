import { expect, test } from 'vitest';
import { sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { endlessPayload, presetPayload, startRun, waitFor } from '../support/simulations.ts';

const workspace = sharedWorkspace();

test('runs are named, renamed with their files, filtered and deleted', async () => {
  const { account } = workspace;
  const runs = `${account.workspace}/simulations/`;
  const namesOf = async (query) =>
    (await succeed(account.get(`${runs}?${query}`))).results.map(({ name }) => name);
  const payload = await presetPayload(account, { steps_num: 1 });
  const first = await waitFor(account, await startRun(account, payload));
  const named = await waitFor(
    account,
    await startRun(account, { ...payload, name: ' Ψ scan 5% ' }),
  );
  const endless = await startRun(account, await endlessPayload(account));
  expect([first.file!.original_name, named.file!.original_name]).toEqual([
    'ISTTOK-Run-1.h5',
    'ISTTOK-Ψ-scan-5.h5',
  ]);
  expect(await namesOf('')).toEqual(['Run 3', 'Ψ scan 5%', 'Run 1']);
  expect(await namesOf('search=isttok+ψ')).toEqual(['Ψ scan 5%']);
  expect(await namesOf('search=%25')).toEqual(['Ψ scan 5%']);
  expect(await namesOf('status=under_way')).toEqual(['Run 3']);

  expect((await account.delete(`${runs}${endless}/`)).status).toBe(409);
  await succeed(account.patch(`${runs}${endless}/`, { name: 'Too long' }));
  await succeed(account.post(`${runs}${endless}/cancel/`));
  expect(await namesOf('status=cancelled')).toEqual(['Too long']);
  expect(await namesOf('status=failed')).toEqual([]);

  expect((await account.patch(`${runs}${first.id}/`, { name: ' ' })).status).toBe(400);
  const renamed = await succeed(account.patch(`${runs}${first.id}/`, { name: 'Baseline' }));
  expect(renamed.file.original_name).toBe('ISTTOK-Baseline.h5');
  await succeed(account.delete(`${runs}${first.id}/`));
  expect(await namesOf('status=done')).toEqual(['Ψ scan 5%']);
  const files = await succeed(account.get(`${account.workspace}/files/?search=baseline`));
  expect(files.results.map(({ id }) => id)).toEqual([first.file!.id]);
});

test('a run from a file is described by that file, and by no preset', async () => {
  const { account } = workspace;
  const payload = await presetPayload(account, { steps_num: 1 });
  const run = await waitFor(
    account,
    await startRun(account, { ...payload, preset: 'none', input_file: 'shot-7.json' }),
  );
  expect(run.preset).toMatchObject({ key: 'none', name: 'shot-7.json' });
  expect(run.file!.description).toBe('Discharge evolution, from “shot-7.json”');
});
