import { expect, test } from 'vitest';
import { formulaId } from '../../src/model/formula/address.ts';
import { detailOf, expectClose } from '../data/support.ts';
import { discharge, linspace } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { formulaWorkspace, trace } from './support.ts';

const { workspace, upload } = formulaWorkspace();
const graphs = () => `${workspace.account.workspace}/graphs/`;
const create = (body) => workspace.account.post(graphs(), { name: 'Mine', ...body });
const shot = discharge({ samples: 101 });
const { times, rho } = shot;

test('a stored formula applies to every file that has its inputs, and can be changed', async () => {
  const [first, second] = [await upload(shot.tree), await upload(discharge({ scale: 2 }).tree)];
  const graph = await succeed(create({ formula: 'IP * VLOOP' }));
  expect(graph).toMatchObject({
    type: { name: '0D' },
    computed: { formula: 'IP * VLOOP', inputs: ['IP', 'VLOOP'] },
  });
  expect(await succeed(workspace.account.get(graphs()))).toContainEqual(graph);
  const power = (t) => shot.ip(t) * (1 + Math.cos(Math.PI * t));
  const answer = await first.json(graph.id);
  expect(answer).toMatchObject({ units: { x: 's', y: 'W' }, series_names: ['Mine'] });
  expectClose(answer.data.y, linspace(0, 1, 101).map(power));
  expectClose(
    (await second.json(graph.id)).data.y,
    times.map((t) => 2 * power(t)),
  );

  const lacking = await upload(trace('ip', 'A', times, times));
  const unmapped = await workspace.account.get(`${lacking.graph(graph.id)}/`);
  expect([unmapped.status, detailOf(unmapped)]).toEqual([
    404,
    'The file is not mapped to Loop voltage.',
  ]);
  expect(detailOf(await first.map(graph.id, []))).toContain('A formula has no mapping');

  const edit = (body) => workspace.account.patch(`${graphs()}${graph.id}/`, body);
  expect((await edit({ formula: 'IP + TE' })).status).toBe(400);
  await succeed(edit({ formula: 'TE / 1 [keV]' }));
  expect((await first.json(graph.id)).shape).toEqual([21, 11]);
  await succeed(workspace.account.delete(`${graphs()}${graph.id}/`));
});

test.each([
  ['IP + TE', 'IP is in A, but TE is in eV'],
  ['IP +', 'Expected expression after +'],
  ['"/no/such"', 'No file has the dataset /no/such.'],
  ['graph("Absent")', 'no graph named “Absent”'],
  ['remap(TE, "psi_n", "absent.h5")', 'no file named “absent.h5”'],
])('%s is refused with a 400', async (formula, message) => {
  const { status, body } = await create({ formula });
  expect([status, body.errors[0].attr]).toEqual([400, 'formula']);
  expect(body.errors[0].detail).toContain(message);
});

test('datasets and custom graphs are inputs, in whatever unit a file has them', async () => {
  const ofUnit = (units, factor) =>
    upload({
      ...trace('ip', 'kA', [0, 1, 2], [1, 2, 3]),
      ...trace('sheet', units, [0, 0.5, 1], [2 * factor, 4 * factor, 6 * factor]),
    });
  const files = [await ofUnit('kA/m', 1), await ofUnit('A/m', 1000)];
  const graph = await succeed(create({ formula: 'IP / "/sheet"' }));
  for (const file of files) {
    const { data, units } = await file.json(graph.id);
    expect([data.x, units.y]).toEqual([[0, 0.5, 1], 'm']);
    expectClose(data.y, [1 / 2, 1.5 / 4, 2 / 6]);
  }
  const mapping = [
    { variable: 'x', source: '/sheet_time' },
    { variable: 'y', source: '/sheet' },
  ];
  await succeed(create({ name: 'A "sheet"', type: '0D', file_id: files[0].id, mapping }));
  const { data } = await files[0].compute(String.raw`graph("A \"sheet\"") - 1 [kA/m]`);
  expectClose(data.y, [1000, 3000, 5000]);
  expect(await (await ofUnit('V', 1)).refusal('IP + "/sheet" * 1 [m]')).toContain('units disagree');
});

test('a value without a unit makes a sum assumed, and a product unknown', async () => {
  const file = await upload({
    ...trace('ip', 'A', [0, 1], [1, 2]),
    ...trace('raw', undefined, [0, 1], [3, 0]),
  });
  expect(await file.compute('IP + "/raw"')).toMatchObject({ assumed_units: ['y'] });
  expect(await file.compute('IP / "/raw"')).toMatchObject({
    units: { y: '' },
    data: { y: [1 / 3, null] },
  });
  expect((await file.compute('convert("/raw", "kV")')).data.y).toEqual([3000, 0]);
});

test('a family keeps its signals, and one of them can be picked', async () => {
  const file = await upload(shot.tree);
  const { series_names: names } = await file.json('COIL_CURRENTS');
  const all = await file.compute('COIL_CURRENTS / IP', 'series=2');
  expect(all.series_names).toEqual(names);
  for (const which of [2, JSON.stringify(names[2])])
    expect((await file.compute(`COIL_CURRENTS[${which}] / IP`)).data).toEqual(all.data);
  expect(await file.refusal('COIL_CURRENTS[9]')).toContain('numbered from 0 to 4');
  expect(await file.refusal('spectrogram(COIL_CURRENTS)')).toContain('as in COIL_CURRENTS[0]');
});

test('profiles and maps combine with traces at their own times, and are cut', async () => {
  const file = await upload(shot.tree);
  const expectValues = async (formula, expected, tolerance?) =>
    expectClose((await file.compute(formula)).data.y, expected, tolerance);
  const eachPoint = (value) => times.map((t) => rho.map((x) => value(t, x)));
  await expectValues(
    'NE * TE / IP',
    eachPoint((t, x) => (shot.ne(t, x) * shot.te(t, x)) / shot.ip(t)),
  );
  await expectValues(
    'TE / max(TE)',
    eachPoint((t, x) => shot.te(t, x) / shot.te(t, 0)),
  );
  await expectValues('history(TE)', eachPoint(shot.te));
  await expectValues(
    'at(TE, 0.25)',
    times.map((t) => (shot.te(t, 0.2) + shot.te(t, 0.3)) / 2),
  );
  await expectValues(
    'mean(Q)',
    times.map((t) => 1 + (3 - t) * 0.335),
  );
  await expectValues(
    'at(gradient(Q), 0.5)',
    times.map((t) => 3 - t),
  );
  await expectValues(
    'at(TE, 1.1)',
    times.map(() => null),
  );
  // The file has its map in float32.
  await expectValues(
    'at(MEP - PSI_AXIS, 2, 0.25)',
    times.map((t) => shot.psi(t, 2, 0.25) - shot.psiAxis(t)),
    1e-6,
  );
  const { data, labels } = await file.compute('chord(MEP, 2.6, 0.25, 1, 0.25)');
  expect(labels.extra_dimension).toBe('$R$');
  expectClose(data.extra_dimension, linspace(1, 2.6, 97));
  expectClose(
    data.y[7].filter((_, k) => k % 3 === 0),
    shot.r.map((r) => shot.psi(times[7], r, 0.25)),
    1e-6,
  );
});

test('profiles with other times and points are interpolated in both', async () => {
  const profile = (name, units, own, points, value) => ({
    [`${name}/time`]: { data: own, units: 's' },
    [`${name}/rho_tor_norm`]: { data: points, units: '1' },
    [`${name}/${name}`]: {
      data: own.flatMap((t) => points.map((x) => value(t, x))),
      shape: [own.length, points.length],
      units,
      scales: [`${name}/time`, `${name}/rho_tor_norm`],
    },
  });
  const file = await upload({
    ...profile('te', 'eV', [0, 1, 2], [0, 0.4, 0.7, 0.9, 1], (t, x) => 900 + 100 * t - 500 * x),
    ...profile('ti', 'eV', [0.5, 0.7, 1.2, 3], [0.1, 0.95], (t, x) => 400 + 50 * t - 300 * x),
  });
  const { data } = await file.compute('TE - TI');
  expect([data.x, data.extra_dimension]).toEqual([
    [0.5, 0.7, 1.2],
    [0, 0.4, 0.7, 0.9, 1],
  ]);
  expectClose(
    data.y,
    data.x.map((t) => [null, ...[0.4, 0.7, 0.9].map((x) => 500 + 50 * t - 200 * x), null]),
  );
});

test('one trace against another is a point at each time, on a path', async () => {
  const file = await upload(shot.tree);
  const formula = 'against(IP, VLOOP)';
  const [ip, vloop] = [(await file.json('IP')).data, (await file.json('VLOOP')).data];
  const { data, units } = await file.compute(formula);
  expect(units).toMatchObject({ y1: 'V', y2: 'A' });
  expect(data).toEqual({ x: ip.x, y: ip.y.map((current, i) => [[vloop.y[i], current]]) });
  expect([...(await file.arrays(formulaId(formula))).path[0].y]).toEqual(ip.y);
});

test('a formula in an id is limited, and a damaged id is not found', async () => {
  const file = await upload(shot.tree);
  expect((await workspace.account.get(`${file.graph('=%25')}/`)).status).toBe(404);
  expect(await file.refusal('resample(IP, 1e12)')).toContain('the limit is 200,000,000');
  expect(await file.refusal('lowpass(IP, 50)')).toContain('must be below 50 Hz');
  expect(await file.refusal('between(IP, 5, 6)')).toContain('no samples');
  expect((await file.compute(`IP${' '.repeat(498)}`)).shape).toEqual([101]);
});
