import { describe, expect, test } from 'vitest';
import { swapped, toItems, toSignals } from '../../src/web/mapping/draft.ts';
import { discharge, linspace, type Tree } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { detailOf, expectClose, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();
const times = linspace(0, 4, 5);
const item = (variable: string, source: string | null, rest = {}) => ({
  variable,
  source,
  ...rest,
});
const tree: Tree = {
  't #1': { data: times, units: 'ms' },
  'ψ & %/a?': { data: [1, 2, 3, 4, 5] },
  three: [1, 2, 3],
  rows: { data: linspace(0, 14, 15), shape: [3, 5], units: 'mV' },
  rows_err: { data: linspace(0, 1.4, 15), shape: [3, 5], units: 'mV' },
};
const byHand = [item('x', '/t #1'), item('y', '/ψ & %/a?', { source_unit: 'kA' })];

describe('a mapping', () => {
  test('is saved, read back under both paths, and removed', async () => {
    const { account } = workspace;
    const file = await workspace.upload(tree);
    await succeed(account.post(`${file.path}/map?graph_id=IP`, byHand));
    expect((await file.json('IP')).data).toEqual({
      x: [0, 0.001, 0.002, 0.003, 0.004],
      y: [1e3, 2e3, 3e3, 4e3, 5e3],
    });
    const after = await succeed(account.get(file.path));
    expect(after.graphs).toContain('IP');
    expect(after.last_update_time > file.last_update_time).toBe(true);

    const view = await file.mapping('IP');
    expect(await succeed(account.get(`${file.path}/map/?graph_id=IP`))).toEqual(view);
    expect(view.mapping).toMatchObject([{ source: '/t #1', source_unit: 'ms' }, byHand[1]]);
    expect(view.sources).toContainEqual(
      expect.objectContaining({
        path: '/rows',
        name: 'rows',
        dimension: 2,
        unit: 'mV',
        is_special: false,
        preview: [0, 1, 2, 3, 4],
      }),
    );
    expect((await file.map('IP', view.mapping)).body.mapping).toEqual(view.mapping);

    await succeed(file.map('IP', [item('x', null), item('y', '')]));
    expect((await succeed(account.get(file.path))).graphs).not.toContain('IP');
    expect((await account.get(`${file.path}/map/`)).status).toBe(400);
  });

  test.each<[object[], RegExp]>([
    [
      [item('x', '/t #1'), item('y', '/three')],
      /Plasma current \(\/three\) has 3 values, but Time \(\/t #1\) has 5/,
    ],
    [[item('x', '/t #1')], /Choose a source for Plasma current/],
    [[item('x', '/t #1'), item('y', '/nothing')], /no such dataset/],
    [[item('x', '/t #1'), item('y', '/rows')], /mV, which cannot be converted to A/],
    [[...byHand, item('y1', '/three')], /no variable y1/],
    [[byHand[0], { ...byHand[1], axes: [7] }], /no index 7/],
  ])('that cannot work is refused, and the old one stays: %#', async (items, message) => {
    const file = await workspace.upload(tree);
    await succeed(file.map('IP', byHand));
    const answer = await file.map('IP', items);
    expect([answer.status, answer.body.type]).toEqual([400, 'validation_error']);
    expect(detailOf(answer)).toMatch(message);
    expect((await file.json('IP')).data.y).toHaveLength(5);
  });

  test("has its axes swapped by the editor's button", async () => {
    const shot = discharge({ frames: 2, nr: 5, nz: 5 });
    const file = await workspace.upload(shot.tree);
    const { mapping, data } = await file.json('MEP');
    const [signal] = toSignals(mapping);
    await succeed(file.map('MEP', toItems([swapped(signal, '2D', signal, [2, 5, 5])])));
    const turned = (await file.json('MEP')).data;
    expect(turned.y[1][0][3]).toBe(data.y[1][3][0]);
    expect(turned.extra_dimension1).toEqual(data.extra_dimension1);
  });

  test('of a family goes through the editor unchanged', async () => {
    const file = await workspace.upload(discharge({ nr: 3, nz: 4 }).tree);
    const before = await file.json('COIL_CURRENTS', 'series=4');
    await succeed(file.map('COIL_CURRENTS', toItems(toSignals(before.mapping))));
    expect(await file.json('COIL_CURRENTS', 'series=4')).toEqual(before);
  });

  test('is carried to files with their own units and axes, where it fits', async () => {
    const source = await workspace.upload(tree);
    const turned = await workspace.upload({
      't #1': { data: times, units: 's' },
      rows: { data: linspace(0, 9, 10), shape: [5, 2], units: 'V' },
    });
    const unlike = await workspace.upload({ other: [1] });
    await succeed(source.map('VLOOP', [item('x', '/t #1'), item('y', '/rows')]));
    const file_ids = [turned.id, unlike.id, 'none'];
    const results = await succeed(
      workspace.account.post(`${source.graph('VLOOP')}/map/apply/`, { file_ids }),
    );
    expect(results).toMatchObject([
      { applied: true },
      { applied: false, detail: expect.stringMatching(/no such dataset/) },
      { applied: false, detail: 'File not found.' },
    ]);
    expect((await turned.json('VLOOP')).data).toEqual({ x: times, y: [0, 2, 4, 6, 8] });
  });
});

describe('a custom graph', () => {
  async function plot(file: Uploaded, source: string, change = (mapping: object[]) => mapping) {
    const { account } = workspace;
    const { type, mapping } = await succeed(
      account.get(`${file.path}/draft/?${new URLSearchParams({ source })}`),
    );
    const body = { name: source, type, file_id: file.id, mapping: change(mapping) };
    return succeed(account.post(`${account.workspace}/graphs/`, body));
  }

  test('draws chosen rows with error bars, stays in its workspace, and is deleted', async () => {
    const { account, server } = workspace;
    const file = await workspace.upload(tree);
    const graph = await plot(file, '/rows', (mapping) =>
      mapping.map((part) => ({ ...part, rows: [2, 0] })),
    );
    const served = await file.json(graph.id);
    expect(served).toMatchObject({ series_names: ['rows 2', 'rows 0'], units: { x: 's', y: 'V' } });
    expectClose(served.data.y, linspace(0.01, 0.014, 5));
    expectClose(served.data.y_err, linspace(0.001, 0.0014, 5));

    const outsider = await server.register();
    expect((await outsider.delete(`${outsider.workspace}/graphs/${graph.id}/`)).status).toBe(404);
    expect((await account.delete(`${account.workspace}/graphs/IP/`)).status).toBe(400);
    await succeed(account.delete(`${account.workspace}/graphs/${graph.id}/`));
    expect((await succeed(account.get(file.path))).graphs).toEqual([]);
  });

  test.each([
    [[], '0D', [1]],
    [[6], '1D', [1, 6]],
    [[4, 6], '2D', [1, 4, 6]],
    [[3, 4, 6], '2D', [3, 4, 6]],
    [[2, 3, 4, 6], '3D', [2, 3, 4, 6]],
    [[2, 2, 3, 4, 6], '3D', [2, 3, 4, 6]],
  ])('is made of a bare array of shape %j', async (shape, type, served) => {
    const size = shape.reduce((a, b) => a * b, 1);
    const file = await workspace.upload({ bare: { data: linspace(0, size - 1, size), shape } });
    const graph = await plot(file, '/bare');
    const answer = await file.json(graph.id);
    expect([graph.type.name, answer.shape]).toEqual([type, served]);
    const values = answer.data.y.flat(5);
    expectClose(values, linspace(0, values.length - 1, values.length));
  });
});

test('a large group is paged in numeric order, and searched', async () => {
  const names = linspace(0, 249, 250).map((i) => `/daq/ch${i}`);
  const file = await workspace.upload(Object.fromEntries(names.map((name, i) => [name, [i, 0]])));
  const list = async (query: string) => {
    const { count, results } = await succeed(
      workspace.account.get(`${file.path}/sources/?${query}`),
    );
    return [count, ...results.map(({ path }) => path)];
  };
  expect(await list('')).toEqual([1, '/daq']);
  expect(await list('group=/daq&limit=2')).toEqual([251, '/daq/ch*', '/daq/ch0']);
  expect(await list('group=/daq&offset=10&limit=2')).toEqual([251, '/daq/ch9', '/daq/ch10']);
  expect(await list('search=DAQ+ch24&limit=2')).toEqual([11, '/daq/ch24', '/daq/ch240']);
});
