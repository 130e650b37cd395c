import { expect, test } from 'vitest';
import { memoised } from '../../src/data/memo.ts';
import { expectClose, sharedWorkspace } from '../data/support.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const sample = memoised((name: string) => workspace.upload(sharedPath('samples', name)));
const dataOf = async (name: string, key: string) => (await (await sample(name)).json(key)).data;
const valuesOf = async (name: string, key: string) => (await dataOf(name, key)).y.flat(4);

const DIII_D = 'public/geqdsk/g145419.02100';
const SPARC_1593 = 'more-public/sparc_1593.EQDSK_PsiOver2pi_negIp_negBt_negFpol';
const G_GRAPHS =
  'MEP IP PSI_AXIS PSI_BOUNDARY Q Q0 Q95 PRESSURE F PPRIME FFPRIME BT RBT R_AXIS Z_AXIS MCE PBP TCL';

/** Each row has the time [s], the size of the grid, and ψ at row 10 and column 20 [Wb/rad]. */
test.each([
  [DIII_D, 2.1, 129, 129, -0.0803969715],
  ['public/geqdsk/g13127.1050', 1.05, 33, 33, -0.0117458161],
  ['public/geqdsk/step.geqdsk', undefined, 69, 175, 1.80611323],
  ['more-public/sparc_lmode_equilibrium.geqdsk', undefined, 129, 129, 1.679213155],
  [SPARC_1593, 0.001, 61, 129, 0.197501193],
])('%s has every graph of an equilibrium', async (name, time, nw, nh, psi) => {
  const file = await sample(name);
  expect(file.graphs.toSorted()).toEqual(G_GRAPHS.split(' ').toSorted());
  const { times, frames } = await file.arrays('MEP');
  expect([times?.[0], frames[0].r.length, frames[0].z.length]).toEqual([time, nw, nh]);
  expect((await valuesOf(name, 'MEP'))[10 * nw + 20]).toBe(psi);
});

/** These are the first values of graphs, as FreeQDSK reads them or as they stand in the text. */
const FIRST_VALUES = {
  [DIII_D]: {
    IP: 1508438.84,
    R_AXIS: 1.74608718,
    PSI_AXIS: -0.363427856,
    PSI_BOUNDARY: -0.0762337747,
    Q: 1.43491433,
    Q95: 3.548143732,
    BT: -1.85627827,
    F: -3.19997714,
    TCL: 1.016,
  },
  'public/geqdsk/g13127.1050': { IP: 130806.562, PSI_BOUNDARY: -0.00953042507, Q95: 3.48448429 },
  'public/geqdsk/step.geqdsk': { IP: 2.1e7, PSI_AXIS: 0, PSI_BOUNDARY: 2.2030412, RBT: 6 },
  'more-public/sparc_lmode_equilibrium.geqdsk': { IP: -8.5e6, PSI_BOUNDARY: 2.385738498 },
  [SPARC_1593]: { IP: -3e6, PSI_AXIS: -1.055417753, PSI_BOUNDARY: 0, BT: -12.2 },
  'more-public/test_1.aeqdsk': {
    IP: 729554.625,
    BT: 0.471538335,
    RBT: 0.471538335,
    BETA_T: 0.0488325691,
    BETA_P: 0.516165853,
    LI: 0.761132717,
    W: 81159.9531,
    Q0: 1.41907561,
    Q95: 6.62725973,
    A_MINOR: 0.528886681,
    R_AXIS: 0.921510773,
    VOLUME: 8.68699,
    XP1PE: 0.56737854,
  },
  'more-public/test_1.peqdsk': { NE: 1.642225e20, TE: 1263.25, TI: 1230, PRESSURE: 57265.793 },
  'more-public/input.gacode': {
    IP: -996963.44,
    BT: -2.4105557,
    TE: 3383.6121,
    NE: 2.4293253e19,
    TI: 1053.0279,
    Q: 0.99589697,
    PRESSURE: 16984.435,
  },
  'more-public/sparc_transp_20221013.txt': { TE: 22767.693, NE: 4.1659039e20, Q: 0.8458066 },
};

test.each(Object.entries(FIRST_VALUES))('%s serves its own values', async (name, values) => {
  for (const [key, value] of Object.entries(values)) {
    expectClose((await valuesOf(name, key))[0], value);
  }
});

test('what EFIT did not find or measure has no graph', async () => {
  const { graphs } = await sample('more-public/test_1.aeqdsk');
  expect(graphs.filter((key) => /NE_AVG|XP2PE|VLOOP|TAU_E|P_NBI/.test(key))).toEqual([]);
});

test('a p′ that was left per Wb beside a flux per radian is served as the slope of p', async () => {
  const [pressure, slope, [onAxis]] = await Promise.all(
    ['PRESSURE', 'PPRIME', 'PSI_AXIS'].map((key) => valuesOf(SPARC_1593, key)),
  );
  const step = -onAxis / (pressure.length - 1);
  expectClose(slope[10], (pressure[11] - pressure[9]) / (2 * step), 1e-3);
});

test('the sample of OMAS has the flux of the g-file that it was made from', async () => {
  const omas = 'public/omas_sample.h5';
  for (const key of ['PSI_AXIS', 'PSI_BOUNDARY', 'IP']) {
    expectClose(await valuesOf(omas, key), await valuesOf(DIII_D, key), 1e-7);
  }
  // Its grid has every eighth point of the 129 × 129.
  const isKept = (index: number) => (index % 129) % 8 === 0 && Math.floor(index / 129) % 8 === 0;
  const coarse = (await valuesOf(DIII_D, 'MEP')).filter((_, index) => isKept(index));
  expectClose(await valuesOf(omas, 'MEP'), coarse, 1e-7);
});
