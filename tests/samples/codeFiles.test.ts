/** The samples of IMAS, OMAS, EFIT++, FAIR-MAST, TORAX and FreeGS give the values that their writers put in. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dictionaryUnit } from '../../src/data/layouts/imas/units.ts';
import { memoised } from '../../src/data/memo.ts';
import { conversion } from '../../src/model/units/convert.ts';
import { expectClose, pieces, sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const sample = memoised((name: string) => workspace.upload(sharedPath('samples', name)));

async function dataOf(name: string, key: string, series?: string) {
  const file = await sample(name);
  const answer = await file.json(key);
  if (series === undefined) return answer.data;
  expect(answer.series_names).toContain(series);
  return (await file.json(key, `series=${answer.series_names.indexOf(series)}`)).data;
}

/** Each row gives a graph, or a graph and a series, the indices of a value, and the right value. */
const VALUES: Record<string, [graph: string, at: number[], right: number | number[] | null][]> = {
  'conventions/imas_vacuum_first.h5': [['MEP', [1, 12, 8], -0.5]],
  'conventions/imas_dd3.h5': [
    ['MEP', [1, 12, 8], -0.5],
    ['DIVERTED', [1], 1],
    ['RESISTANCE', [1], 1e-7],
  ],
  'conventions/imas_dd4.nc': [
    ['MEP', [1, 12, 8], 0.5],
    ['XP1PE', [1, 0], [1.6, -0.9]],
    ['MCE', [1, 0], [1.8, 0]],
  ],
  'conventions/imas_validity.h5': [
    ['PROBES bad', [], Array(5).fill(null)],
    ['PROBES good', [], [0.1, 0.1, null, 0.1, 0.1]],
  ],
  'conventions/imas_machine.h5': [
    ['RBT', [0], 3.4],
    ['COIL_CURRENTS A', [], [0, 250, 500, 750, 1000]],
    ['COIL_CURRENTS B', [], [1e4, 1.1e4, 1.2e4]],
    ['TCL', [0], [1, -1, 2, -1, 2, 1, 1, 1, 1, -1]],
    ['TE', [0], [100, 200, null, null]],
    ['TE', [1], [null, null, 300, 400]],
  ],
  'conventions/efitOut.nc': [
    ['Q95', [], [null, null, ...Array(9).fill(6)]],
    ['IP', [10], 1.2e6],
    ['XP1PE', [2, 0], [0.6, -1.1]],
    ['XP2PE', [2, 0], [0.6, 1.1]],
    ['TCL', [0, 2], [1.6, 1.5]],
    ['PRESSURE', [2, 32], 5e3],
  ],
  'conventions/efit_epm.h5': [
    ['MEP', [0, 0, 1], 0.1 - 0.08 * (((0.0903125 - 0.9) / 0.5) ** 2 + (2 / 0.9) ** 2)],
  ],
  'conventions/fair_mast_level2.nc': [
    ['IP', [10], 1.2e6],
    ['P_NBI', [0], 2e6],
    ['P_OHM', [0], 1e6],
    ['P_RAD', [0], 3e5],
    ['NE_AVG', [0], 3e19],
    ['BETA_N', [0], 2.5],
    ['PSI_AXIS', [0], 0.1],
    ['PSI_BOUNDARY', [0], 0.02],
    ['XP1PE', [0], [0.6, -1.1]],
    ['XP2PE', [0], [0.6, 1.1]],
    ['Q', [0, 32], 2.25],
  ],
  'conventions/torax_v1_shaped.nc': [['P_RAD', [5], 13e6]],
  'more-public/freegs_test.h5': [
    ['IP', [0], 2e5],
    ['MEP', [0, 10, 20], 0.022_984_709],
    ['COIL_CURRENTS P1L', [0], 153_818.83],
  ],
  'more-public/freegs_mast.h5': [
    ['IP', [0], 7e5],
    ['MEP', [0, 10, 20], -0.028_823_557],
    ['COIL_CURRENTS P1', [0], -101_297.63],
    ['COIL_CURRENTS P2', [0], 36_235.316],
  ],
  'more-public/omas_save_nc.nc': [
    ['IP', [], [1e6, 2e6, 3e6]],
    ['PSI_AXIS', [2], -0.363_428],
    ['TE', [0, 0], 4478.6816],
  ],
  'more-public/omas_save_ds.nc': [
    ['IP', [], [1e6, 2e6, 3e6]],
    ['PSI_AXIS', [2], -0.363_428],
  ],
  'more-public/vest_tf.h5': [
    ['RBT', [1000], 0.068_353_63],
    ['BT', [1000], 0.170_884_1],
  ],
};

test.each(Object.entries(VALUES))('%s', async (name, rows) => {
  for (const [graph, at, right] of rows) {
    const { y } = await dataOf(name, ...graph.split(' '));
    const value = at.reduce((nested, index) => nested[index], y);
    // The right values are published with six to eight digits.
    expectClose(value, right, 2e-6);
  }
});

test.each([
  ['conventions/imas_dd3.h5', 11],
  ['conventions/imas_dd4.nc', 17],
  ['public/imas_53550/equilibrium.h5', 11],
  ['public/imas_iter_hybrid.nc', 17],
  ['more-public/omas_save_ds.nc', 11],
])('%s states COCOS %i', async (name, cocos) => {
  expect((await sample(name)).convention.stated_cocos).toBe(cocos);
});

test('a machine has its six conductors, and its own units', async () => {
  const name = 'conventions/imas_machine.h5';
  const outlines = pieces((await dataOf(name, 'TCC')).y[0]);
  expect(outlines.map(([[r]]) => Math.round(r))).toEqual([1, 2, 3, 4, 5, 6]);
  expect((await dataOf(name, 'COIL_CURRENTS', 'B')).x).toEqual([10, 11, 12]);
  const { path } = await sample(name);
  const units = { b_field_tor_vacuum_r: 'T m', 'energy/flux': 'W/m^2', temperature: 'K' };
  for (const [search, unit] of Object.entries(units)) {
    const { results } = await succeed(workspace.account.get(`${path}/sources/?search=${search}`));
    expect([...new Set(results.map((source) => source.unit))]).toEqual([unit]);
  }
});

test('the slices of EFIT++ that did not converge are gaps in every graph', async () => {
  const file = await sample('conventions/efitOut.nc');
  for (const key of file.graphs.filter((graph) => graph !== 'TCL')) {
    const { y } = (await file.json(key)).data;
    const isGap = y.map((slice) => [slice].flat(3).every((value) => value === null));
    expect(isGap, key).toEqual([true, true, ...Array(9).fill(false)]);
  }
});

test("FAIR-MAST's profiles are on the normalised flux", async () => {
  expect((await sample('conventions/fair_mast_level2.nc')).coordinates).toEqual({ Q: '$\\psi_N$' });
});

test('published errors stay the lengths that they are', async () => {
  expectClose((await dataOf('public/imas_53550/equilibrium.h5', 'IP')).y_err, 71_563.616_575_28);
  const { y_err } = await dataOf('public/imas_vest/thomson_scattering.h5', 'TE');
  expect(y_err[0].some((length) => Math.abs(length - 3.570_109) < 1e-6)).toBe(true);
});

test('no unit that is taken from the Data Dictionary disagrees with it', () => {
  const table = JSON.parse(readFileSync(sharedPath('samples/conventions/imas-units.json'), 'utf8'));
  const stated = Object.keys(table).filter((path) => dictionaryUnit(path));
  const wrong = stated.filter((path) => {
    const change = conversion(dictionaryUnit(path), table[path]);
    return !change || change.times !== change.over;
  });
  expect(wrong).toEqual([]);
  expect(stated.length).toBeGreaterThan(2400);
});
