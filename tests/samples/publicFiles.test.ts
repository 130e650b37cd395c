import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { interpolate } from '../../src/data/mapping/misfits.ts';
import { memoised } from '../../src/data/memo.ts';
import { expectClose, sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const path = (name: string) => sharedPath('samples/public', name);
const sample = memoised((name: string) => workspace.upload(path(name)));

const GRAPHS_BY_FILE = {
  'nsfsim_example.hdf5':
    'IP TE TI NE Q MEP PBP MCE TCL TCV TCC PSI_AXIS PSI_BOUNDARY COIL_CURRENTS PASSIVE_CURRENTS PROBES FLUX_LOOPS',
  'imas_53550/equilibrium.h5': 'IP Q PRESSURE MEP PBP MCE XP1PE',
  'imas_53550/core_profiles.h5': 'TE TI NE',
  'imas_vest/magnetics.h5': 'IP PROBES FLUX_LOOPS',
  'imas_vest/thomson_scattering.h5': 'TE NE',
  'imas_vest/core_profiles.h5': 'TE NE',
  'imas_vest/pf_active.h5': 'COIL_CURRENTS TCC',
  'imas_iter_hybrid.nc': 'IP Q PRESSURE MEP PBP',
  'omas_sample.h5': 'IP TE TI NE Q MEP PBP TCL',
  'torax_iterhybrid_rampup.nc': 'IP TE TI NE Q',
  'tcv_x21_experiment.nc': 'TE NE',
  'tcv_x21_grillix.nc': 'TE TI NE',
  'tcv_x21_equilibrium.nc': 'MEP TCL MCE XP1PE',
  'pleque_equilibrium.nc': 'MEP Q TCL',
};

test.each(Object.entries(GRAPHS_BY_FILE))('%s maps itself', async (name, keys) => {
  const file = await sample(name);
  expect(file.graphs).toEqual(expect.arrayContaining(keys.split(' ')));
  for (const key of file.graphs) {
    const { y } = (await file.json(key, 'limit=50')).data;
    const values = y.flat(4).filter((value) => value !== null);
    expect(
      values.every((value) => Math.abs(value) < 1e25),
      key,
    ).toBe(true);
    if (keys.split(' ').includes(key)) expect(values.length, key).toBeGreaterThan(0);
  }
});

const { files: expected } = JSON.parse(readFileSync(sharedPath('samples/expected.json'), 'utf8'));

/** These factors turn the stored unit of a published value into the served unit. */
const FACTORS: [RegExp, number][] = [
  [/^1e-5 Wb\/rad/, 1e-5],
  [/^(Wb|weber)(?!\/)/, 1 / (2 * Math.PI)],
  [/^ms/, 1e-3],
  [/^keV/, 1e3],
  [/^(A|eV|s|m|m\^-3|T|Pa|Wb\/rad|electron_volt|meter)( |$)/, 1],
];

test.each(Object.keys(GRAPHS_BY_FILE))('%s serves the values that h5py reads', async (name) => {
  const file = await sample(name);
  const served = new Map<string, number[]>();
  for (const key of file.graphs) {
    const { mapping } = await file.mapping(key);
    const { series, frames } = await file.arrays(key, 'count=256');
    const parts = series ?? frames.flatMap((frame) => frame.series ?? frame);
    const { times = [] } = await file.arrays(key);
    const values = [
      ...times,
      ...parts.flatMap((part) =>
        [part.x ?? part.r, part.y ?? part.z, part.values ?? part.error?.above ?? []].flatMap(
          (all) => [...all],
        ),
      ),
    ];
    for (const { source } of mapping) served.set(source, values);
  }
  let compared = 0;
  for (const { dataset, unit, values } of expected[`public/${name}`].facts) {
    const all = served.get(
      dataset.replaceAll(/\/\d+(?=\/.)/g, name.startsWith('omas') ? '/*' : '$&'),
    );
    const factor = FACTORS.find(([pattern]) => pattern.test(unit))?.[1];
    for (const { value } of all && factor ? values : []) {
      if (!(Math.abs(value) < 1e30)) continue;
      const isServed = all!.some((own) => Math.abs(own - value * factor!) <= 1e-6 * Math.abs(own));
      expect(isServed, `${dataset} = ${value} ${unit}`).toBe(true);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(0);
});

test('NSFsim has its values in their places', async () => {
  const file = await sample('nsfsim_example.hdf5');
  const ip = (await file.json('IP')).data;
  const map = await file.json('MEP');
  expectClose([ip.y[94], ip.x[94] * 1e8], [955_132.865_947_394_5, 9.4e5]);
  expect(map.shape).toEqual([95, 65, 65]);
  expectClose(
    [map.data.y[0][32][16], map.data.y[0][16][32]],
    [0.405_073_171_9, 0.221_149_264_5],
    1e-9,
  );
  expect((await file.json('XP1PE')).data.y.flat(2)).toEqual(Array(190).fill(null));
});

test.each([
  'nsfsim_example.hdf5',
  'imas_53550/equilibrium.h5',
  'imas_iter_hybrid.nc',
  'omas_sample.h5',
])('normalised flux is constant along the boundary of %s', async (name) => {
  const file = await sample(name);
  const [map, boundary, axis, edge] = await Promise.all(
    ['MEP', 'PBP', 'PSI_AXIS', 'PSI_BOUNDARY'].map(async (key) => (await file.json(key)).data),
  );
  const [r, z] = [map.extra_dimension1, map.extra_dimension2].map((values) =>
    Float64Array.from(values),
  );
  map.y.forEach((rows, t) => {
    const grid = { kind: 'map', r, z, values: Float64Array.from(rows.flat()) } as const;
    const along = boundary.y[t].map(
      ([atR, atZ]) => (interpolate(grid, atR, atZ) - axis.y[t]) / (edge.y[t] - axis.y[t]),
    );
    const mean = along.reduce((a, b) => a + b) / along.length;
    const deviation = Math.sqrt(along.reduce((sum, x) => sum + (x - mean) ** 2, 0) / along.length);
    // Bilinear interpolation on the 17 × 17 grid of the OMAS file sets these bounds.
    expect(deviation).toBeLessThan(0.01);
    expect(Math.abs(mean - 1)).toBeLessThan(0.02);
  });
});

test('the two TCV-X21 files overlay on one custom graph, in one unit', async () => {
  const { account } = workspace;
  const measured = await sample('tcv_x21_experiment.nc');
  const simulated = await sample('tcv_x21_grillix.nc');
  const draft = await succeed(
    account.get(`${measured.path}/draft/?source=/LFS-LP/observables/jsat/value`),
  );
  const graph = await succeed(
    account.post(`${account.workspace}/graphs/`, { ...draft, name: 'jsat', file_id: measured.id }),
  );
  await succeed(
    account.post(`${measured.graph(graph.id)}/map/apply/`, { file_ids: [simulated.id] }),
  );
  for (const file of [measured, simulated]) {
    const { units, data } = await file.json(graph.id);
    expect(units).toMatchObject({ y: 'A/m^2', extra_dimension: 'm' });
    expect(data.y_err[0]).toHaveLength(data.y[0].length);
    expect(data.extra_dimension.at(-1) - data.extra_dimension[0]).toBeCloseTo(0.04, 1.5);
  }
});

test('a MATLAB table of conductivities is no discharge, but can be plotted', async () => {
  const file = await sample('matlab73_conductivity.mat');
  expect(file.graphs).toEqual([]);
  const draft = await succeed(workspace.account.get(`${file.path}/draft/?source=/sigma`));
  expect((await workspace.account.post(`${file.path}/preview/`, draft)).status).toBe(200);
});
