import fc from 'fast-check';
import { expect, test } from 'vitest';
// This import points the library at its filter plugins, for writing too.
import '../../src/data/hdf5/library.ts';
import { discharge, linspace, type Node, type Tree } from '../support/hdf5.ts';
import { expectClose, fixture, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const time = { data: linspace(0, 1, 5), units: 's' };

const unit = (...choices: [string, number][]) => fc.constantFrom(...choices);
const forms = fc.record({
  order: fc.shuffledSubarray(['t', 'rho', 'r', 'z', 'point'], { minLength: 5 }),
  descending: fc.subarray(['rho', 'r', 'z']),
  square: fc.boolean(),
  mesh: fc.boolean(),
  columns: fc.boolean(),
  packed: fc.boolean(),
  gzip: fc.boolean(),
  clock: fc.constantFrom('vector', 'step'),
  unitPlace: fc.constantFrom('units', 'Unit', 'sibling', 'name'),
  group: fc.constantFrom('', 'shot 42/'),
  time: unit(['s', 1], ['ms', 1e3], ['microseconds', 1e6]),
  length: unit(['m', 1], ['cm', 100], ['millimetre', 1e3]),
  current: unit(['A', 1], ['kA', 1e-3], ['Megaamps', 1e-6]),
  temperature: unit(['eV', 1], ['keV', 1e-3]),
  flux: unit(['Wb rad^-1', 1], ['Wb', 2 * Math.PI], ['mWb', 2e3 * Math.PI]),
});
type Form = typeof forms extends fc.Arbitrary<infer Value> ? Value : never;
type Place = Record<string, number>;

function saved(form: Form, shot: ReturnType<typeof discharge>): Tree {
  const grids: Record<string, number[]> = {
    ...shot,
    t: shot.times,
    point: linspace(0, 19, 20),
  } as never;
  for (const name of form.descending) grids[name] = grids[name].toReversed();
  const tree: Tree = {};
  function add(
    name: string,
    along: string[],
    value: (at: Place) => number,
    [text, factor]: [string, number],
  ) {
    const axes = form.order.filter((axis) => along.includes(axis));
    const places = axes.reduce<Place[]>(
      (all, axis) => all.flatMap((place) => grids[axis].map((x) => ({ ...place, [axis]: x }))),
      [{}],
    );
    const data = places.map((place) => value(place) * factor);
    const lengths = axes.map((axis) => grids[axis].length);
    const shape = form.columns && axes.length === 1 ? [...lengths, 1] : lengths;
    const node: Node = { data, shape, gzip: form.gzip && axes.length > 0, attributes: {} };
    if (form.packed && ['ip', 'te', 'psi'].includes(name)) {
      const min = Math.min(...data);
      const max = Math.max(...data);
      const scale_factor = (max - min) / 60_000;
      const add_offset = (max + min) / 2;
      node.data = Int16Array.from(data, (x) => Math.round((x - add_offset) / scale_factor));
      node.attributes = { scale_factor, add_offset };
    }
    const path = form.group + name;
    if (text && form.unitPlace === 'name') return void (tree[`${path} [${text}]`] = node);
    tree[path] = node;
    if (form.unitPlace === 'sibling') tree[`${path}_units`] = text || '1';
    else node.attributes![form.unitPlace] = text || '1';
  }
  if (form.clock === 'vector') add('time', ['t'], ({ t }) => t, form.time);
  else {
    add('t0', [], () => shot.times[0], form.time);
    add('dt', [], () => shot.times[1] - shot.times[0], form.time);
  }
  add('rho', ['rho'], ({ rho }) => rho, ['', 1]);
  add('R', form.mesh ? ['r', 'z'] : ['r'], ({ r }) => r, form.length);
  add('Z', form.mesh ? ['r', 'z'] : ['z'], ({ z }) => z, form.length);
  add('ip', ['t'], ({ t }) => shot.ip(t), form.current);
  add('te', ['t', 'rho'], ({ t, rho }) => shot.te(t, rho), form.temperature);
  add('psi', ['t', 'r', 'z'], ({ t, r, z }) => shot.psi(t, r, z), form.flux);
  add('boundary_r', ['t', 'point'], ({ t, point }) => shot.boundary(t)[point][0], form.length);
  add('boundary_z', ['t', 'point'], ({ t, point }) => shot.boundary(t)[point][1], form.length);
  return tree;
}

test('any combination of forms gives the same discharge', async () => {
  const property = fc.asyncProperty(forms, async (form) => {
    const nz = form.square ? 17 : 23;
    const shot = discharge({ frames: 7, nr: 17, nz, boundaryPoints: 20, timeShift: 2 });
    const { times, rho, r, z } = shot;
    const file = await workspace.upload(saved(form, shot));
    const right = {
      IP: times.map(shot.ip),
      TE: times.map((t) => rho.map((x) => shot.te(t, x))),
      MEP: times.map((t) => z.map((atZ) => r.map((atR) => shot.psi(t, atR, atZ)))),
      PBP: times.map(shot.boundary),
    };
    expect(file.graphs.toSorted()).toEqual(['IP', 'MEP', 'PBP', 'TE']);
    for (const [key, values] of Object.entries(right)) {
      const { data, assumed_units } = await file.json(key);
      expect(assumed_units).toEqual([]);
      expectClose(data.x, times);
      expectClose(data.y, values, form.packed ? 2e-5 : 1e-12);
      if (key === 'TE') expectClose(data.extra_dimension, rho);
      if (key === 'MEP') expectClose([data.extra_dimension1, data.extra_dimension2], [r, z]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 30, endOnFailure: true });
});

test('every numeric type and byte order reads alike', async () => {
  const file = await workspace.upload(fixture('types.h5'));
  async function read(source: string, axes?: unknown[]) {
    const items = [
      { variable: 'x', source: '/time' },
      { variable: 'y', source, axes },
    ];
    expect((await file.map('IP', items)).status, source).toBe(200);
    return (await file.json('IP')).data.y;
  }
  const values = [0, 1.5, -2, 1024, 0.25];
  const floats = ['<f2', '>f2', '>f4', '>f8', 'longdouble'].map((name) => `/floats/${name}`);
  for (const source of [...floats, '/table/big', '/table/little', '/complex/r']) {
    expect(await read(source), source).toEqual(values);
  }
  for (const name of ['i1', 'u1', '>i2', '>u2', '>i4', '<u4', '>i8', '<u8']) {
    expect(await read(`/integers/${name}`), name).toEqual([0, 1, 2, 3, 4]);
  }
  expect(await read('/table/pair', ['x', 1])).toEqual([0, -1, -2, -3, -4]);
  expect(await read('/lzf', [39, 'x'])).toEqual(values);
});

test.each<[string, Node['filter']]>([
  ['Zstandard', [32_015, 3]],
  ['LZ4', [32_004, 0]],
  ['bzip2', [307, 9]],
  ['Blosc', [32_001, 0, 0, 0, 0, 5, 1, 1]],
  ['bitshuffle', [32_008, 0, 2]],
])('%s is unpacked', async (_name, filter) => {
  const data = linspace(0, 4095, 4096);
  const ip = { data, shape: [4096], chunks: [1024], filter };
  const file = await workspace.upload({ time: data, ip });
  expect(file.original_size).toBeLessThan(2 * 8 * 4096);
  expect((await file.json('IP')).data.y).toEqual(data);
});

test('missing values are masked before they are scaled', async () => {
  const attributes = {
    _FillValue: Int16Array.of(-1),
    valid_max: 50,
    scale_factor: 10,
    add_offset: 1,
  };
  const file = await workspace.upload({
    time,
    ip: { data: Int16Array.of(1, -1, 3, 99, 5), units: 'A', attributes },
    vloop: [1, NaN, -9e40, 9.969_209_968_386_869e36, Infinity],
  });
  expect((await file.json('IP')).data.y).toEqual([11, null, 31, null, 51]);
  expect((await file.json('VLOOP')).data.y).toEqual([1, null, null, null, null]);
});

test('64-bit timestamps stay distinct, and tell their unit by their size', async () => {
  const stamps = (step: bigint) =>
    BigInt64Array.from([0n, 1n, 2n], (i) => 1_700_000_000_000_000_000n + i * step);
  const ip = [1e5, 2e5, 3e5];
  const fast = await workspace.upload({ time: { data: stamps(10n), units: 'ns' }, ip });
  expect(await fast.json('IP')).toMatchObject({
    data: { x: [0, 1e-8, 2e-8] },
    labels: { x: 'Time since 2023-11-14T22:13:20Z' },
  });
  const bare = await (await workspace.upload({ time: stamps(10n ** 9n), ip })).json('IP');
  expect(bare.data.x).toEqual([1.7e9, 1.7e9 + 1, 1.7e9 + 2]);
  expect(bare.assumed_units).toContain('x');
});

test('a matrix with named columns is a table', async () => {
  const columns = ['time [ms]', 'Ip [kA]', 'psi_axis [Wb/rad]'];
  const log = { data: [0, 1, 7, 100, 2, 8], shape: [2, 3], attributes: { columns } };
  const file = await workspace.upload({ log });
  expect((await file.json('IP')).data).toEqual({ x: [0, 0.1], y: [1000, 2000] });
  expect(await file.json('PSI_AXIS')).toMatchObject({ data: { y: [7, 8] }, assumed_units: [] });
});

test('a MATLAB cell of profiles is stacked, in the unit of its text', async () => {
  const { data } = await (await workspace.upload(fixture('cells.mat'))).json('TE');
  expect(data.y[4]).toEqual([7000, 2000, 1000]);
});

test.each(['early', 'late'])("HDF5's own fill value is a gap, in %s headers", async (version) => {
  const file = await workspace.upload(fixture(`unwritten-${version}.h5`));
  // A current of a few amperes with no unit is not mapped without asking.
  await file.map(
    'IP',
    (await file.mapping('IP')).suggestions[0].mapping.map((item) => ({
      ...item,
      source_unit: null,
    })),
  );
  for (const key of ['IP', 'VLOOP'])
    expect((await file.json(key)).data.y).toEqual([1, 2, 3, null, null]);
  expect((await file.json('Q95')).data.y).toEqual([1, 2, 3, 1, 1]);
});
