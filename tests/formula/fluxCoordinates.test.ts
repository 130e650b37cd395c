import { expect, test } from 'vitest';
import { expectClose } from '../data/support.ts';
import { linspace } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { COORDINATES, SOLOVEV, uploadSolovev } from '../support/solovev.ts';
import { formulaWorkspace } from './support.ts';

const { workspace, upload, withFormulas } = formulaWorkspace();
const LEVELS = linspace(0, 1, 41).map((x) => x * x);
const TARGETS = { psi_n: '$\\psi_N$', rho_pol: '$\\rho_{pol}$', rho_tor: '$\\rho_{tor}$' };
const levelAt = (r, z) =>
  (SOLOVEV.psi(r, z) - SOLOVEV.psiAxis) / (SOLOVEV.psiBoundary - SOLOVEV.psiAxis);

async function solovev(options = {}) {
  const file = await uploadSolovev(workspace.account, options);
  return { ...file, ...withFormulas(file) };
}

/** Returns the places of a profile's points in one frame, whether or not they move. */
const placesIn = ({ extra_dimension: places }, frame = 0) =>
  Array.isArray(places[0]) ? places[frame] : places;

test.each(['$\\psi_N$', '$\\rho_{pol}$', '$\\rho_{tor}$', '$r/a$', '$\\psi$'])(
  'a profile over %s has the exact places in each other coordinate',
  async (coordinate) => {
    const file = await solovev({ coordinate, signs: { flux: coordinate === '$r/a$' ? -1 : 1 } });
    for (const [target, label] of Object.entries(TARGETS)) {
      const { data, labels } = await file.compute(`remap(PRESSURE, "${target}")`);
      expect(labels.extra_dimension).toBe(label);
      expectClose(data.y[1], LEVELS.map(SOLOVEV.pressure));
      expectClose(placesIn(data), LEVELS.map(COORDINATES[label]), 1e-3);
    }
    for (const height of [undefined, 0.4]) {
      const { data } = await file.compute(`remap(PRESSURE, "R"${height ? `, ${height}` : ''})`);
      const radii = placesIn(data);
      expect([radii[0] < 1.3, radii.at(-1) > 2, radii.length > 40]).toEqual([true, true, true]);
      const exact = radii.map((r) => SOLOVEV.pressure(levelAt(r, height ?? SOLOVEV.axis[1])));
      expectClose(data.y[0], exact, 1e-3);
    }
  },
);

async function thomson(name, times, places) {
  const values = times.flatMap(() => places.map((_, i) => 100 + i));
  const shape = [times.length, places.length];
  const file = await upload({
    when: times,
    where: places,
    what: { data: values, shape },
    spread: { data: values.map((value) => value / 10), shape },
  });
  const axes = ['x', 'extra_dimension'];
  await succeed(
    file.map('TE', [
      { variable: 'x', source: '/when', source_unit: 's' },
      { variable: 'y', source: '/what', source_unit: 'eV', axes },
      { variable: 'y_err', source: '/spread', source_unit: 'eV', axes },
      { variable: 'extra_dimension', source: '/where', source_unit: 'm', label: `$${name}$` },
    ]),
  );
  return file;
}

test("Thomson points take another file's equilibrium, and keep their error bars", async () => {
  const { id } = await solovev();
  const radii = [1.3, 1.75, 2, 2.2, 2.9];
  const file = await thomson('R', [0.15, 0.3, 0.5], radii);
  const { data } = await file.compute(`remap(TE, "psi_n", 0 [m], "${id}")`);
  const order = [1, 2, 0, 3];
  expectClose(
    placesIn(data),
    order.map((i) => levelAt(radii[i], 0)),
    1e-5,
  );
  expect(data.y[0]).toEqual(order.map((i) => 100 + i));
  expect(data.y_err[1]).toEqual(order.map((i) => (100 + i) / 10));
  // There is no equilibrium at 0.5 s, and no ρ_tor outside the plasma.
  expect(data.y[2]).toEqual([]);
  expect((await file.compute(`remap(TE, "rho_tor", 0, "${id}")`)).data.y[0]).toEqual([
    101, 102, 100,
  ]);
  expect(await file.refusal('remap(TE, "psi_n")')).toContain('has no equilibrium');

  const upright = await thomson('Z', [0.2, 0.25], [0, 0.3]);
  expect(await upright.refusal(`remap(TE, "psi_n", "${id}")`)).toContain('needs the R');
  const along = await upright.compute(`remap(TE, "psi_n", "${id}", 1.9)`);
  expectClose(placesIn(along.data), [levelAt(1.9, 0), levelAt(1.9, 0.3)], 1e-5);

  await succeed(workspace.account.delete(`${workspace.account.workspace}/files/${id}/`));
  expect(await file.refusal(`remap(TE, "psi_n", 0, "${id}")`)).toContain('no file named');
});

test('the equilibrium of a file in another workspace cannot be named', async () => {
  const { id } = await uploadSolovev(await workspace.server.register());
  const file = await thomson('R', [0.2, 0.25], [1.5, 2]);
  expect(await file.refusal(`remap(TE, "psi_n", "${id}")`)).toContain('no file named');
});

test('a coordinate of unknown kind is refused, and different kinds do not combine', async () => {
  const bare = await solovev({ coordinate: '$\\rho$' });
  expect(await bare.refusal('remap(Q, "psi_n")')).toContain('which coordinate Q has');
  const file = await solovev();
  expect(await file.refusal('Q * remap(Q, "rho_pol")')).toContain('different coordinates');
});
