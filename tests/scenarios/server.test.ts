import { expect, test } from 'vitest';
import { addScenario, shortScenario } from '../support/scenarios.ts';
import { succeed } from '../support/server.ts';
import { startRun, waitFor } from '../support/simulations.ts';
import { expectClose, fileCalls, sharedWorkspace } from '../data/support.ts';

const SLOW = { timeout: 120_000 };
const workspace = sharedWorkspace();

const design = (scenario) =>
  workspace.account.post(`${workspace.account.workspace}/scenarios/design/`, { scenario });
const template = (twin, query = '') =>
  workspace.account.get(`${workspace.account.workspace}/twins/${twin}/scenario_template/?${query}`);

async function fly(scenario) {
  const { input } = await succeed(design(scenario));
  const payload = {
    digital_twin: scenario.twin,
    type: 'evolution',
    simulator: 'SPX',
    preset: 'none',
    input,
  };
  return waitFor(workspace.account, await startRun(workspace.account, payload));
}

test('of two saves from one version, the second is refused and changes nothing', async () => {
  const { account } = workspace;
  const path = `${account.workspace}/scenarios/${(await addScenario(account)).id}/`;
  const answers = await Promise.all(
    [1.9, 2.1].map((b_tor) => account.put(path, { version: 1, content: shortScenario({ b_tor }) })),
  );
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect(await succeed(account.get(path))).toMatchObject({
    version: 2,
    content: shortScenario({ b_tor: answers[0].status === 200 ? 1.9 : 2.1 }),
  });
});

test.each([
  [{ twin: 'jet' }, 'content.twin', /must be one of d3d2024/],
  [{ points: [{ time: 1, ip: 1.2 }] }, 'content.points.0.ip', /ip is in A/],
])('a scenario with %o is not stored', async (change, attr, detail) => {
  const { account } = workspace;
  const { status, body } = await account.post(`${account.workspace}/scenarios/`, {
    name: 'Bad',
    content: shortScenario(change),
  });
  expect([status, body.errors[0]]).toMatchObject([
    400,
    { attr, detail: expect.stringMatching(detail) },
  ]);
});

test(
  'a flown design has each target beside what was reached, and its boundary starts a new scenario',
  SLOW,
  async () => {
    const scenario = shortScenario();
    scenario.points[0].ip = -1e6;
    const run = await fly(scenario);
    const file = fileCalls(workspace.account, run.file);
    expect((await file.json('IP')).series_names).toEqual(['ip', 'ip_target']);
    expectClose((await file.json('IP', 'series=1')).data.y, Array(16).fill(-1e6));
    expectClose((await file.json('IP')).data.y, Array(16).fill(-1e6), 0.02);
    expectClose((await file.json('KAPPA', 'series=1')).data.y, Array(16).fill(1.7));
    expect(run.file.doubts).toEqual({});

    const { points } = await succeed(template('d3d2024', `file_id=${run.file.id}&time=0.2`));
    const flatTop = points.filter(({ shape }) => shape?.x_points === 'lower');
    expect(flatTop).toHaveLength(2);
    for (const { shape } of flatTop) {
      expectClose([shape.r, shape.a, shape.kappa], [1.68, 0.58, 1.7], 0.02);
      expect(shape.delta_lower).toBeCloseTo(0.5, 1);
    }
    const { status, body } = await template('tcv', `file_id=${run.file.id}`);
    expect([status, body.errors[0].detail]).toEqual([
      400,
      expect.stringContaining('does not fit in TCV'),
    ]);
  },
);

test('a design that cannot be met says why, and which current can', SLOW, async () => {
  const scenario = shortScenario();
  scenario.points[0].ip = 3.5e6;
  const { shortfalls, nearest_share } = await succeed(design(scenario));
  expect(shortfalls).not.toEqual([]);
  scenario.points[0].ip *= nearest_share;
  scenario.points[0].ne_avg *= nearest_share;
  expect((await succeed(design(scenario))).shortfalls).toEqual([]);
});

test('a misspelt setting is refused', async () => {
  const { status, body } = await design(shortScenario({ settings: { hmode: 1 } }));
  expect([status, body.errors[0].detail]).toEqual([
    400,
    expect.stringContaining('"hmode" is unknown'),
  ]);
});
