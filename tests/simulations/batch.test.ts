import { expect, test } from 'vitest';
import { scratchFiles, storedIds } from '../support/clusterSettings.ts';
import { findTwin } from '../../src/twins/registry.ts';
import { detailOf, expectClose, fileCalls, sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import {
  endlessPayload,
  hasSteps,
  presetPayload,
  startRun,
  waitFor,
} from '../support/simulations.ts';

const workspace = sharedWorkspace({ SEPARATRIX_SIMULATION_THREADS: '1' });

test("each twin's first SPX suite is time-dependent, and every suite has an input", async () => {
  const visitor = workspace.server.client();
  const suites = await succeed(visitor.get('/dicts/simulation_suites/'));
  const twins = await succeed(visitor.get('/dicts/digital_twins/'));
  expect(twins).toHaveLength(14);
  for (const { id } of twins) {
    const suite = suites.find((one) => one.digital_twin.id === id && one.simulator.key === 'SPX');
    const query = `digital_twin_id=${id}&simulation_type_id=${suite.simulation_type.id}&simulator_id=${suite.simulator.id}&preset_id=${suite.preset.id}`;
    const { default_input } = await succeed(
      visitor.get(`/dicts/simulation_suites/default_input2?${query}`),
    );
    expect(default_input.time_step).toBeGreaterThan(0);
  }
});

test('a run ends with its file mapped, and keeps its input and machine', async () => {
  const { account, server } = workspace;
  const payload = await presetPayload(account, { steps_num: 5, colour: 'red' });
  const run = await waitFor(account, await startRun(account, payload));
  expect(run).toMatchObject({
    status: { name: 'done' },
    progress: { completed: 5, total: 5 },
    reason: null,
    input: payload.input,
    warnings: expect.arrayContaining([expect.stringContaining('colour')]),
    file: { file_source: 'simulated', device_name: run.digital_twin.name },
  });
  const file = fileCalls(account, run.file!);
  const keys =
    'IP Q95 TE NE Q MEP PBP MCE TCL TCV TCC PSI_AXIS PSI_BOUNDARY COIL_CURRENTS PROBES FLUX_LOOPS';
  expect(file.graphs).toEqual(expect.arrayContaining(keys.split(' ')));
  for (const key of file.graphs) expect((await file.json(key)).assumed_units, key).toEqual([]);

  const { machine } = findTwin('isttok2024')!;
  const { time_step, ip } = payload.input as Record<string, number>;
  const current = (await file.json('IP')).data;
  expectClose(
    current.x,
    [0, 1, 2, 3, 4].map((step) => step * time_step),
  );
  expectClose(current.y, Array(5).fill(ip), 0.02);
  expect((await file.json('COIL_CURRENTS')).series_names).toEqual(
    machine.circuits.map(({ name }) => name),
  );
  expectClose((await file.json('TCL')).data.y, [...machine.limiter, machine.limiter[0]]);
  const stored = await server.services.db
    .selectFrom('simulation_inputs')
    .select('machine')
    .where('simulation_id', '=', run.id)
    .executeTakeFirstOrThrow();
  expect(stored.machine).toBe(JSON.stringify(machine));

  const again = await waitFor(account, await startRun(account, { ...payload, parent_id: run.id }));
  expect(again.parent_id).toBe(run.id);
  expect((await fileCalls(account, again.file!).json('IP')).data).toEqual(current);
  const page = await succeed(account.get(`${account.workspace}/simulations/?page_size=1&page=2`));
  expect(page).toMatchObject({ count: 2, results: [{ id: run.id, file: { id: file.id } }] });

  await succeed(account.delete(file.path));
  expect(await waitFor(account, run.id)).not.toHaveProperty('file');
});

test('static equilibria are drawn against their step', async () => {
  const { account } = workspace;
  const payload = await presetPayload(
    account,
    { steps_num: 2 },
    { preset: 'equilibrium', type: 'static' },
  );
  const { file } = await waitFor(account, await startRun(account, payload));
  expect(await fileCalls(account, file!).json('MEP')).toMatchObject({
    units: { x: 'step' },
    data: { x: [0, 1] },
  });
});

test('a run that loses its plasma says why, and keeps what it computed', async () => {
  const { account } = workspace;
  const payload = await presetPayload(account, { steps_num: 2000, vertical_stability_mode: 1 });
  const [first] = payload.input.steps as { signals: number[] }[];
  payload.input.steps = [first, { step: 40, signals: first.signals.map((signal) => -20 * signal) }];
  const run = await waitFor(account, await startRun(account, payload));
  expect([run.status.name, run.reason]).toEqual([
    'failed',
    expect.stringMatching(/^Step \d+: .*plasma/),
  ]);
  const file = fileCalls(account, run.file!);
  for (const key of ['IP', 'MEP'])
    expect((await file.json(key, 'limit=1')).time_count).toBe(run.progress.completed);
});

test.each<[object, object, string, RegExp]>([
  [{ steps_num: 0 }, {}, 'input.steps_num', /at least 1/],
  [{ steps: [] }, {}, 'input.steps', /At least one step \(number 0\)/],
  [{ steps: [{ step: 0, signals: [1] }] }, {}, 'input.steps.0.signals', /8/],
  [{}, { digital_twin: 'jet' }, 'digital_twin', /d3d2024/],
  [{}, { type: 'static' }, 'preset', /equilibrium/],
  [{}, { parent_id: 'none' }, 'parent_id', /no such simulation/],
])('%j %j is refused at once', async (changes, fields, attr, message) => {
  const { account } = workspace;
  const payload = { ...(await presetPayload(account, changes)), ...fields };
  const answer = await account.post(`${account.workspace}/simulations/`, payload);
  expect([answer.status, answer.body.errors[0].attr]).toEqual([400, attr]);
  expect(detailOf(answer)).toMatch(message);
});

test('an input too large for the thread of requests is checked and kept like any other', async () => {
  const { account } = workspace;
  const payload = await presetPayload(account, { steps_num: 2 });
  const { signals } = (payload.input.steps as { signals: number[] }[])[0];
  const steps = Array.from({ length: 20_000 }, (_, step) => ({ step, signals }));
  const withSteps = (given) => ({ ...payload, input: { ...payload.input, steps: given } });
  const refused = await account.post(
    `${account.workspace}/simulations/`,
    withSteps([...steps, { step: 7 }]),
  );
  expect([refused.status, refused.body.errors[0].attr]).toEqual([400, 'input.steps.20000.step']);

  const { input, ...summary } = await waitFor(account, await startRun(account, withSteps(steps)));
  expect([summary.status.name, input.steps]).toEqual(['done', steps]);
  expect(
    await succeed(account.get(`${account.workspace}/simulations/${summary.id}/status/`)),
  ).toEqual(summary);
});

test.each([
  ['\uFEFF', 201],
  ['{', 400],
])('a request that begins with %j answers %i', async (start, status) => {
  const { account } = workspace;
  const answer = await fetch(`${account.url}/api${account.workspace}/simulations/`, {
    method: 'POST',
    headers: { ...account.headers, 'content-type': 'application/json' },
    body: start + JSON.stringify(await presetPayload(account, { steps_num: 1 })),
  });
  expect(answer.status).toBe(status);
});

test('cancelling keeps the steps of a running simulation, and skips a waiting one', async () => {
  const { account } = workspace;
  const payload = await endlessPayload(account);
  const running = await startRun(account, payload);
  const waiting = await startRun(account, payload);
  const cancel = (id: string) =>
    succeed(account.post(`${account.workspace}/simulations/${id}/cancel/`));
  expect((await waitFor(account, running, hasSteps)).status.name).toBe('running');
  const failed = { status: { name: 'failed' }, reason: 'Cancelled.', cancelled: true };
  expect(await cancel(waiting)).toMatchObject({ ...failed, progress: { completed: 0 } });
  const run = await cancel(running);
  expect(run).toMatchObject(failed);
  expect((await fileCalls(account, run.file).json('IP')).time_count).toBe(run.progress.completed);
  expect(await cancel(running)).toEqual(run);
});

test('deleting a workspace stops its runs and leaves nothing', async () => {
  const { server } = workspace;
  const account = await server.register();
  await succeed(account.post('/workspaces/', { name: 'Another' }));
  await waitFor(account, await startRun(account, await endlessPayload(account)), hasSteps);
  await succeed(account.delete(account.workspace));
  expect(server.services.runs.active).toEqual([]);
  expect(await scratchFiles(server.dataDir)).toEqual([]);
});

test('a twin is made while a long run holds every thread, and its job leaves nothing', async () => {
  const { server } = workspace;
  const account = await server.register();
  const running = await startRun(account, await endlessPayload(account));
  await waitFor(account, running, hasSteps);
  const twins = `${account.workspace}/twins/`;
  const replica = await succeed(account.get(`${twins}hl3/replica/`));
  await succeed(account.post(twins, { name: 'Mine', replica }));
  expect(await server.services.jobs.listRunning()).toMatchObject([{ id: running }]);
  expect(await storedIds(server.dataDir, account.workspaceId)).toEqual([]);
  await succeed(account.post(`${account.workspace}/simulations/${running}/cancel/`));
});

test('closing the request for a twin cancels its job', async () => {
  const { server } = workspace;
  const account = await server.register();
  const twins = `${account.workspace}/twins/`;
  const replica = await succeed(account.get(`${twins}hl3/replica/`));
  const caller = new AbortController();
  const request = fetch(`${account.url}/api${twins}`, {
    method: 'POST',
    headers: { ...account.headers, 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'Unwanted', replica }),
    signal: caller.signal,
  });
  const polling = { timeout: 60_000, interval: 10 };
  await expect.poll(() => server.services.jobs.listRunning(), polling).toHaveLength(1);
  caller.abort();
  await expect(request).rejects.toThrow('aborted');
  await expect.poll(() => storedIds(server.dataDir, account.workspaceId), polling).toEqual([]);
  expect(await server.services.jobs.listRunning()).toEqual([]);
  expect((await succeed(account.get(twins))).filter(({ drawn }) => drawn)).toEqual([]);
});
