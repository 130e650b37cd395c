import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { DEFAULT_PLASMA_SHAPE } from '../../src/model/replica/replica.ts';
import { writeReplica } from '../../src/model/replica/write.ts';
import { scratchPath } from '../support/hdf5.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { PROGRAM } from '../support/serverProcess.ts';
import { startRun, waitFor } from '../support/simulations.ts';
import { smallMachine } from './support.ts';

const server = await startTestServer();
afterAll(() => server.close());
const bare = writeReplica({ shapes: smallMachine(), plasmaShape: DEFAULT_PLASMA_SHAPE });

test('a drawing becomes a twin of its workspace alone, and its runs outlive it', async () => {
  const account = await server.register();
  const stranger = await server.register();
  const twins = `${account.workspace}/twins/`;
  const refused = await account.post(twins, { name: 'Bare', replica: bare });
  expect(refused.body.errors).toEqual([
    {
      code: 'invalid',
      attr: 'replica',
      detail: expect.stringContaining('Coil 1: Turns not entered.'),
    },
  ]);

  const replica = await succeed(account.get(`${twins}hl3/replica/`));
  const { id } = await succeed(account.post(twins, { name: 'Mine', replica }));
  expect((await account.post(twins, { name: 'Mine', replica })).status).toBe(400);
  expect(await succeed(account.get(`${twins}${id}/replica/`))).toEqual(replica);

  const query = `digital_twin_id=${id}&simulation_type_id=evolution&simulator_id=SPX&preset_id=flat-top`;
  const { default_input } = await succeed(
    account.get(`${account.workspace}/simulation_suites/default_input/?${query}`),
  );
  const payload = {
    digital_twin: id,
    type: 'evolution',
    simulator: 'SPX',
    preset: 'flat-top',
    input: { ...default_input, steps_num: 5 },
  };
  expect((await stranger.post(`${stranger.workspace}/simulations/`, payload)).status).toBe(400);

  const runId = await startRun(account, payload);
  await succeed(account.delete(`${twins}${id}/`));
  const run = await waitFor(account, runId);
  expect(run).toMatchObject({ status: { name: 'done' }, digital_twin: { name: 'Mine' } });
  const { data } = await succeed(
    account.get(`${account.workspace}/files/${run.file.id}/graphs/IP/`),
  );
  expect(data.y[4] / replica.separatrix.discharge.plasmaCurrent).toBeCloseTo(1, 1.5);
});

test('the command line names what a drawing lacks, and simulates it with the suggested values', async () => {
  const path = scratchPath('small.json');
  const output = scratchPath('out.h5');
  writeFileSync(path, `\uFEFF${JSON.stringify(bare)}`);
  const simulate = (...flags) =>
    spawnSync(process.execPath, [PROGRAM, 'simulate', path, '-o', output, ...flags], {
      encoding: 'utf8',
    });
  const refused = simulate();
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(/Vessel 1: Resistivity not entered.*--use-suggested/s);

  expect(simulate('--use-suggested').status).toBe(0);
  const account = await server.register();
  expect((await account.upload(output)).graphs).toEqual(
    expect.arrayContaining(['IP', 'MEP', 'TCC']),
  );
});
