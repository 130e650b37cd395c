import { expect, test } from 'vitest';
import { allSources } from '../../src/data/sources/listing.ts';
import { hdf5File, type Tree } from '../support/hdf5.ts';
import { opened } from './inProcess.ts';
import { fixture } from './support.ts';

const TIMES = [0, 0.5, 1];
const CURRENTS = [0, 6e5, 1.2e6];
const time = { data: TIMES, units: 's' };
const open = (tree: Tree) => opened(hdf5File(tree));
const int16 = (values: number[]) => Int16Array.from(values);

test.each<[string, object, object]>([
  ['a conversion', [0, 6, 12], { conversion: 1e5 }],
  ['a conversion that was applied', CURRENTS, { conversion: 1e5, units_type: 'SI' }],
  [
    'a unit in a description',
    [0, 0.6, 1.2],
    { description: 'Current [MA] from the Rogowski coil' },
  ],
  ['a unit in a title', [0, 600, 1200], { title: 'Current in the plasma in kA' }],
  ['a remark that reads like a unit', CURRENTS, { long_name: 'Current (electrons)' }],
  [
    'unsigned integers',
    int16([0, 30_000, 60_000]),
    { _Unsigned: 'True', scale_factor: 20, valid_range: int16([0, -2]) },
  ],
  [
    'a range of unpacked values',
    int16([-30_000, 0, 30_000]),
    { scale_factor: 20, add_offset: 6e5, valid_range: [0, 2e6] },
  ],
])('a current with %s', (_, data, attributes) => {
  expect(open({ time, ip: { data, attributes } } as Tree).traces('IP')).toMatchObject([
    { x: TIMES, y: CURRENTS },
  ]);
});

test('BOUT++ counts time in cyclotron periods, and its bare values are normalised', () => {
  const file = open({
    BOUT_VERSION: 5.1,
    Omega_ci: 8e7,
    t_array: [0, 4e7, 8e7],
    ip: { data: [0, 6, 12], attributes: { units: 'A', conversion: 1e5 } },
    vloop: [1, 2, 3],
  });
  expect(file.graphs).toEqual(['IP']);
  expect(file.traces('IP')).toMatchObject([{ x: TIMES, y: CURRENTS }]);
});

test('nothing is claimed of a gyrokinetic run', () => {
  const geometry = { time: TIMES, kappa: 1.4, aminor: 1 };
  expect(open(geometry).graphs).toEqual(['A_MINOR', 'KAPPA']);
  expect(open({ ...geometry, kx: [0, 1], ky: [0, 0.3] }).graphs).toEqual([]);
});

test.each(['%', '% m T/MA', '1'])('a normalised beta in %s is the usual number', (units) => {
  expect(open({ time, betan: { data: [1, 2, 2.5], units } }).traces('BETA_N')[0].y).toEqual([
    1, 2, 2.5,
  ]);
});

test('the edges of bins give their centres', () => {
  const file = open({
    data: { attributes: { signal: 'ip', axes: 'time' } },
    'data/time': { data: [0, 100, 300, 400], units: 'ms' },
    'data/ip': CURRENTS,
  });
  expect(file.traces('IP')).toMatchObject([{ x: [0.05, 0.2, 0.35], y: CURRENTS }]);
});

test.each<[string, number[], string, string]>([
  ['r', [1.2, 1.6, 2, 2.2], '$R$', 'm'],
  ['R', [0.1, 0.6, 1.2, 1.9], '$R$', 'm'],
  ['R', [1.2, 1.6, 2, 0], '$R$', 'm'],
  ['r', [0, 0.2, 0.4, 0.6], '$r$', 'm'],
  ['r', [0.03, 0.2, 0.4, 0.6], '$r$', 'm'],
  ['R', [-0.1, -0.05, 0.01, 0.02], '$r$', 'm'],
  ['R', [0, 0.3, 0.6, 1], 'Normalised r', '1'],
  ['profile_r', [0, 0.3, 0.6, 1], 'profile_r', '1'],
  ['roa', [0, 0.3, 0.6, 1], '$r/a$', '1'],
])('a profile against %s = %j is labelled %s', (name, radii, label, unit) => {
  const file = open({ [name]: radii, te: [3000, 2000, 1000, 100] });
  expect(file.axes('TE').extra_dimension).toMatchObject({ label, unit });
});

test.each<[string, number, Record<string, string>, string[]]>([
  ['line_average_n_e', 3e19, {}, ['NE_AVG']],
  ['ne_vol_avg', 3e19, {}, ['NE_VOLUME']],
  ['ne_avg', 3e19, { long_name: 'Volume-averaged density' }, ['NE_VOLUME']],
  ['average_density', 3e19, {}, []],
  ['average_density', 3e19, { long_name: 'Along the central chord' }, ['NE_AVG']],
  ['v_surf', 1, {}, ['VLOOP']],
  ['vloop', 1, { description: 'Resistive part' }, ['V_RESISTIVE']],
  ['betat', 0.5, { long_name: 'BETA(POLOIDAL)' }, ['BETA_P']],
  ['r0_b0', 3, {}, ['RBT']],
  ['w', 1e5, {}, []],
  ['w', 1e5, { units: 'J' }, ['W']],
  ['delta', 0.3, {}, []],
])('%s = %d with %j gives %j', (name, value, attributes, graphs) => {
  expect(open({ time, [name]: { data: [value, value, value], attributes } }).graphs).toEqual(
    graphs,
  );
});

test.each(['fixed', 'table'])('pandas frames in the %s format', (format) => {
  const file = opened(fixture(`pandas-${format}.h5`));
  expect(allSources(file.file)).toContain('/dated/β_N');
  expect(file.traces('IP')).toEqual([
    { name: '77', x: TIMES, y: CURRENTS },
    { name: '78', x: [0, 0.5], y: [0, 3e5] },
  ]);
  expect(file.traces('BETA_N')).toMatchObject([{ x: [0, 0.5], y: [1, 2] }]);
  expect(file.axes('BETA_N').x.label).toBe('Time since 2024-05-01T12:00:00Z');
});
