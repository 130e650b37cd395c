import { expect, test } from 'vitest';
import { toItems, toSignals } from '../../src/web/mapping/draft.ts';
import { retyped, withSource, withValues } from '../../src/web/mapping/picking.ts';
import { readRows, rowsText } from '../../src/web/mapping/rows.ts';
import { linspace } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { detailOf, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const item = (variable, source, rest = {}) => ({ variable, source, ...rest });
const array = (shape, units?) => ({
  data: linspace(
    1,
    2,
    shape.reduce((a, b) => a * b),
  ),
  shape,
  units,
});
const tree = {
  t: array([70], 's'),
  u: array([70]),
  five: array([5]),
  a: array([70], 'A'),
  b: array([70], 'kA'),
  spread: array([70]),
  rows: array([5, 70], 'A'),
  block: array([5, 70, 2]),
};
const shapeOf = (source) => tree[source?.slice(1)]?.shape;
const graphs = () => `${workspace.account.workspace}/graphs/`;
const create = (file, type, mapping) =>
  workspace.account.post(graphs(), { name: 'Mine', type, file_id: file.id, mapping });

test("a refusal names its cause in the editor's words", async () => {
  const file = await workspace.upload(tree);
  const time = item('x', '/t');
  const cases = [
    [
      '1D',
      [time, item('y', '/a')],
      'Values (/a) has 70 values along 1 axis, but this graph needs 2 axes, for Time and Coordinate.',
    ],
    [
      '1D',
      [time, item('y', '/rows'), item('extra_dimension', '/u')],
      'Time and Coordinate each need an axis of length 70',
    ],
    ['0D', [time, item('y', '/block')], 'along 3 axes, but this graph can use only 2'],
    [
      '0D',
      [time, item('y', '/rows', { axes: ['x', 'series'] })],
      'that is set to run along it has 5. Swap the axes',
    ],
    ['0D', [time, item('y', '/a'), item('y_err', '/five')], 'but Error bars (/five) has 5 values'],
    [
      '0D',
      [item('x', '/t', { signal: 0 }), item('y', '/a'), item('y', '/b')],
      'Choose a source for Time of signal 2.',
    ],
    ['PB', [item('y1', '/a')], 'Choose a source for Upwards.'],
  ];
  for (const [type, mapping, message] of cases)
    expect(detailOf(await create(file, type, mapping))).toContain(message);
  expect(detailOf(await file.map('TE', [item('y', '/u')]))).toBe(
    'Choose a source for Radial coordinate.',
  );
});

test('error bars stay with the one signal that has them, in its unit', async () => {
  const file = await workspace.upload(tree);
  const x = item('x', '/t');
  const signals = [
    { x, y: item('y', '/a') },
    { x, y: item('y', '/b'), y_err: item('y_err', '/spread') },
  ];
  const { id } = await succeed(create(file, '0D', toItems(signals)));
  const { series } = await file.arrays(id);
  expect(series.map(({ error }) => error?.above[0])).toEqual([undefined, 1000]);
  const stored = toSignals((await file.mapping(id)).mapping);
  expect(stored.map(({ y_err }) => y_err?.source)).toEqual([undefined, '/spread']);
  await succeed(file.map(id, toItems(stored.toReversed())));
  expect((await file.arrays(id)).series.map(({ error }) => error?.above[0])).toEqual([
    1000,
    undefined,
  ]);
});

test('one edit of a signal leaves the others standing', () => {
  const y = item('y', '/rows', { axes: ['series', 'x'], rows: [1], source_unit: 'mA' });
  const x = item('x', '/t', { source_unit: 'ms' });
  expect(withSource({ x, y }, '0D', 'y_err', '/rows', shapeOf)).toMatchObject({ x, y });
  expect(withSource({ x, y }, '0D', 'x', '/u', shapeOf).y).toEqual(y);
  expect(withSource({ x, y }, '0D', 'x', '/five', shapeOf).y.axes).toEqual(['x', 'series']);

  const found = { x: item('x', '/t'), y: item('y', '/a') };
  expect(withValues({ x, y }, found, '0D', () => false, shapeOf)).toEqual({ x, y: found.y });

  const across = item('extra_dimension1', '/t');
  const asMap = withValues({ y, extra_dimension1: across }, found, '2D', () => true, shapeOf);
  expect(asMap).toEqual({ y: found.y, extra_dimension1: across });

  const bare = { y: item('y', '/rows') };
  expect(retyped({ x, y }, bare, '1D', shapeOf)).toMatchObject({ x, y: { source_unit: 'mA' } });
  expect(retyped({ x, y }, bare, '2D', shapeOf).extra_dimension1).toMatchObject({
    source: '/t',
    source_unit: 'ms',
  });
});

test('rows are read as they are written, and anything else is refused with its reason', () => {
  expect(readRows(rowsText([0, 2, 3, 5, 6, 7]), 8)).toEqual({ value: [0, 2, 3, 5, 6, 7] });
  expect(readRows(' 0, 2;5 - 7 ', 8)).toEqual({ value: [0, 2, 5, 6, 7] });
  expect(readRows('0-99999999', 1e9).fault).toBe('At most 1000 rows');
  expect(readRows(' ', 8)).toEqual({ value: undefined });
  for (const text of ['a', '0:2', '2-0', '1.5', '-1'])
    expect(readRows(text, 8).fault).toContain('as in');
  expect(readRows('7-8', 8).fault).toBe('The rows run from 0 to 7');
});

test("a custom graph's name, unit and type change, and its other files follow or are named", async () => {
  const edited = await workspace.upload(tree);
  const alike = await workspace.upload(tree);
  const other = await workspace.upload(tree);
  const mapping = [item('x', '/t'), item('y', '/rows')];
  const { id } = await succeed(create(edited, '0D', mapping));
  await succeed(alike.map(id, mapping));
  await succeed(other.map(id, [item('x', '/t'), item('y', '/a')]));
  const edit = (body) => workspace.account.patch(`${graphs()}${id}/`, body);
  const as = (type, items) => ({ type, file_id: edited.id, mapping: items });

  await succeed(edit({ name: 'Renamed' }));
  const inVolts = as('0D', [mapping[0], item('y', '/rows', { source_unit: 'mV' })]);
  expect(detailOf(await edit({ definition: inVolts }))).toContain(other.original_name);
  expect((await edited.json(id)).units.y).toBe('A');

  await succeed(edit({ definition: inVolts, unmap_misfits: true }));
  const followed = await alike.json(id);
  expect([followed.graph.name, followed.units.y, followed.data.y[0]]).toEqual([
    'Renamed',
    'V',
    0.001,
  ]);
  expect((await succeed(workspace.account.get(other.path))).graphs).not.toContain(id);

  await succeed(edit({ definition: as('1D', [...mapping, item('extra_dimension', '/five')]) }));
  expect((await alike.json(id)).shape).toEqual([70, 5]);
  expect((await workspace.account.patch(`${graphs()}IP/`, { name: 'Mine' })).status).toBe(400);
});
