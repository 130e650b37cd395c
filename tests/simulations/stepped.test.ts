import { expect, test } from 'vitest';
import { detailOf, expectClose, fileCalls, sharedWorkspace } from '../data/support.ts';
import { startTestServer, succeed } from '../support/server.ts';
import { openSteppedRun, presetPayload, startRun, waitFor } from '../support/simulations.ts';

const workspace = sharedWorkspace({ SEPARATRIX_STEPPED_RUNS: '2' });

async function prepare(changes: object, account = workspace.account) {
  const payload = await presetPayload(account, changes);
  const [first] = payload.input.steps as { step: number; signals: number[] }[];
  return { payload, first };
}

test('steps give what a batch run gives, and a missing or null value holds', async () => {
  const { account } = workspace;
  const { payload, first } = await prepare({ steps_num: 4 });
  payload.input.steps = [first];
  const run = await openSteppedRun(account, payload, 'save=False');
  const outputs = [];
  for (const step of [first, { step: 1 }, { step: 2, signals: null }, { ...first, step: 3 }]) {
    const { status, body, headers } = await run.step(step, 'profiles=true');
    expect([status, body.id, body.output.ok, body.output.step]).toEqual([
      201,
      run.id,
      true,
      step.step,
    ]);
    expect(headers.get('server-timing')).toMatch(/^solver;dur=\d/);
    outputs.push(body.output.out_params);
  }
  const keys = 'ip r_mag z_mag kappa q95 boundary coil_currents loops probes'.split(' ');
  expect(Object.keys(outputs[0])).toEqual(expect.arrayContaining(keys));
  const past = await run.step({ step: 4 });
  expect([past.status, detailOf(past)]).toEqual([400, expect.stringMatching(/steps_num is 4/)]);
  expect((await run.abort()).status).toBe(204);
  for (const list of ['simulations', 'files']) {
    expect((await succeed(account.get(`${account.workspace}/${list}/`))).count).toBe(0);
  }

  const batch = fileCalls(
    account,
    (await waitFor(account, await startRun(account, payload))).file!,
  );
  expectClose(
    (await batch.json('IP')).data.y,
    outputs.map(({ ip }) => ip),
  );
  expectClose(
    (await batch.json('TE')).data.y,
    outputs.map(({ profiles }) => profiles.te),
  );
});

test('a refused step changes nothing, and an aborted saved run keeps its steps', async () => {
  const { account } = workspace;
  const { payload, first } = await prepare({});
  const run = await openSteppedRun(account, payload, 'save=True');
  for (const [step, attr] of [
    [{ ...first, step: 1 }, 'step'],
    [{ step: 0 }, 'signals'],
    [{ step: 0, signals: [1] }, 'signals'],
    [{ ...first, ech1: [1] }, 'ech1'],
  ] as const) {
    const { status, body } = await run.step(step);
    expect([status, body.errors[0].attr]).toEqual([400, attr]);
  }
  await succeed(run.step(first));
  const twice = await Promise.all([run.step({ step: 1, typo: 1 }), run.step({ step: 1, typo: 1 })]);
  expect(twice.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 400]);
  expect(twice.find(({ status }) => status === 201)!.body.output.warnings).toEqual([
    expect.stringContaining('typo'),
  ]);
  await succeed(run.abort());
  const [saved] = (await succeed(account.get(`${account.workspace}/simulations/`))).results;
  expect(saved).toMatchObject({ id: run.id, status: { name: 'done' }, progress: { completed: 2 } });
  expect((await fileCalls(account, saved.file).json('MEP')).shape).toEqual([2, 65, 65]);
  expect(detailOf(await run.step({ step: 2 }))).toMatch(/aborted/);
});

test('a lost plasma is not ok, says why, and ends the run', async () => {
  const { payload, first } = await prepare({ vertical_stability_mode: 1 });
  const run = await openSteppedRun(workspace.account, payload);
  let { output } = await succeed(run.step(first));
  const signals = first.signals.map((signal) => -20 * signal);
  while (output.ok) ({ output } = await succeed(run.step({ step: output.step + 1, signals })));
  expect(output.reason).toMatch(/plasma/);
  expect(detailOf(await run.step({ step: output.step + 1 }))).toContain(output.reason);
});

test('an input that the machine cannot take is refused, and holds no place', async () => {
  const { account } = workspace;
  const { payload } = await prepare({ r_mag: 40 });
  const answer = await account.post(`${account.workspace}/simulations/init/?save=1`, payload);
  expect([answer.status, answer.body.errors[0].attr]).toEqual([400, 'input.r_mag']);
  expect(workspace.server.services.runs.active).toEqual([]);
});

test('an account has a cap on open runs', async () => {
  const { account } = workspace;
  const { payload } = await prepare({});
  const init = () => account.post(`${account.workspace}/simulations/init/`, payload);
  const answers = await Promise.all([init(), init(), init()]);
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 201, 429]);
  const { id } = answers.find(({ status }) => status === 201)!.body;
  await succeed(account.delete(`${account.workspace}/simulations/abort/${id}/`));
  expect((await init()).status).toBe(201);
});

test('an idle run is ended', async () => {
  const server = await startTestServer({ SEPARATRIX_STEPPED_IDLE_SECONDS: '1' });
  const account = await server.register();
  const { payload, first } = await prepare({}, account);
  const run = await openSteppedRun(account, payload);
  expect((await waitFor(account, run.id)).reason).toMatch(/No step came for 1 s/);
  expect(detailOf(await run.step(first))).toMatch(/No step came/);
  await server.close();
});
