import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hdf5File } from '../support/hdf5.ts';
import { opened, textFile } from './inProcess.ts';
import { sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const csv = (header: string, rows: (number | string)[][]) =>
  textFile([header, ...rows.map((row) => row.join(','))].join('\n'));
const table = (header: string, rows: (number | string)[][]) => opened(csv(header, rows));

const TIMES = [0.1, 0.2, 0.3];
const RHO = [0, 0.25, 0.5, 1];
const te = (t: number, rho: number) => 4000 * t + 1000 * (1 - rho);
const TWO_SHOTS = [
  ...TIMES.map((t) => [20_240_501_002, t, 1e6 * t]),
  ...[0.15, 0.25].map((t) => [20_240_501_001, t, 2e6 * t]),
];

test('each shot of a table is a series, also in a file that takes over the mapping', async () => {
  const file = await workspace.upload(csv('shot,time,ip', TWO_SHOTS));
  const series = async (uploaded: typeof file) =>
    (await uploaded.arrays('IP')).series.map(({ name, x, y }) => [name, [...x], [...y]]);
  expect(await series(file)).toEqual([
    ['20240501001', [0.15, 0.25], [3e5, 5e5]],
    ['20240501002', TIMES, [1e5, 2e5, 3e5]],
  ]);
  const renamed = TWO_SHOTS.map(([shot, ...rest]) => [shot % 10 === 1 ? 'late' : 'early', ...rest]);
  const other = await workspace.upload(csv('shot,time,ip', renamed));
  expect((await other.map('IP', (await file.mapping('IP')).mapping)).status).toBe(200);
  expect((await series(other)).map(([name]) => name)).toEqual(['early', 'late']);
});

test('the shots of HDF5 columns are series too', () => {
  const [pulse, time, ip] = [0, 1, 2].map((i) => TWO_SHOTS.map((row) => row[i]));
  expect(opened(hdf5File({ pulse, time, ip })).traces('IP')).toMatchObject([
    { y: [3e5, 5e5] },
    { y: [1e5, 2e5, 3e5] },
  ]);
});

test('rows sorted by their keys in any order give the same profiles and traces', () => {
  const rows = [7, 8].flatMap((shot) =>
    TIMES.flatMap((t) => RHO.map((rho) => [shot, t, rho, shot * te(t, rho), 1e6 * t, 1 + rho])),
  );
  const keyOrders = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
  const signs = fc.array(fc.constantFrom(1, -1), { minLength: 3, maxLength: 3 });
  const property = fc.property(keyOrders, signs, (keys, sign) => {
    const compare = (a, b) => keys.map((key) => sign[key] * (a[key] - b[key])).find(Boolean)!;
    const file = table('shot,time,rho,Te,Ip,kappa', rows.toSorted(compare));
    // The elongation changes with radius, so it is no trace.
    expect(file.graphs).toEqual(['IP', 'TE']);
    expect(file.times('TE')).toEqual(TIMES);
    expect(file.frames('TE')).toEqual(
      TIMES.map((t) =>
        [7, 8].map((shot) => ({
          name: `${shot}`,
          x: RHO,
          y: RHO.map((rho) => shot * te(t, rho)),
        })),
      ),
    );
    expect(file.traces('IP')[1]).toEqual({ name: '8', x: TIMES, y: [1e5, 2e5, 3e5] });
  });
  fc.assert(property, { seed: 2, numRuns: 20 });
});

test('each time may have its own radii, and a table may have one time', () => {
  const rows = [
    [1, 0, 900],
    [1, 0.5, 600],
    [1, 1, 100],
    [2, 0.1, 800],
    [2, 0.9, 200],
  ];
  expect(table('t,rho,Te', rows).frames('TE')).toMatchObject([
    [{ x: [0, 0.5, 1], y: [900, 600, 100] }],
    [{ x: [0.1, 0.9], y: [800, 200] }],
  ]);
  expect(table('t,rho,Te', rows.slice(0, 3)).times('TE')).toEqual([1]);
});

test.each(['R', 'Z'])(
  'points on a grid are a map and no profile, with %s running fastest',
  (fast) => {
    const r = [1, 1.5, 2];
    const z = [-1, 0, 1, 2];
    const points = z.flatMap((atZ) => r.map((atR) => [atR, atZ, atR + atZ / 8]));
    const rows = fast === 'R' ? points : points.toSorted(([a], [b]) => a - b);
    const file = table('R [m],Z [m],psi [Wb/rad]', rows);
    expect(file.graphs).toEqual(['MEP']);
    expect(file.frames('MEP')).toEqual([{ r, z, values: points.map(([, , psi]) => psi) }]);
  },
);

test('a boundary for each time, and a current for each coil', () => {
  const outline = [
    [1, 0],
    [2, 1],
    [2, -1],
    [1, 0],
  ];
  const rows = [1, 2].flatMap((t) => outline.map(([r, z]) => [t, r, z / t]));
  expect(table('time,R_lcfs,Z_lcfs', rows).frames('PBP')[1]).toMatchObject([
    { x: [1, 2, 2, 1], y: [0, 0.5, -0.5, 0] },
  ]);
  const currents = TIMES.flatMap((t) => [
    [t, 'PF1', 1e4 * t],
    [t, 'CS', -1e4 * t],
  ]);
  expect(table('time,coil,coil_current', currents).traces('COIL_CURRENTS')).toEqual([
    { name: 'PF1', x: TIMES, y: [1e3, 2e3, 3e3] },
    { name: 'CS', x: TIMES, y: [-1e3, -2e3, -3e3] },
  ]);
});

test.each<[string, string, number[][]]>([
  [
    'times that start again',
    'time,ip',
    [...TIMES, 0.11, 0.21, 0.31].map((t, i) => [t, 1e5 * (i + 1)]),
  ],
  [
    'an unknown key',
    'time,case,ip',
    TIMES.flatMap((t) => [
      [t, 1, 1e5],
      [t, 2, 2e5],
    ]),
  ],
  [
    'profiles without their times',
    'rho,Te',
    TIMES.flatMap((t) => RHO.map((rho) => [rho, te(t, rho)])),
  ],
  ['a moving probe', 'time,R,Te', TIMES.map((t) => [t, 2 - t, 100 * t])],
])('%s are not drawn as one signal', (_, header, rows) => {
  expect(table(header, rows).graphs).toEqual([]);
});

test('a switch called "pulse" does not split a trace', () => {
  const rows = [0, 0, 1, 1, 0].map((pulse, t) => [t, pulse, 1e6]);
  expect(table('time,pulse,ip', rows).traces('IP')).toHaveLength(1);
});
