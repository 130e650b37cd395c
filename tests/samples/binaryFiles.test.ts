/** The right values are those that netCDF4, SciPy and NumPy read from the same files. */
import { expect, test } from 'vitest';
import { memoised } from '../../src/data/memo.ts';
import { expectClose, sharedWorkspace } from '../data/support.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';

const workspace = sharedWorkspace();
const sample = memoised((name: string) => workspace.upload(sharedPath('samples', name)));

const VMEC = 'more-public/wout_solovev.nc';
const SCENE = 'more-public/scene.cdf';
const ONETWO = 'public/not_hdf5/state145419_02100.nc';
const TCV = 'more-public/dataset_TCV_CORE.mat';

const frameOf = async (name: string, key: string) =>
  (await (await sample(name)).arrays(key)).frames[0];

test.each([
  [VMEC, 'IP', -440_660.5],
  [VMEC, 'VOLUME', 126.871_93],
  [VMEC, 'BT', 0.203_331_1],
  [SCENE, 'BT', 2.4],
  [ONETWO, 'IP', 1_508_438.8],
  [ONETWO, 'BETA_T', 0.029_486_78],
])('%s has %s = %d', async (name, key, value) => {
  expectClose((await (await sample(name)).json(key)).data.y, [value], 1e-6);
});

test.each([
  [VMEC, 'PRESSURE', 0, 0.125, '$\\rho_{tor}$'],
  [SCENE, 'TE', 0, 28_000, '$\\rho_{pol}$'],
  [SCENE, 'TE', 1, 200, '$\\rho_{pol}$'],
  [SCENE, 'NE', 0, 1.721_046_4e20, '$\\rho_{pol}$'],
  [ONETWO, 'TE', 0, 4478.6816, '$\\rho_{tor}$'],
  [ONETWO, 'TE', 1, 152.832, '$\\rho_{tor}$'],
])('%s has %s at %d', async (name, key, at, value, label) => {
  const [{ x, y }] = (await frameOf(name, key)).series;
  expectClose([y[x.indexOf(at)]], [value], 1e-6);
  expect((await (await sample(name)).mapping(key)).mapping).toContainEqual(
    expect.objectContaining({ label }),
  );
});

test("VMEC's boundary has the extent that VMEC states, and there is no flux map", async () => {
  const [{ x }] = (await frameOf(VMEC, 'PBP')).series;
  expectClose([Math.min(...x), Math.max(...x)], [2.905, 4.957], 1e-6);
  expect((await sample(VMEC)).graphs).not.toContain('MEP');
});

test("ONETWO's flux map is that of the g-file from which it was made", async () => {
  const [own, source] = await Promise.all(
    [ONETWO, 'public/geqdsk/g145419.02100'].map((name) => frameOf(name, 'MEP')),
  );
  expectClose([[...own.r], [...own.z]], [[...source.r], [...source.z]], 1e-6);
  expectClose(own.values, source.values, 1e-6);
});

test('both field directions of TCV are drawn with their error bars, and not against R', async () => {
  const [te, ne] = await Promise.all(['TE', 'NE'].map((key) => frameOf(TCV, key)));
  expect(te.series.map(({ name }) => name)).toEqual(['Rev', 'Forw']);
  expectClose([te.series[0].x[0]], [-0.147_003_4], 1e-6);
  expectClose([te.series[0].y[0], te.series[0].error.above[0]], [601.406_99, 47.8966], 1e-6);
  expectClose([ne.series[0].y[0]], [3.365_396_3e19], 1e-6);
  const { mapping } = await (await sample(TCV)).mapping('TE');
  expect(mapping.find(({ label }) => label).label).toBe('r from an unstated origin');
});

const sourcesLike = async (name: string, search: string) =>
  (await succeed(workspace.account.get(`${(await sample(name)).path}/sources/?search=${search}`)))
    .results;

test("a dump of ST40's magnetics has its probes and loops, and claims no plasma current", async () => {
  const name = 'more-public/mdsplus_mock_mag_12050.npz';
  const file = await sample(name);
  expect(file.graphs).toEqual(['FLUX_LOOPS', 'PROBES']);
  const [loops, probes] = await Promise.all(
    file.graphs.map(async (key) => (await file.arrays(key)).series),
  );
  expect([probes.length, loops.length]).toEqual([70, 41]);
  expectClose([probes[0].y[0], 2 * Math.PI * loops[0].y[0]], [-0.205_29, -0.391_19], 1e-4);
  expect((await sourcesLike(name, 'BPPROBE.ALL.NAMES'))[0].preview[0]).toBe('BPPROBE_101');
  expectClose((await sourcesLike(name, 'BPPROBE.ALL.R'))[0].preview[0], 0.9683, 1e-6);
});

test('Thomson channels without positions claim no profile, and can be plotted', async () => {
  const name = 'public/not_hdf5/46051_NeTe.mat';
  const file = await sample(name);
  expect(file.graphs).toEqual([]);
  expect((await sourcesLike(name, 'sigmaNe'))[0].problem).toMatch(/complex/);
  const draft = await succeed(workspace.account.get(`${file.path}/draft/?source=/Te`));
  expect((await workspace.account.post(`${file.path}/preview/`, draft)).status).toBe(200);
});
