import { describe, expect, test } from 'vitest';
import { linspace } from '../support/hdf5.ts';
import { IMAS_ENCODINGS, members, under, type Ids } from '../support/imasEncodings.ts';
import { succeed } from '../support/server.ts';
import { expectClose, pieces, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const TURN = 2 * Math.PI;
const times = [0, 0.5, 1];
const rho = linspace(0, 1, 6);
const r = linspace(1, 2.6, 9);
const z = linspace(-1.2, 1.2, 9);
const flux = (atR: number, atZ: number) => ((atR - 1.8) / 0.5) ** 2 + (atZ / 0.8) ** 2 - 1;
const served = z.map((atZ) => r.map((atR) => flux(atR, atZ)));
const gaps = served.map((row) => row.map(() => null));

const map = (more: Ids = {}): Ids => ({
  'grid.dim1': r,
  'grid.dim2': z,
  psi: r.map((atR) => z.map((atZ) => TURN * flux(atR, atZ))),
  ...more,
});
const vacuum = map({ 'type.index': 1, psi: r.map((atR) => z.map(() => atR ** 2)) });

const ids = (name: string, nodes: Ids, homogeneous = 1): Ids =>
  under(name, { 'ids_properties.homogeneous_time': homogeneous, ...nodes });
const equilibrium = (slice: (i: number) => Ids, more: Ids = {}): Ids =>
  ids('equilibrium', {
    time: times,
    ...members(
      'time_slice',
      times.map((_, i) => slice(i)),
    ),
    ...more,
  });
const coreProfiles = (slice: Ids): Ids =>
  ids('core_profiles', {
    time: [0.5],
    ...under('profiles_1d.0', { 'grid.rho_tor_norm': rho, ...slice }),
  });

describe.each(IMAS_ENCODINGS)('in %s', (_title, write) => {
  const upload = (...all: Ids[]) => workspace.upload(write(Object.assign({}, ...all)));
  const valuesOf = async (file, key: string, query = '') => (await file.json(key, query)).data.y;

  test('the flux map is the total one, wherever each slice has it', async () => {
    const total = map({ 'type.index': 0 });
    const same = await upload(equilibrium(() => members('profiles_2d', [vacuum, total])));
    expectClose(await valuesOf(same, 'MEP'), [served, served, served]);
    expect((await same.json('MEP')).assumed_units).toEqual([]);
    const orders = [[vacuum, total], [total, vacuum], [total]];
    const mixed = await upload(equilibrium((i) => members('profiles_2d', orders[i])));
    expectClose(await valuesOf(mixed, 'MEP'), [served, served, served]);
  });

  test("the plasma's part is the flux map only if it has the flux on the axis", async () => {
    const withAxis = (psi: number) =>
      upload(
        equilibrium(() => ({
          ...under('profiles_2d.0', map({ 'type.index': 4 })),
          ...under('global_quantities', {
            'magnetic_axis.r': 1.8,
            'magnetic_axis.z': 0,
            psi_axis: TURN * psi,
            psi_boundary: TURN * (psi + 1),
          }),
        })),
      );
    expect((await withAxis(-1)).graphs).toContain('MEP');
    expect((await withAxis(-3)).graphs).not.toContain('MEP');
  });

  const angles = linspace(0, 3, 9);
  const mesh = (at) => r.map((radius) => angles.map((angle) => at(radius, angle)));
  test.each<[string, Ids]>([
    ['a vacuum map', vacuum],
    ['a polar grid by its index', map({ 'grid_type.index': 2 })],
    ['a polar grid by its name', map({ 'grid_type.name': 'inverse_psi_polar' })],
    ['a polar grid by its angle', map({ 'grid.dim2': linspace(0, TURN, 9) })],
    [
      'a polar grid by its meshes',
      map({
        'grid.dim2': angles,
        r: mesh((radius, angle) => 6 + radius * Math.cos(angle)),
        z: mesh((radius, angle) => radius * Math.sin(angle)),
      }),
    ],
  ])('%s is not the flux map', async (_name, nodes) => {
    const file = await upload(
      equilibrium(() => ({ 'global_quantities.ip': 1e6, ...under('profiles_2d.0', nodes) })),
    );
    expect(file.graphs).toEqual(['IP']);
  });

  test.each([
    ['3.41.0', 11],
    ['4.0.0', 17],
  ])('version %s is COCOS %i', async (version, cocos) => {
    const file = await upload(
      equilibrium(() => under('profiles_2d.0', map()), {
        'ids_properties.version_put.data_dictionary': version,
      }),
    );
    expect(file.convention.stated_cocos).toBe(cocos);
  });

  test('X-points are the saddles of the contour tree', async () => {
    const node = (critical_type: number, atR: number, atZ: number) => ({
      critical_type,
      r: atR,
      z: atZ,
    });
    const [axis, lower, upper] = [node(2, 1.8, 0), node(1, 1.6, -0.9), node(1, 1.5, 0.95)];
    const trees = [[axis], [axis, lower], [axis, upper, node(0, 1.2, 1.1), lower]];
    const file = await upload(equilibrium((i) => members('contour_tree.node', trees[i])));
    expectClose(await valuesOf(file, 'XP1PE'), [null, null, 1.6, -0.9, 1.5, 0.95]);
    expectClose(await valuesOf(file, 'XP2PE'), [null, null, null, null, 1.6, -0.9]);
    expectClose(await valuesOf(file, 'MCE'), [1.8, 0, 1.8, 0, 1.8, 0]);
  });

  test('a slice that is empty, failed or unconverged is a gap at its own time', async () => {
    const slice = (i: number) => ({
      'global_quantities.ip': 1e6 + i,
      ...under('profiles_2d.0', map()),
    });
    const failed = [
      equilibrium(slice, { 'code.output_flag': [0, -1, 1] }),
      equilibrium((i) => ({ ...slice(i), 'convergence.result.index': i === 1 ? 10 : 1 })),
    ];
    for (const content of failed) {
      const file = await upload(content);
      expectClose(await valuesOf(file, 'IP'), [1e6, null, 1e6 + 2]);
      expectClose(await valuesOf(file, 'MEP'), [served, gaps, served]);
    }
    const sparse = await upload(equilibrium((i) => (i === 1 ? { time: 0.5 } : slice(i))));
    expect((await sparse.json('IP')).data).toMatchObject({ x: times, y: [1e6, null, 1e6 + 2] });
  });

  test('invalid samples are gaps, and only loops of poloidal flux are flux loops', async () => {
    const loop = (name: string, type: number) => ({
      name,
      'type.index': type,
      'flux.data': [1, 2, 3],
    });
    const file = await upload(
      ids('magnetics', {
        time: times,
        ...members('b_field_pol_probe', [
          { 'field.data': [77, 77, 77], 'field.validity': -2 },
          { 'field.data': [0.1, 55, 0.3], 'field.validity_timed': [-1, -3, 1] },
        ]),
        ...members('flux_loop', [loop('saddle', 2), loop('FL1', 1)]),
      }),
    );
    expect(await valuesOf(file, 'PROBES', 'series=0')).toEqual([null, null, null]);
    expect(await valuesOf(file, 'PROBES', 'series=1')).toEqual([0.1, null, 0.3]);
    expect((await file.json('FLUX_LOOPS')).series_names).toEqual(['FL1']);
  });

  test.each([0, 1])('coils keep their own times, with homogeneous_time %i', async (flag) => {
    const coils = [
      { name: 'A', 'current.time': times, 'current.data': [1, 2, 3] },
      { name: 'B', 'current.time': [10, 11], 'current.data': [4, 5] },
    ];
    const file = await upload(ids('pf_active', { time: times, ...members('coil', coils) }, flag));
    expect(await file.json('COIL_CURRENTS', 'series=1')).toMatchObject({
      series_names: ['A', 'B'],
      data: { x: [10, 11], y: [4, 5] },
    });
  });

  test('all six shapes of element have their outline', async () => {
    const shapes: Ids[] = [
      under('outline', { r: [0.9, 1.1, 1], z: [0, 0, 0.1] }),
      under('rectangle', { r: 2, z: 0, width: 0.2, height: 0.4 }),
      under('oblique', {
        r: 3,
        z: 0,
        length_alpha: 0.2,
        length_beta: 0.1,
        alpha: Math.PI / 3,
        beta: 0,
      }),
      under('arcs_of_circle', { r: [3.875, 4.125], z: [0, 0], curvature_radii: [0.125, 0.125] }),
      under('annulus', { r: 5, z: 0, radius_inner: 0.0625, radius_outer: 0.125 }),
      under('thick_line', {
        ...under('first_point', { r: 6, z: 0 }),
        ...under('second_point', { r: 6.3, z: 0.4 }),
        thickness: 0.05,
      }),
    ];
    // The stated type decides, although each element also has a rectangle.
    const elements = shapes.map((shape, i) =>
      under('geometry', { ...shapes[1], ...shape, geometry_type: i + 1 }),
    );
    const file = await upload(ids('pf_active', members('coil.0.element', elements)));
    const outlines = pieces((await valuesOf(file, 'TCC'))[0]);
    const areaOf = (points: number[][]) =>
      points
        .slice(1)
        .reduce((sum, [x, y], i) => sum + (points[i][0] * y - points[i][1] * x) / 2, 0);
    // A circle is drawn as a polygon of 32 sides.
    const circle = 16 * Math.sin(TURN / 32) * 0.125 ** 2;
    expectClose(outlines.map(areaOf), [0.01, 0.08, 0.01, circle, 0.75 * circle, 0.025], 1e-9);
    expect(outlines.map(([[first]]) => Math.round(first))).toEqual([1, 2, 3, 4, 5, 6]);
    for (const points of outlines) expect(points.at(-1)).toEqual(points[0]);
  });

  test('a wall is closed where its flag says so', async () => {
    const outline = { r: [1, 2, 2], z: [-1, -1, 1] };
    const units = [1, 0].map((closed) => ({ closed, ...under('outline', outline) }));
    const file = await upload(
      ids('wall', {
        ...under('description_2d.0.vessel.unit.0.annular', {
          ...under('outline_inner', { ...outline, closed: 1 }),
          ...under('outline_outer', outline),
        }),
        ...members('description_2d.1.limiter.unit', units),
      }),
    );
    for (const key of ['TCL', 'TCV']) {
      const [curve] = await valuesOf(file, key);
      expect(pieces(curve).map((points) => points.length)).toEqual([4, 3]);
    }
  });

  test('Thomson channels keep their own times', async () => {
    const channels = [0, 1, 2].map((i) => ({
      'position.r': 1.5 + i / 10,
      't_e.time': i === 1 ? [0.25] : [0, 0.5],
      't_e.data': i === 1 ? [200] : [100 + i, 300 + i],
    }));
    const file = await upload(ids('thomson_scattering', members('channel', channels), 0));
    expect(await file.json('TE')).toMatchObject({
      labels: { extra_dimension: '$R$' },
      data: {
        x: [0, 0.25, 0.5],
        y: [
          [100, null, 102],
          [null, 200, null],
          [300, null, 302],
        ],
      },
    });
  });

  test.each<[string, (i: number) => Ids]>([
    ['$Z$', (i) => ({ 'position.r': 1.9 + i / 100, 'position.z': i / 2 })],
    ['$R - R_{sep}$', (i) => ({ 'distance_separatrix_midplane.data': [i / 2, i / 2 + 0.01] })],
  ])('Thomson channels can lie along %s', async (label, position) => {
    const channels = [0, 1, 2].map((i) => ({ ...position(i), 't_e.data': [90 - i, 80 - i] }));
    const file = await upload(
      ids('thomson_scattering', { time: [0, 1], ...members('channel', channels) }),
    );
    const { labels, data } = await file.json('TE');
    expect(labels.extra_dimension).toBe(label);
    expect(data.extra_dimension.flat().slice(0, 3)).toEqual([0, 0.5, 1]);
    expect(data.y[1]).toEqual([80, 79, 78]);
  });

  test('each quantity has a graph of its own', async () => {
    const constant = (value: number) => rho.map(() => value);
    const trace = (value: number) => times.map(() => value);
    const file = await upload(
      equilibrium(() => ({
        ...under('boundary', { type: 1, triangularity_upper: 0.2, triangularity_lower: 0.6 }),
        ...under('global_quantities', {
          ip: -2e6,
          plasma_resistance: 1e-7,
          psi_axis: 4,
          psi_boundary: 2,
        }),
        ...under('profiles_1d', {
          psi: rho.map((x) => 4 - 2 * x),
          f: constant(3),
          dpressure_dpsi: constant(1e4 / TURN),
          f_df_dpsi: constant(1 / TURN),
        }),
      })),
      coreProfiles({
        j_total: constant(7e5),
        j_tor: constant(6e5),
        conductivity_parallel: constant(2e8),
      }),
      ids('summary', {
        time: times,
        'volume_average.n_e.value': trace(3e19),
        'global_quantities.v_loop.value': trace(0.7),
        'heating_current_drive.power_ec.value': trace(1e6),
      }),
      ids('tf', { time: times, r0: 1.7, 'b_field_phi_vacuum_r.data': trace(3.4) }),
    );
    const firstValues = {
      DIVERTED: 1,
      DELTA: 0.4,
      RESISTIVITY: 5e-9,
      RESISTANCE: 1e-7,
      V_RESISTIVE: -0.2,
      VLOOP: 0.7,
      NE_VOLUME: 3e19,
      BT: 2,
      RBT: 3.4,
      F: 3,
      PPRIME: 1e4,
      FFPRIME: 1,
      J: 6e5,
      J_PARALLEL: 7e5,
    };
    for (const [key, value] of Object.entries(firstValues)) {
      expectClose((await valuesOf(file, key)).flat()[0], value);
    }
    expect(file.graphs).not.toContain('NE_AVG');
    expect(file.graphs).not.toContain('P_EC');
    const { labels, data } = await file.json('F');
    expect(labels.extra_dimension).toBe('$\\psi_N$');
    expectClose(data.extra_dimension, rho);
  });

  test('the thermal pressure is only suggested where there are fast ions', async () => {
    const thermal = { pressure_thermal: rho.map((x) => 1e4 * (2 - x)) };
    expect((await upload(coreProfiles(thermal))).graphs).toContain('PRESSURE');
    const file = await upload(
      coreProfiles({ ...thermal, 'ion.0.density_fast': rho.map(() => 1e18) }),
    );
    expect(file.graphs).not.toContain('PRESSURE');
    expect((await file.mapping('PRESSURE')).suggestions[0].reason).toMatch(/thermal part/);
  });
});

describe('an error field', () => {
  const [[, write]] = IMAS_ENCODINGS;
  const rising = [1, 2, 3, 4, 5, 6].map((i) => i * 1e5);
  const falling = rising.map((ip) => -ip);
  const baseline = [...Array(30).fill(10), ...rising];
  const crossing = [...falling, ...rising];

  /** Each row gives the values, the two fields as functions of a value, and the bars that are right. */
  test.each([
    ['holds lengths', rising, [() => 4e3, () => 2e3], [4e3, 2e3]],
    ['holds lengths of negative values', falling, [() => 4e3], [4e3]],
    ['holds lengths after a long baseline', baseline, [() => 4e3], [4e3]],
    ['holds bounds', rising, [(ip) => ip + 4e3, (ip) => ip - 2e3], [4e3, 2e3]],
    ['holds an upper bound alone', rising, [(ip) => ip + 4e3], [4e3]],
    ['holds bounds of negative values', falling, [(ip) => ip + 4e3, (ip) => ip - 2e3], [4e3, 2e3]],
    ['holds bounds on both sides of zero', crossing, [(ip) => ip + 4e3], [4e3]],
    ['may hold either', [1e5], [() => 1.2e5], []],
    ['is far larger than the values', rising, [(ip) => 3 * ip], []],
    ['is a share of negative values', falling, [(ip) => 0.05 * ip], []],
  ])('that %s', async (_name, values, fields, bars) => {
    const errors = fields.map((field, i) => [
      `data_error_${i ? 'lower' : 'upper'}`,
      values.map(field),
    ]);
    const file = await workspace.upload(
      write(
        ids('magnetics', {
          time: values.map((_, i) => i),
          ...under('ip.0', { data: values, ...Object.fromEntries(errors) }),
        }),
      ),
    );
    const { y, y_err, y_err_below } = (await file.json('IP')).data;
    expect(y).toEqual(values);
    expect([y_err, y_err_below].filter(Boolean)).toEqual(bars.map((bar) => values.map(() => bar)));
  });
});

test('flat OMAS netCDF keeps slices at their times when one leaves no name', async () => {
  const file = await workspace.upload({
    'equilibrium.time': times,
    'equilibrium.time_slice.0.global_quantities.ip': 1e6,
    'equilibrium.time_slice.2.global_quantities.ip': 3e6,
  });
  expect((await file.json('IP')).data).toMatchObject({ x: times, y: [1e6, null, 3e6] });
  expect(file.convention.stated_cocos).toBe(11);
});

test.each([
  ['tf/b_field_tor_vacuum_r/data', 'T m'],
  ['pf_active/coil/0/temperature', 'K'],
  ['core_transport/model/0/profiles_1d/0/electrons/energy/flux', 'W/m^2'],
  ['edge_profiles/ggd/0/e_field/0/r', null],
])('the unit of %s is %s', async (path, unit) => {
  const file = await workspace.upload({ 'magnetics/ip/0/data': times, [path]: times });
  const { results } = await succeed(workspace.account.get(`${file.path}/sources/?search=${path}`));
  expect(results.find((source) => source.path === `/${path}`).unit).toBe(unit);
});
