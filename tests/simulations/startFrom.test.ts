import { expect, test } from 'vitest';
import { detailOf, fileCalls, sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { openSteppedRun, presetPayload, startRun, waitFor } from '../support/simulations.ts';

const workspace = sharedWorkspace();
const run = async (payload) =>
  waitFor(workspace.account, await startRun(workspace.account, payload));
const currentOf = async ({ file }) => (await fileCalls(workspace.account, file).json('IP')).data;
const from = (payload, { id }, step) => ({ ...payload, start_from: { simulation_id: id, step } });

test('a run starts from a step of another, also of one that did so itself and outlived its origin', async () => {
  const { account } = workspace;
  const payload = await presetPayload(account, { steps_num: 12 });
  const first = await run(payload);
  const { x, y } = await currentOf(first);
  const second = await run(from(payload, first, 4));
  expect(second).toMatchObject({
    status: { name: 'done' },
    parent_id: first.id,
    start_from: { simulation_id: first.id, step: 4, name: first.name },
    progress: { completed: 12, total: 12 },
    warnings: [],
  });
  expect(await currentOf(second)).toMatchObject({ x: x.slice(4), y: y.slice(4) });

  await succeed(account.delete(`${account.workspace}/simulations/${first.id}/`));
  expect((await currentOf(await run(from(payload, second, 9)))).y).toEqual(y.slice(9));

  const refusal = async (body) =>
    detailOf(await account.post(`${account.workspace}/simulations/`, body));
  expect(await refusal(from(payload, second, 3))).toMatch(/has the steps 4 to 11/);
  expect(await refusal(from(payload, first, 3))).toMatch(/no such simulation/);
  expect(await refusal({ ...from(payload, second, 5), simulator: 'SPX_FINE' })).toMatch(
    /must be SPX/,
  );
  const short = { ...payload, input: { ...payload.input, steps_num: 5 } };
  expect(await refusal(from(short, second, 5))).toMatch(/must be above 5/);
});

test('a run that another simulator made is computed again with a warning', async () => {
  const { account, server } = workspace;
  const payload = await presetPayload(account, { steps_num: 4 });
  const first = await run(payload);
  await server.services.db
    .updateTable('simulation_inputs')
    .set({ version: '0.1.0' })
    .where('simulation_id', '=', first.id)
    .execute();
  const warnings = [expect.stringContaining('another version of the simulator')];
  expect(await run(from(payload, first, 2))).toMatchObject({ warnings });
  const path = `${account.workspace}/simulations/${first.id}/linear_model/?step=2`;
  expect(await succeed(account.get(path))).toMatchObject({ warnings });
});

test('a saved stepped run can be continued and linearised', async () => {
  const { account } = workspace;
  const payload = await presetPayload(account, { steps_num: 4 });
  const [start] = payload.input.steps;
  const original = await openSteppedRun(account, payload, 'save=true');
  const modelPath = `${account.workspace}/simulations/${original.id}/linear_model/`;
  const outputs = [];
  for (const step of [start, { step: 1, ne_avg: 0.2 }, { step: 2 }, { step: 3 }])
    outputs.push((await succeed(original.step(step, `linear_model=${step.step === 2}`))).output);

  const linear = await succeed(account.get(`${modelPath}?step=2`));
  expect(linear).toEqual({ ...outputs[2].linear_model, warnings: [] });
  expect(linear.step).toBe(2);
  expect(linear.states.map(({ name }) => name)).toEqual([
    ...Array(23).fill(expect.stringMatching(/^diffused_currents\/0\.\d{3}$/)),
    'ip',
  ]);
  expect(linear.outputs[0]).toEqual({ name: 'ip', unit: 'A', value: outputs[2].out_params.ip });
  expect(detailOf(await account.get(`${modelPath}?step=4`))).toMatch(/has the steps 0 to 3/);

  const continued = await openSteppedRun(account, from(payload, original, 1));
  expect(detailOf(await continued.step({ step: 2 }))).toMatch(/must be 1/);
  for (const step of [1, 2, 3])
    expect((await succeed(continued.step({ step }))).output.out_params).toEqual(
      outputs[step].out_params,
    );
  const unsaved = await account.get(
    `${account.workspace}/simulations/${continued.id}/linear_model/?step=2`,
  );
  expect(detailOf(unsaved)).toMatch(/were not kept/);
});

test('a run and its file have the flags of the limits that it reached', async () => {
  const payload = await presetPayload(workspace.account, { steps_num: 30, ip_fixed_steps: 30 });
  const [start] = payload.input.steps;
  payload.input.steps = [
    { ...start, bt_evolution: 0.5 },
    { step: 29, bt_evolution: 0.1 },
  ];
  const { flags, warnings, reason, file, progress } = await run(payload);
  const crossing = flags.find(({ kind }) => kind === 'q');
  expect(crossing.time).toBe(crossing.step * payload.input.time_step);
  expect(warnings).toContain(crossing.message);
  expect(flags.at(-1)).toMatchObject({ kind: 'disruption', step: progress.completed });
  expect(reason).toContain(flags.at(-1).message);
  expect(file.flags).toEqual(flags);
});
