import { readdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { detailOf, expectClose, sharedWorkspace, type Uploaded } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const form = (name = '') => sharedPath('samples/forms', name);
const KEYS = ['IP', 'TE', 'MEP', 'PBP'];
const allData = async (file: Uploaded) =>
  Object.fromEntries(
    await Promise.all(KEYS.map(async (key) => [key, (await file.json(key)).data])),
  );
const nearest = (values: number[], wanted: number) =>
  values.findIndex((value) => Math.abs(value - wanted) < 1e-9);

let reference: Awaited<ReturnType<typeof allData>>;
beforeAll(async () => {
  reference = await allData(await workspace.upload(form('reference.h5')));
});

test('the reference has its published values', () => {
  const { IP, TE, MEP, PBP } = reference;
  expectClose(
    [2, 5, 16, 20].map((i) => IP.y[i]),
    [480e3, 1.2e6, 1.2e6, 400e3],
  );
  expectClose(
    [0, 3, 10].map((i) => TE.y[10][i]),
    [3350, 2782.73, 50],
    1e-6,
  );
  const psi = (r: number, z: number) =>
    2 * Math.PI * MEP.y[10][nearest(MEP.extra_dimension2, z)][nearest(MEP.extra_dimension1, r)];
  expectClose([psi(1.8, 0.1), psi(2, -0.3)], [-0.5, -0.295]);
  const span = (i: number) =>
    Math.max(...PBP.y[10].map((p) => p[i])) - Math.min(...PBP.y[10].map((p) => p[i]));
  expectClose([span(0), span(1)], [1, 1.6]);
});

const SPECIAL_FILES = ['fill_and_nan.h5', 'nonuniform_axes.h5', 'truncated.h5', 'text_file.h5'];
/** Tolerances are shares of the largest value. They come to 10 A, 0.03 eV and 3e-5 Wb for packed integers. */
const TOLERANCES: Record<string, Record<string, number>> = {
  'big_endian_float32.h5': { IP: 1e-7, TE: 1e-7, MEP: 1e-7, PBP: 1e-7 },
  'packed_int16.h5': { IP: 10 / 1.2e6, TE: 0.03 / 3350, MEP: 3e-5 / 2.5 },
};

test.each(
  readdirSync(form()).filter(
    (name) => /\.(h5|hdf5|mat)$/i.test(name) && !SPECIAL_FILES.includes(name),
  ),
)('%s gives the reference', async (name) => {
  const file = await workspace.upload(form(name));
  const data = await allData(file);
  const isUnitless = name.endsWith('.mat');
  expect((await file.json('IP')).assumed_units).toEqual(isUnitless ? ['y', 'x'] : []);
  for (const key of KEYS) {
    for (const [variable, values] of Object.entries(reference[key])) {
      if (variable === 'x' && name.startsWith('epoch')) {
        expect(new Set(data[key].x).size).toBe(21);
        expectClose(
          data[key].x.map((t) => t - 1.7e9),
          reference[key].x.map((t) => t * 20e-6),
          0.01,
        );
        continue;
      }
      // Without a unit, flux is taken to be per radian, and says that this is assumed.
      const factor = isUnitless && key === 'MEP' && variable === 'y' ? 2 * Math.PI : 1;
      const wanted = (values as number[]).flat(3).map((value) => value * factor);
      expectClose(data[key][variable], wanted, TOLERANCES[name]?.[key]);
    }
  }
});

test('fill values and NaN are gaps', async () => {
  const file = await workspace.upload(form('fill_and_nan.h5'));
  const { IP, TE, MEP } = await allData(file);
  expectClose(
    IP.y,
    reference.IP.y.map((value, i) => ([6, 7, 13].includes(i) ? null : value)),
  );
  expect(TE.y[4]).toEqual(Array(11).fill(null));
  expect(TE.y[10].indexOf(null)).toBe(8);
  const corner = reference.MEP.y[10].map((row, j) =>
    row.map((psi, i) => (i < 3 && j < 3 ? null : psi)),
  );
  expectClose(MEP.y[10], corner);
  expect((await succeed(workspace.account.get(`${file.graph('IP')}/extent/`))).vertical).toEqual([
    0, 1.2e6,
  ]);
});

test('uneven axes keep their values at their true coordinates', async () => {
  const { IP, TE, MEP } = await allData(await workspace.upload(form('nonuniform_axes.h5')));
  expect(
    [IP.x, TE.extra_dimension, MEP.extra_dimension1, MEP.extra_dimension2].map(
      (axis) => axis.length,
    ),
  ).toEqual([14, 9, 12, 15]);
  const shared = (own: number[], usual: number[]) =>
    own.map((value, i) => [i, nearest(usual, value)]).filter(([, j]) => j >= 0);
  const pairs = shared(MEP.x, reference.MEP.x).flatMap(([t, u]) => [
    [IP.y[t] / 1e6, reference.IP.y[u] / 1e6],
    ...shared(MEP.extra_dimension2, reference.MEP.extra_dimension2).flatMap(([z, w]) =>
      shared(MEP.extra_dimension1, reference.MEP.extra_dimension1).map(([r, s]) => [
        MEP.y[t][z][r],
        reference.MEP.y[u][w][s],
      ]),
    ),
  ]);
  expect(pairs.length).toBeGreaterThan(50);
  expectClose(
    pairs.map(([own]) => own),
    pairs.map(([, usual]) => usual),
  );
});

const problems = async (file: Uploaded) =>
  (await file.mapping('IP')).sources.filter(({ problem }) => problem);

test('links give a finite tree, and both paths give the reference', async () => {
  const file = await workspace.upload(form('links_and_cycle.h5'));
  const unresolved = (await problems(file)).filter(({ problem }) => problem.includes('unresolved'));
  expect(unresolved.map(({ name }) => name)).toEqual(['dangling', 'loop_a', 'loop_b']);
  for (const group of ['raw', 'signals']) {
    await succeed(
      file.map('IP', [
        { variable: 'x', source: `/${group}/time` },
        { variable: 'y', source: `/${group}/ip` },
      ]),
    );
    expect((await file.json('IP')).data).toEqual(reference.IP);
  }
});

test('empty datasets and groups are listed as empty', async () => {
  const listed = await problems(await workspace.upload(form('empty_dataset.h5')));
  expect(listed.map(({ problem }) => problem)).toEqual(Array(4).fill('it is empty'));
});

test('truncated.h5 is refused', async () => {
  const answer = await workspace.account.tryUpload(form('truncated.h5'));
  expect(detailOf(answer)).toMatch(/incomplete.*Copy it again/);
});
