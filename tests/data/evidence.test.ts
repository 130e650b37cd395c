import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ellipticPlasma } from '../support/ellipticPlasma.ts';
import { linspace } from '../support/hdf5Discharge.ts';
import { succeed } from '../support/server.ts';
import { expectClose, sharedWorkspace } from './support.ts';

const workspace = sharedWorkspace();
const time = { data: linspace(0, 1, 5), units: 's' };
const times = (factor: number) => [1, 2, 3, 2, 1].map((value) => value * factor);
const scaled = (node, factor: number) => ({
  ...node,
  data: [node.data].flat().map((x) => x * factor),
});

async function fluxSpan(file) {
  const [axis, boundary] = await Promise.all(
    ['PSI_AXIS', 'PSI_BOUNDARY'].map((key) => file.json(key)),
  );
  const map = (await file.json('MEP')).data.y[0];
  expectClose(map[(map.length - 1) / 2][(map[0].length - 1) / 2], axis.data.y[0], 1e-9);
  return boundary.data.y[0] - axis.data.y[0];
}

test("Ampère's law finds the convention and the unit of the flux, whatever its label", async () => {
  const sign = fc.constantFrom(1, -1);
  const plasmas = fc.record({
    cocos: fc.constantFrom(1, 3, 5, 7, 11, 13, 15, 17),
    ip: sign.chain((each) => fc.integer({ min: 1e4, max: 1.5e7 }).map((size) => each * size)),
    bt: sign,
    r0: fc.constantFrom(0.85, 1.7, 6.2),
    kappa: fc.constantFrom(1, 1.8),
    nodes: fc.constantFrom(17, 33),
    fluxUnit: fc.constantFrom('Wb', 'weber', 'Wb/rad'),
  });
  const property = fc.asyncProperty(plasmas, fc.boolean(), async (options, hasOutline) => {
    const { tree, span } = ellipticPlasma(options);
    const { boundary_r: _r, boundary_z: _z, ...withoutOutline } = tree;
    const file = await workspace.upload(hasOutline ? tree : withoutOutline);
    expect(file.convention).toMatchObject({ cocos: [options.cocos], stated_cocos: null });
    expectClose(await fluxSpan(file), span, 1e-9);
  });
  await fc.assert(property, { seed: 18, numRuns: 25 });
});

test('the map settles levels whose label differs from their numbers', async () => {
  const { tree, span } = ellipticPlasma();
  const inWebers = (name: string) => ({ [name]: { ...tree[name], units: 'Wb' } });
  const file = await workspace.upload({
    ...tree,
    ...inWebers('psi_axis'),
    ...inWebers('psi_boundary'),
  });
  expectClose(await fluxSpan(file), span, 1e-9);
  expect((await file.json('PSI_AXIS')).assumed_units).toContain('y');
});

test('a level that the map contradicts is left unmapped, and the other stays', async () => {
  const { tree } = ellipticPlasma();
  const file = await workspace.upload({ ...tree, psi_axis: scaled(tree.psi_axis, -1) });
  expect(file.graphs).toEqual(expect.arrayContaining(['MEP', 'PSI_BOUNDARY']));
  expect(file.doubts).toEqual({ PSI_AXIS: expect.stringContaining('at the magnetic axis') });
});

test('a map that holds another current than the file states is in doubt', async () => {
  const { tree } = ellipticPlasma();
  const file = await workspace.upload({ ...tree, psi: scaled(tree.psi, 1000) });
  expect(file.graphs).not.toContain('MEP');
  expect(file.doubts.MEP).toMatch(/Ampère's law, \/psi holds (99\d|10\d\d) times/);
});

test('a normalised map is not taken for the flux', async () => {
  const { tree, span } = ellipticPlasma();
  const data = (tree.psi.data as number[]).map((psi) => psi / span + 0.8);
  const file = await workspace.upload({ ...tree, psi: { data, shape: tree.psi.shape } });
  expect(file.doubts.MEP).toContain('normalised');
});

test.each([
  ['ip', 'IP', 0.4, 'MA', 1.2e6],
  ['ip', 'IP', 300, 'kA', 9e5],
  ['ne_avg', 'NE_AVG', 2, '1e19 m^-3', 6e19],
  ['ne_avg', 'NE_AVG', 2e13, 'cm^-3', 6e19],
  ['te_axis', 'TE_AXIS', 1, 'keV', 3000],
  ['p_nbi', 'P_NBI', 2, 'MW', 6e6],
  ['a_minor', 'A_MINOR', 20, 'cm', 0.6],
])(
  '%s without a unit is not shown as %s of %d, and %s is suggested',
  async (name, key, size, unit, peak) => {
    const file = await workspace.upload({ time, [name]: times(size) });
    expect(file.graphs).toEqual([]);
    expect(file.doubts[key]).toContain(`It may be in ${unit}.`);
    const [suggestion] = (await file.mapping(key)).suggestions;
    expect(await succeed(file.map(key, suggestion.mapping))).toMatchObject({ warning: null });
    expectClose((await file.json(key)).data.y[2], peak);
    expect((await succeed(workspace.account.get(`${file.path}/`))).doubts).toEqual({});
  },
);

test('a small value is believed where the file states its unit, and a person may overrule a doubt', async () => {
  const file = await workspace.upload({
    time,
    ip: { data: times(100), units: 'A' },
    li: times(500),
  });
  expect(file.graphs).toEqual(['IP']);
  const items = [
    { variable: 'x', source: '/time' },
    { variable: 'y', source: '/li' },
  ];
  expect((await succeed(file.map('LI', items))).warning).toContain('too large');
});

test('a toroidal beta above 1 is in per cent', async () => {
  const file = await workspace.upload({ time, beta_t: times(1) });
  expectClose((await file.json('BETA_T')).data.y, times(0.01));
});

test('missing values and the lines of elements make no graph', async () => {
  const lines = Object.fromEntries(
    ['Li', 'C', 'O', 'W'].map((name) => [`lines/${name}`, times(1)]),
  );
  const file = await workspace.upload({ time, kappa: times(NaN), q95: times(2), ...lines });
  expect([file.graphs, file.doubts]).toEqual([['Q95'], {}]);
});

test('mapping the plasma current by hand settles the convention, and a profile can be given its coordinate', async () => {
  const { ip, ...tree } = ellipticPlasma({ cocos: 17 }).tree;
  const file = await workspace.upload({ ...tree, rogowski: ip });
  expect([file.convention, file.coordinates]).toEqual([null, { Q: '$\\psi_N$' }]);
  await succeed(file.map('IP', [{ variable: 'y', source: '/rogowski' }]));
  const radial = { variable: 'extra_dimension', source: '/psi_n' };
  const against = (label: string) =>
    file.map('Q', [
      { variable: 'y', source: '/q' },
      { ...radial, label },
    ]);
  expect((await against('$R$')).status).toBe(400);
  await succeed(against('$r/a$'));
  expect(await succeed(workspace.account.get(`${file.path}/`))).toMatchObject({
    convention: { cocos: [17] },
    coordinates: { Q: '$r/a$' },
  });
});
