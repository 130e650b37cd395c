/** The files of EFIT++, FreeGS, TORAX and FAIR-MAST, as those programs write them. */
import { describe, expect, test } from 'vitest';
import { linspace, type Node, type Tree } from '../support/hdf5.ts';
import { expectClose, pieces, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const times = [0.1, 0.2, 0.3];
const trace = (value: number) => times.map(() => value);
const table = (rows: number[][], more: Node = {}): Node => ({
  data: rows.flat(),
  shape: [rows.length, rows[0].length],
  ...more,
});
const inGroup = (group: string, tree: Tree): Tree =>
  Object.fromEntries(Object.entries(tree).map(([path, node]) => [`${group}/${path}`, node]));
const valuesOf = async (file, key: string, query = '') => (await file.json(key, query)).data.y;

const r = [0.5, 1, 1.5];
const z = [-1, 0, 1];
const psiRZ = r.map((atR) => z.map((atZ) => atR + atZ / 10));
const psiZR = z.map((atZ) => r.map((atR) => atR + atZ / 10));

describe.each(['', '/epm'])('EFIT++ under "%s"', (root) => {
  const upload = () =>
    workspace.upload(
      inGroup(root, {
        time: times,
        equilibriumStatusInteger: Int32Array.of(-1, 1, 1),
        ...inGroup('output', {
          'globalParameters/plasmaCurrent': [9e9, 5e5, 6e5],
          'globalParameters/li1': trace(1),
          'profiles2D/poloidalFlux': { data: times.flatMap(() => psiRZ.flat()), shape: [3, 3, 3] },
          'profiles2D/r': table([[0, 0, 0], r, r]),
          'profiles2D/z': z,
          'fluxFunctionProfiles/normalizedPoloidalFlux': [0, 0.5, 1],
          'fluxFunctionProfiles/q': table(times.map(() => [1, 2, 4])),
          'separatrixGeometry/xpointR': table(times.map(() => [0.6, 0.7])),
          'separatrixGeometry/xpointZ': table(times.map(() => [-1.1, 1.1])),
          'separatrixGeometry/xpointCount': Int32Array.of(2, 1, 2),
        }),
        'input/limiter/rValues': table([[0.3, 1.6, 1.6, 0.3]]),
        'input/limiter/zValues': table([[-1.5, -1.5, 1.5, -1.5]]),
      }),
    );

  test('a slice that did not converge is a gap in every graph', async () => {
    const file = await upload();
    expect(await valuesOf(file, 'IP')).toEqual([null, 5e5, 6e5]);
    expectClose(await valuesOf(file, 'Q'), [null, null, null, 1, 2, 4, 1, 2, 4]);
    const { data } = await file.json('MEP');
    expectClose(data.y, [Array(9).fill(null), psiZR, psiZR]);
    expect(data.extra_dimension1).toEqual(r);
  });

  test('it has its counted X-points and its limiter, and li(1) is only suggested', async () => {
    const file = await upload();
    expectClose(await valuesOf(file, 'XP1PE'), [null, null, 0.6, -1.1, 0.6, -1.1]);
    expectClose(await valuesOf(file, 'XP2PE'), [null, null, null, null, 0.7, 1.1]);
    expect((await valuesOf(file, 'TCL'))[0][2]).toEqual([1.6, 1.5]);
    expect(file.graphs).not.toContain('LI');
    expect((await file.mapping('LI')).suggestions[0].reason).toMatch(/li\(1\)/);
  });
});

test('FreeGS gives the current of each coil and circuit, and closes its wall', async () => {
  // Groups stand in for FreeGS's records, whose fields have the same paths.
  const file = await workspace.upload(
    inGroup('equilbrium', {
      psi: table(psiRZ),
      R_1D: r,
      Z_1D: z,
      current: 2e5,
      'tokamak/wall_R': [0.6, 1.4, 1],
      'tokamak/wall_Z': [-0.5, -0.5, 0.5],
      'tokamak/coils/P1/current': -1e5,
      'tokamak/coils/P6/coil/current': [0, -6e3, 3e3],
      'tokamak/coils/P6/multiplier': [0, -2, 1],
    }),
  );
  expect(await file.json('COIL_CURRENTS', 'series=1')).toMatchObject({
    series_names: ['P1', 'P6'],
    data: { y: [3e3] },
  });
  const [wall] = pieces((await valuesOf(file, 'TCL'))[0]);
  expect(wall.map(([radius]) => radius)).toEqual([0.6, 1.4, 1, 0.6]);
});

test.each([
  [
    'before version 1',
    'post_processed_outputs',
    'P_rad P_brems P_cycl P_generic_tot P_ecrh P_icrh_tot P_ohmic',
  ],
  [
    'since version 1',
    'scalars',
    'P_radiation_e P_bremsstrahlung_e P_cyclotron_e P_aux_generic_total P_ecrh_e P_icrh_total P_ohmic_e',
  ],
])('TORAX %s has whole, positive powers', async (_name, group, names) => {
  const megawatts = [-5, -7, -1, 20, 10, 4, 2];
  const file = await workspace.upload({
    time: times,
    rho_cell_norm: [0.25, 0.75],
    rho_face_norm: [0, 0.5, 1],
    ...Object.fromEntries(
      names.split(' ').map((name, i) => [`${group}/${name}`, trace(megawatts[i] * 1e6)]),
    ),
  });
  const right = { P_RAD: 13e6, P_AUX: 34e6, P_EC: 10e6, P_IC: 4e6, P_OHM: 2e6 };
  for (const [key, power] of Object.entries(right)) {
    expect(await valuesOf(file, key), key).toEqual(trace(power));
  }
});

describe('FAIR-MAST', () => {
  const psiN = linspace(0, 1, 3);
  const time = { data: times, units: 's' };
  const named = (dimensions: string[], units: string): Node => ({
    units,
    attributes: { _ARRAY_DIMENSIONS: dimensions },
  });
  const signal = (value: number, units: string) => ({
    data: trace(value),
    ...named(['time'], units),
  });
  /** Every axis has three values, so only the names tell them apart. */
  const rows = (values: number[], dimension: string, units: string) =>
    table(values.map(trace), named([dimension, 'time'], units));
  const upload = (q = [1, 2, 6]) =>
    workspace.upload({
      ...inGroup('summary', { time, ip: signal(700, 'kA'), power_nbi: signal(2e6, 'W') }),
      ...inGroup('equilibrium', {
        time,
        profile_r: psiN,
        q: rows(q, 'profile_r', ''),
        q_axis: signal(1, ''),
        x_point_r: rows([0.6, 0.7], 'n_x_points', 'dimensionless'),
        x_point_z: rows([-1.1, 1.1], 'n_x_points', 'dimensionless'),
      }),
      ...inGroup('thomson_scattering', {
        time,
        major_radius: { data: r, units: 'm' },
        t_e: rows([100, 900, 50], 'major_radius', 'eV'),
      }),
      ...inGroup('magnetics', {
        time,
        b_field_pol_probe_ccbv_field: rows([0.1, 0.2, 0.3], 'ccbv_channel', 'T'),
        b_field_pol_probe_obr_field: rows([0.4, 0.5], 'obr_channel', 'T'),
        b_field_pol_probe_omv_voltage: rows([7, 8], 'omv_channel', 'V'),
      }),
      ...inGroup('pulse_schedule', { time, vloop: signal(1, 'V') }),
    });

  test('its groups give their graphs, each against its true coordinate', async () => {
    const file = await upload();
    expect(file.graphs.toSorted()).toEqual('IP PROBES P_NBI Q Q0 TE XP1PE XP2PE'.split(' '));
    expect(await valuesOf(file, 'IP')).toEqual(trace(7e5));
    expect((await valuesOf(file, 'XP2PE'))[0]).toEqual([[0.7, 1.1]]);
    expect((await file.json('PROBES')).series_names).toHaveLength(5);
    expect(await valuesOf(file, 'PROBES', 'series=4')).toEqual(trace(0.5));
    for (const [key, label, first] of [
      ['Q', '$\\psi_N$', [1, 2, 6]],
      ['TE', '$R$', [100, 900, 50]],
    ]) {
      const { labels, data } = await file.json(key);
      expect([labels.extra_dimension, data.y[0]]).toEqual([label, first]);
    }
  });

  test('a q across the midplane is not drawn against the flux', async () => {
    expect((await upload([6, 1, 6])).graphs).not.toContain('Q');
  });
});
