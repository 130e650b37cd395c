/** Exports the published equilibria and runs of several twins, and has FreeQDSK read the results. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { conventionOf } from '../../src/model/cocos.ts';
import {
  detailOf,
  expectClose,
  fileCalls,
  sharedWorkspace,
  type Uploaded,
} from '../data/support.ts';
import { ampereShare, readColumns, type Columns } from '../support/geqdskReader.ts';
import { scratchPath } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

const workspace = sharedWorkspace();
const { FREEQDSK_PYTHON } = process.env;

const READ_WITH_FREEQDSK = `
import json, sys, warnings
from freeqdsk import geqdsk
warnings.simplefilter("error")
with open(sys.argv[1]) as text:
    g = geqdsk.read(text)
print(json.dumps({
    "current": g.cpasma, "bcentr": g.bcentr, "simag": g.simagx, "sibry": g.sibdry,
    "r": g.r_grid[:, 0].tolist(), "z": g.z_grid[0].tolist(), "psirz": g.psi.T.ravel().tolist(),
    "fpol": g.fpol.tolist(), "pres": g.pres.tolist(), "qpsi": g.qpsi.tolist(),
    "ffprim": g.ffprime.tolist(), "pprime": g.pprime.tolist(),
    "boundary": list(zip(g.rbdry, g.zbdry)),
}))`;

const sample = (path: string) => workspace.upload(sharedPath('samples', path));
const ask = (file: Uploaded, query = '') =>
  workspace.account.get(`${file.path}/export/?format=geqdsk&${query}`);

async function simulated(twin: string): Promise<Uploaded> {
  const { account } = workspace;
  const run = await waitFor(
    account,
    await startRun(account, await presetPayload(account, {}, { twin })),
  );
  return fileCalls(account, run.file!);
}

/** These are the tests of Sauter and Medvedev's section V, with φ as the convention has it. */
function expectIdentified(file: Columns, cocos: number) {
  const { flux, poloidal } = conventionOf(cocos);
  const current = Math.sign(file.current);
  expect(Math.sign(file.sibry - file.simag)).toBe(current * flux);
  expect(Math.sign(file.pprime.reduce((a, b) => a + b))).toBe(-current * flux);
  const riseOfF = Math.abs(file.fpol.at(-1)!) - Math.abs(file.fpol[0]);
  // A constant F gives a zero, whose sign means nothing.
  expect(Math.sign(file.ffprim.reduce((a, b) => a + b))).toBeCloseTo(
    Math.sign(riseOfF) * current * flux,
  );
  expect(Math.sign(file.fpol[0])).toBe(Math.sign(file.bcentr));
  expect(Math.sign(file.qpsi[0])).toBe(current * Math.sign(file.bcentr) * poloidal);
}

/** Each row gives how closely the file's own map obeys Ampère's law on its own boundary. */
const PUBLISHED: [path: string, misfit: number][] = [
  ['public/geqdsk/g145419.02100', 0.01],
  ['public/geqdsk/g13127.1050', 0.01],
  ['public/imas_iter_hybrid.nc', 0.01],
  ['public/imas_53550/equilibrium.h5', 0.01],
  ['public/nsfsim_example.hdf5', 0.01],
  ['public/not_hdf5/state145419_02100.nc', 0.01],
  ['more-public/sparc_lmode_equilibrium.geqdsk', 0.01],
  ['more-public/sparc_lmode_equilibrium.nc', 0.01],
  ['more-public/sparc_1593.EQDSK_PsiOver2pi_negIp_negBt_negFpol', 0.01],
  ['field/geqdsk_no_outline', 0.01],
  ['field/geqdsk_swapped_levels.gfile', 0.01],
  // This map has only 17 × 17 nodes.
  ['public/omas_sample.h5', 0.05],
];

describe.each([
  ...PUBLISHED.map(([path, misfit]) => [path, () => sample(path), misfit] as const),
  ...['d3d2024', 'mastu', 'iter', 'tcv'].map(
    (twin) => [twin, () => simulated(twin), 0.01] as const,
  ),
])('%s', (_name, load, misfit) => {
  let loading: Promise<Uploaded> | undefined;
  const exported = async (query = '') =>
    succeed(ask(await (loading ??= load()), `time=1e3&${query}`));

  test("obeys Ampère's law, and comes back through upload unchanged", async () => {
    const bytes = await exported();
    expectClose(Math.abs(ampereShare(readColumns(bytes))), 1, misfit);
    const again = fileCalls(workspace.account, await workspace.account.upload(bytes, 'again'));
    expect(await succeed(ask(again))).toEqual(bytes);
  });

  test.each([2, 7, 13])('has the signs and the 2π of COCOS %i', async (cocos) => {
    const file = readColumns(await exported(`cocos=${cocos}`));
    expectIdentified(file, cocos);
    const { flux, perRadian } = conventionOf(cocos);
    expectClose(ampereShare(file), flux * (perRadian ? 1 : 2 * Math.PI), misfit);
  });

  test.runIf(FREEQDSK_PYTHON)('is read by FreeQDSK with the same numbers', async () => {
    const bytes = await exported('cocos=1');
    const path = scratchPath('exported.geqdsk');
    writeFileSync(path, bytes);
    const options = { encoding: 'utf8', maxBuffer: 2 ** 26 } as const;
    const theirs = JSON.parse(
      execFileSync(FREEQDSK_PYTHON!, ['-c', READ_WITH_FREEQDSK, path], options),
    );
    const ours = readColumns(bytes);
    for (const [name, values] of Object.entries(theirs)) expectClose(values, ours[name]);
  });
});

// STEP's map jumps to a constant just outside the boundary, so Ampère's law cannot be taken on it.
test.each(['geqdsk/g145419.02100', 'geqdsk/g13127.1050', 'geqdsk/step.geqdsk'])(
  '%s keeps the numbers that its code wrote',
  async (name) => {
    const original = await sample(`public/${name}`);
    const again = await workspace.account.upload(await succeed(ask(original)), 'again');
    for (const key of original.graphs) {
      const { data } = await fileCalls(workspace.account, again).json(key);
      expectClose(Object.values(data), Object.values((await original.json(key)).data), 1e-9);
    }
  },
);

test("NSFsim's q follows from its map and its vacuum field", async () => {
  const original = await sample('public/nsfsim_example.hdf5');
  const { x, y } = (await original.json('Q0')).data;
  const { qpsi } = readColumns(await succeed(ask(original, `time=${x[47]}`)));
  expectClose(qpsi[0], y[47], 0.02);
});

test.each([
  ['more-public/freegs_mast.h5', /\(F\) or .*\(RBT\)/],
  ['public/tcv_x21_equilibrium.nc', /\(IP\)/],
  ['more-public/omas_save_nc.nc', /by Ampère's law/],
  ['public/torax_iterhybrid_rampup.nc', /\(MEP\)/],
])('%s is refused, with what it lacks', async (path, message) => {
  const answer = await ask(await sample(path), 'time=0.2');
  expect([answer.status, detailOf(answer)]).toEqual([400, expect.stringMatching(message)]);
});
