import { expect, test } from 'vitest';
import { formulaId } from '../../src/model/formula/address.ts';
import { expectClose } from '../data/support.ts';
import { formulaWorkspace } from '../formula/support.ts';
import { readColumns } from '../support/geqdskReader.ts';
import { succeed } from '../support/server.ts';
import { sharedPath } from '../support/shared.ts';

const { workspace, upload } = formulaWorkspace();
const sample = (path) => upload(sharedPath('samples', 'public', path));
const LEVELS = [0.125, 0.25, 0.5, 0.75, 0.875];

const valuesAt = (file, profile, places, query = '') =>
  Promise.all(
    places.map(async (place) => (await file.compute(`at(${profile}, ${place})`, query)).data.y[0]),
  );

test('the DIII-D G-EQDSK and the OMAS sample of it overlay in ψN and in ρ_tor', async () => {
  const files = [await sample('geqdsk/g145419.02100'), await sample('omas_sample.h5')];
  for (const coordinate of ['psi_n', 'rho_tor']) {
    const [geqdsk, omas] = await Promise.all(
      files.map((file) => valuesAt(file, `abs(remap(Q, "${coordinate}"))`, LEVELS)),
    );
    expectClose(omas, geqdsk, 0.01);
  }
});

test("a VEST probe's spectrogram holds the power of its signal", async () => {
  const file = await sample('imas_vest/magnetics.h5');
  const probe = (await file.json('PROBES', 'series=3')).data;
  const { data, units } = await file.compute('spectrogram(PROBES[3], 64, 0, "boxcar")');
  expect(units.y).toBe('T^2/Hz');
  const variances = data.x.map((_, k) => {
    const segment = probe.y.slice(64 * k, 64 * (k + 1));
    const mean = segment.reduce((a, b) => a + b) / 64;
    return segment.reduce((sum, value) => sum + (value - mean) ** 2, 0) / 64;
  });
  const powers = data.y.map((density) => density.reduce((a, b) => a + b) * data.extra_dimension[1]);
  expectClose(powers, variances, 1e-9);
  expect((await file.arrays(formulaId('spectrogram(PROBES[3])'))).isLog).toBe(true);
});

test("NSFsim's profiles are over ρ_tor, for then its q is that of its flux map", async () => {
  const file = await sample('nsfsim_example.hdf5');
  expect(file.coordinates.TE).toBe('$\\rho_{tor}$');
  const time = (await file.json('Q')).data.x[20];
  const { qpsi } = readColumns(
    await succeed(workspace.account.get(`${file.path}/export/?format=geqdsk&time=${time}`)),
  );
  const stored = await valuesAt(file, 'remap(Q, "psi_n")', LEVELS, `x_min=${time}&x_max=${time}`);
  const traced = LEVELS.map((level) => qpsi[level * (qpsi.length - 1)]);
  expectClose(stored, traced, 0.01);
});
