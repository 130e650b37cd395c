import { describe, expect, test } from 'vitest';
import { discharge, linspace, type Node, type Tree } from '../support/hdf5.ts';
import { expectClose, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();
// There are twelve times, so that slice 10 must follow 9. The grid is square, so lengths settle nothing.
const shot = discharge({ frames: 12, nr: 9, nz: 9, boundaryPoints: 17 });
const { times, rho, r, z } = shot;
const TURN = 2 * Math.PI;

const array = (nested: unknown[], factor = 1, rest: Node = {}): Node => {
  const shape = [];
  for (let level: unknown = nested; Array.isArray(level); level = level[0])
    shape.push(level.length);
  return { data: (nested.flat(5) as number[]).map((x) => x * factor), shape, ...rest };
};
const ip = times.map(shot.ip);
const te = times.map((t) => rho.map((x) => shot.te(t, x)));
const psiZR = times.map((t) => z.map((atZ) => r.map((atR) => shot.psi(t, atR, atZ))));
const psiRZ = times.map((t) => r.map((atR) => z.map((atZ) => shot.psi(t, atR, atZ))));
const boundary = times.map(shot.boundary);
const outline = (part: number) => boundary.map((points) => points.map((point) => point[part]));
const perSlice = (values: unknown[]) => times.map(() => [values]);

async function expectShot(file: Uploaded, layout: string, keys: string[]) {
  expect((await file.mapping(keys[0])).layout).toBe(layout);
  for (const key of keys) {
    const { data } = await file.json(key);
    expectClose(data.x, times);
    expectClose(data.y, { IP: ip, TE: te, MEP: psiZR, PBP: boundary }[key]);
  }
}

const ALL_KEYS = ['IP', 'TE', 'MEP', 'PBP'];
const ms = array(times, 1e3, { units: 'ms' });

const LAYOUTS: [name: string, layout: string, keys: string[], tree: Tree][] = [
  [
    'NSFsim',
    'NSFsim',
    ALL_KEYS,
    Object.fromEntries(
      Object.entries({
        IP: [array(ip)],
        ETEMP: [array(te), rho],
        PSIRZ: [array(psiZR, 1e5), z, r],
        BDRY: [array(boundary), linspace(0, 16, 17), [0, 1]],
      }).flatMap(([name, [data, ...axes]]) => [
        [`NSFS/OUTPUT/${name}/data`, data],
        ...[array(times, 1e3), ...axes].map((axis, i) => [`NSFS/OUTPUT/${name}/dim_${i}`, axis]),
      ]),
    ),
  ],
  [
    'IMAS netCDF',
    'IMAS netCDF',
    ALL_KEYS,
    {
      '/': { attributes: { Conventions: 'IMAS' } },
      'equilibrium/0/time': times,
      'equilibrium/0/time_slice.global_quantities.ip': ip,
      'equilibrium/0/time_slice.profiles_2d.psi': array(
        psiRZ.map((map) => [map]),
        TURN,
      ),
      'equilibrium/0/time_slice.profiles_2d.grid.dim1': array(perSlice(r), 1, { units: 'mixed' }),
      'equilibrium/0/time_slice.profiles_2d.grid.dim2': array(perSlice(z), 1, { units: 'mixed' }),
      'equilibrium/0/time_slice.boundary.outline.r': array(outline(0)),
      'equilibrium/0/time_slice.boundary.outline.z': array(outline(1)),
      'core_profiles/0/time': times,
      'core_profiles/0/profiles_1d.electrons.temperature': array(te),
      'core_profiles/0/profiles_1d.grid.rho_tor_norm': array(times.map(() => rho)),
    },
  ],
  ...['', '145419/'].map((root): (typeof LAYOUTS)[0] => [
    `OMAS in /${root}`,
    'OMAS',
    ALL_KEYS,
    Object.fromEntries(
      times.flatMap((time, i) =>
        Object.entries({
          [`equilibrium/time_slice/${i}/time`]: time,
          [`equilibrium/time_slice/${i}/global_quantities/ip`]: ip[i],
          [`equilibrium/time_slice/${i}/profiles_2d/0/psi`]: array(psiRZ[i], TURN),
          [`equilibrium/time_slice/${i}/profiles_2d/0/grid/dim1`]: r,
          [`equilibrium/time_slice/${i}/profiles_2d/0/grid/dim2`]: z,
          [`equilibrium/time_slice/${i}/boundary/outline/r`]: outline(0)[i],
          [`equilibrium/time_slice/${i}/boundary/outline/z`]: outline(1)[i],
          [`core_profiles/profiles_1d/${i}/time`]: time,
          [`core_profiles/profiles_1d/${i}/grid/rho_tor_norm`]: rho,
          [`core_profiles/profiles_1d/${i}/electrons/temperature`]: te[i],
        }).map(([path, node]) => [root + path, node]),
      ),
    ),
  ]),
  [
    'TORAX 1',
    'TORAX',
    ['IP', 'TE'],
    {
      time: times,
      rho_norm: rho,
      rho_cell_norm: rho.slice(2),
      rho_face_norm: rho.slice(1),
      'scalars/Ip': ip,
      'profiles/T_e': array(te, 1e-3),
    },
  ],
  [
    'EFIT++',
    'EFIT++',
    ['IP', 'MEP'],
    {
      time: times,
      'output/globalParameters/plasmaCurrent': ip,
      'input/constraints/plasmaCurrent/target': array(ip, 2),
      'output/profiles2D/poloidalFlux': array(psiRZ),
      'output/profiles2D/r': array(times.map(() => r)),
      'output/profiles2D/z': array(times.map(() => z)),
    },
  ],
  [
    'a DIII-D export',
    'General',
    ['IP', 'TE'],
    {
      'ip/zdata': array(ip, 1e-6),
      'ip/zunits': 'MA',
      'ip/xdata': array(times, 1e3),
      'ip/xunits': 'ms',
      'te/zdata': array(te, 1e-3),
      'te/zunits': 'keV',
      'te/xdata': rho,
      'te/ydata': array(times, 1e3),
      'te/yunits': 'ms',
    },
  ],
  [
    'an MDSplus export',
    'General',
    ['IP', 'MEP'],
    {
      'EFIT01/\\IPMHD/data': array(ip, 1, { units: 'A' }),
      'EFIT01/\\IPMHD/dim0': ms,
      'EFIT01/\\PSIRZ/data': array(psiZR, 1, { units: 'V s / rad' }),
      'EFIT01/\\PSIRZ/dim0': array(r, 1, { units: 'm' }),
      'EFIT01/\\PSIRZ/dim1': array(z, 1, { units: 'm' }),
      'EFIT01/\\PSIRZ/dim2': ms,
    },
  ],
  [
    'a group for each step',
    'General',
    ['IP', 'TE'],
    Object.fromEntries(
      times.flatMap((time, i) => [
        [`step_${i}`, { attributes: { time } }],
        [`step_${i}/ip`, ip[i]],
        [`step_${i}/te`, te[i]],
        [`step_${i}/rho`, rho],
      ]),
    ),
  ],
];

test.each(LAYOUTS)('%s maps itself', async (_name, layout, keys, tree) => {
  await expectShot(await workspace.upload(tree), layout, keys);
});

test('IMAS HDF5 loses its padding and keeps its error bars', async () => {
  const slice = 'equilibrium/time_slice[]&';
  const core = 'core_profiles/profiles_1d[]&';
  const padded = (part: number) => array(outline(part).map((row) => [...row, 0, 0]));
  const lengths = { data: new Int32Array(times.length).fill(17), shape: [times.length, 1] };
  const file = await workspace.upload({
    '/': { attributes: { HDF5_BACKEND_VERSION: '1.0' } },
    'equilibrium/time': times,
    [`${slice}global_quantities&ip`]: ip,
    [`${slice}global_quantities&q_95`]: times.map(() => -9e40),
    [`${slice}profiles_2d[]&psi`]: array(
      psiZR.map((map) => [map]),
      TURN,
    ),
    [`${slice}profiles_2d[]&grid&dim1`]: array(perSlice(r)),
    [`${slice}profiles_2d[]&grid&dim2`]: array(perSlice(z)),
    [`${slice}boundary&outline&r`]: padded(0),
    [`${slice}boundary&outline&z`]: padded(1),
    [`${slice}boundary&outline&r_SHAPE`]: lengths,
    [`${slice}boundary&outline&z_SHAPE`]: lengths,
    'core_profiles/time': times,
    [`${core}grid&rho_tor_norm`]: array(times.map(() => rho)),
    [`${core}electrons&temperature`]: array(te),
    [`${core}electrons&temperature_error_upper`]: array(te, 0.125),
  });
  await expectShot(file, 'IMAS HDF5', ALL_KEYS);
  expectClose((await file.json('TE')).data.y_err, array(te, 0.125).data);
  expect(file.graphs).not.toContain('Q95');
  expect(JSON.stringify((await file.mapping('IP')).sources)).not.toContain('_SHAPE');
});

test('FreeGS is one equilibrium, as [R, Z]', async () => {
  const file = await workspace.upload({
    'equilbrium/psi': array(psiRZ[3]),
    'equilbrium/R_1D': r,
    'equilbrium/Z_1D': z,
    'equilbrium/current': ip[3],
  });
  expectClose((await file.json('MEP')).data.y, psiZR[3]);
  expect(await file.json('IP')).toMatchObject({ data: { y: [ip[3]] } });
});

describe('what is in doubt is suggested, not mapped', () => {
  test.each<[string, string, RegExp, Tree]>([
    ['two rivals', 'IP', /fits this graph too/, { time: times, 'a/ip': ip, 'b/ip': array(ip, 2) }],
    [
      'an unknown unit',
      'IP',
      /"furlong".*not understood/,
      { time: times, ip: array(ip, 1, { units: 'furlong' }) },
    ],
    ['an unknown name', 'IP', /is in kA/, { time: times, rog3: array(ip, 1, { units: 'kA' }) }],
    ['a gain', 'IP', /"gain"/, { time: times, ip: array(ip, 1, { attributes: { gain: 5 } }) }],
    ['a square map alone', 'MEP', /which axis/, { time: times, r, z, psi: array(psiRZ) }],
  ])('%s', async (_name, key, reason, tree) => {
    const file = await workspace.upload(tree);
    expect(file.graphs).not.toContain(key);
    const [suggestion] = (await file.mapping(key)).suggestions;
    expect(suggestion.reason).toMatch(reason);
  });

  test('a unit that is not stated is marked as assumed', async () => {
    const file = await workspace.upload({ time: ms, ip });
    expect((await file.json('IP')).assumed_units).toEqual(['y']);
  });
});
