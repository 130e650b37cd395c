import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COCOS_NUMBERS } from '../../src/model/cocos.ts';
import { detailOf, expectClose, sharedWorkspace } from '../data/support.ts';
import { ampereShare, readColumns, type Columns } from '../support/geqdskReader.ts';
import { linspace } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { SOLOVEV, uploadSolovev, type SolovevOptions } from '../support/solovev.ts';

const workspace = sharedWorkspace();

const ask = (path: string, query = 'time=0.2') =>
  workspace.account.get(`${path}/export/?format=geqdsk&${query}`);
const upload = async (options?: SolovevOptions) =>
  (await uploadSolovev(workspace.account, options)).path;
const uploadBytes = async (bytes: Uint8Array) =>
  `${workspace.account.workspace}/files/${(await workspace.account.upload(bytes, 'again')).id}`;

async function exported(options?: SolovevOptions) {
  const path = await upload(options);
  const { derived } = await succeed(workspace.account.get(`${path}/equilibrium/?time=0.2`));
  return { ...readColumns(await succeed(ask(path))), derived };
}

/** The share by which a quantity may differ is `tolerance`, and ten times that for a slope. */
function expectSolovev(file: Columns, tolerance: number) {
  const levels = linspace(0, 1, file.r.length);
  expectClose(
    file.psirz,
    file.z.flatMap((z) => file.r.map((r) => SOLOVEV.psi(r, z))),
    tolerance,
  );
  expectClose([file.rmaxis, file.zmaxis], SOLOVEV.axis, tolerance);
  expectClose([file.simag, file.sibry], [SOLOVEV.psiAxis, SOLOVEV.psiBoundary], tolerance);
  expectClose(file.rcentr * file.bcentr, SOLOVEV.field * SOLOVEV.fieldRadius, tolerance);
  expectClose(file.current, SOLOVEV.ip, tolerance);
  expectClose(file.fpol, levels.map(SOLOVEV.f), tolerance);
  expectClose(file.pres, levels.map(SOLOVEV.pressure), tolerance);
  expectClose(file.qpsi, levels.map(SOLOVEV.q), tolerance);
  expectClose(
    file.pprime,
    levels.map(() => SOLOVEV.pprime),
    10 * tolerance,
  );
  expectClose(
    file.ffprim,
    levels.map(() => SOLOVEV.ffprime),
    10 * tolerance,
  );
  expect(Math.abs(ampereShare(file) - 1)).toBeLessThan(0.005);
}

describe("a Solov'ev equilibrium that was mapped by hand", () => {
  test('exports as it is stored, with its shot, time and COCOS in the title', async () => {
    const path = await upload({ times: [0.1, 0.200125], fields: { shot_number: '#4101' } });
    const { body, headers } = await ask(path, 'time=7');
    const file = readColumns(body);
    expectSolovev(file, 1e-5);
    expect(file.title).toBe('  SEPARATRIX  COCOS=01     #4101 200.125ms         0  41  49');
    expect([file.boundary.length, file.limiter.length, file.rcentr]).toEqual([101, 5, 1.65]);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-disposition': 'attachment; filename="g004101.00200_125"',
      'x-equilibrium-time': '0.200125',
      'x-cocos': '1',
    });
    expect(await succeed(ask(await uploadBytes(body), ''))).toEqual(body);
  });

  test.each([
    [
      'MEP IP TCL RBT PPRIME FFPRIME',
      'magnetic axis,flux on axis,flux at the boundary,boundary,pressure,F,q',
    ],
    ['MEP IP PBP F PRESSURE', 'magnetic axis,flux on axis,flux at the boundary,p′,FF′,q'],
    ['MEP IP PSI_BOUNDARY MCE RBT PRESSURE', 'flux on axis,boundary,F,p′,FF′,q'],
    ['MEP IP PBP PSI_AXIS PSI_BOUNDARY MCE RBT', 'pressure,F,p′,FF′,q'],
  ])('is whole from %s alone', async (graphs, derived) => {
    const file = await exported({ graphs });
    expect(file.derived.join()).toBe(derived);
    expectSolovev(file, 2e-3);
  });

  test.each(['$\\rho_{pol}$', '$\\rho_{tor}$', '$r/a$', '$\\psi$'] as const)(
    'takes its profiles from the coordinate %s',
    async (coordinate) => {
      const file = await exported({ coordinate });
      expect(file.derived).toEqual([]);
      expectSolovev(file, 1e-3);
    },
  );

  test('uses a coordinate of unknown kind only with a flux profile against it', async () => {
    const graphs = 'MEP IP PBP PSI_AXIS PSI_BOUNDARY MCE RBT Q';
    const alone = await exported({ graphs, coordinate: '$\\rho$' });
    expect(alone.derived).toContain('q');
    const withFlux = await exported({ graphs: `${graphs} PSI_N_PROFILE`, coordinate: '$\\rho$' });
    expect(withFlux.derived).not.toContain('q');
    expectSolovev(withFlux, 2e-3);
  });

  test('is resampled from an uneven grid that descends', async () => {
    const r = linspace(0, 1, 41).map((x) => 0.95 + 1.35 * x * (0.7 + 0.3 * x));
    const file = await exported({ r, z: linspace(1.1, -1, 49) });
    expect(file.derived).toEqual(['flux on an even grid']);
    expectSolovev(file, 1e-3);
  });

  test('takes nothing from another time, nor a level that the map contradicts', async () => {
    const file = await exported({
      alter({ Q, PBP, PSI_AXIS, IP }) {
        for (const stale of [Q, PBP]) {
          stale.times = [0.1, 0.21, 0.3];
          stale.data = stale.data.map((value) => 1.05 * value);
        }
        PSI_AXIS.data = [0, 0, 0];
        IP.times = [0, 0.15, 0.25];
        IP.data = IP.data.map((value) => 1.03 * value);
      },
    });
    expect(file.derived).toEqual(['plasma current', 'flux on axis', 'boundary', 'q']);
    expectSolovev(file, 2e-3);
  });

  test('passes over a time whose map is empty', async () => {
    const path = await upload({ alter: ({ MEP }) => MEP.data.fill(NaN, 41 * 49, 2 * 41 * 49) });
    expect((await ask(path, 'time=0.21')).headers.get('x-equilibrium-time')).toBe('0.3');
  });

  test("keeps a person's text out of the title, and a long time whole", async () => {
    const fields = { shot_number: '12\n 0 3 3 COCOS=11' };
    const { body } = await ask(await upload({ fields, times: [-1.23456789012e-5] }), '');
    expect(readColumns(body).title).toBe('COCOS=01 -0.0123456789012ms'.padEnd(48) + '   0  41  49');
    expect(await succeed(ask(await uploadBytes(body), ''))).toEqual(body);
  });
});

test.each<[string, SolovevOptions, RegExp]>([
  ['no map', { graphs: 'IP' }, /Map Poloidal flux map \(MEP\)/],
  ['no current', { graphs: 'MEP PBP F PRESSURE' }, /Map Plasma current \(IP\)/],
  [
    'a gap in the current',
    { alter: ({ IP }) => (IP.data[1] = NaN) },
    /\(IP\), or choose another time/,
  ],
  ['no edge', { graphs: 'MEP IP F PRESSURE' }, /\(PBP\), .*\(PSI_BOUNDARY\) or .*\(TCL\)/],
  ['a field without its radius', { graphs: 'MEP IP PBP BT PRESSURE' }, /\(F\) or .*\(RBT\)/],
  [
    'no pressure, on a coarse grid',
    { graphs: 'MEP IP PBP F', r: linspace(0.95, 2.3, 9), z: linspace(-1, 1.1, 13) },
    /\(PRESSURE\) or .*\(PPRIME\)/,
  ],
  ['a hole in the map', { alter: ({ MEP }) => (MEP.data[41 * 49] = NaN) }, /at 0.2 s has gaps/],
  [
    'flux in Wb',
    { graphs: 'MEP IP PBP F', signs: { flux: 2 * Math.PI } },
    /by Ampère's law, but .*\(IP\)/,
  ],
])('an equilibrium with %s is refused with the cause', async (_name, options, message) => {
  const answer = await ask(await upload(options));
  expect([answer.status, detailOf(answer)]).toEqual([400, expect.stringMatching(message)]);
});

test('a request without a time, or with an unknown COCOS or format, is refused', async () => {
  const path = await upload({ graphs: 'MEP' });
  expect(detailOf(await ask(path, ''))).toMatch(/3 equilibria, from 0.1 to 0.3 s/);
  for (const [query, attr] of [
    ['format=geqdsk&cocos=9', 'cocos'],
    ['format=geqdsk&time=soon', 'time'],
    ['format=vmec', 'format'],
    ['format=imas&cocos=11', 'cocos'],
    ['format=imas', null],
  ]) {
    const { status, body } = await workspace.account.get(`${path}/export/?${query}`);
    expect([status, body.errors[0].attr]).toEqual([400, attr]);
  }
});

/** Table I of Sauter and Medvedev gives σ_Bp, σ_RφZ and σ_ρθφ of COCOS 1 to 8. */
const SIGNS = ['+++', '+-+', '-+-', '---', '++-', '+--', '-++', '--+'].map((row) =>
  Array.from(row, (sign) => Number(`${sign}1`)),
);

function expectCocos(
  file: Columns,
  cocos: number,
  anticlockwise: { current: number; field: number },
) {
  const [flux, toroidal, poloidal] = SIGNS[(cocos % 10) - 1];
  const [current, field] = [toroidal * anticlockwise.current, toroidal * anticlockwise.field];
  const fluxFactor = flux * current * (cocos > 10 ? 2 * Math.PI : 1);
  const { ip, psiAxis, psiBoundary, pprime, ffprime } = SOLOVEV;
  const pairs = [
    [file.current, current * ip],
    [file.bcentr, field * SOLOVEV.field],
    [file.fpol[0], field * SOLOVEV.f(0)],
    [file.qpsi[0], current * field * poloidal * SOLOVEV.q(0)],
    [file.simag, fluxFactor * psiAxis],
    [file.sibry, fluxFactor * psiBoundary],
    [file.psirz[0], fluxFactor * SOLOVEV.psi(file.r[0], file.z[0])],
    [file.pprime[0], pprime / fluxFactor],
    [file.ffprim[0], ffprime / fluxFactor],
    [file.pres[0], SOLOVEV.pressure(0)],
  ];
  expectClose(
    pairs.map(([got, wanted]) => got / wanted),
    pairs.map(() => 1),
    1e-8,
  );
}

test('every COCOS has the signs of its table', async () => {
  const path = await upload();
  for (const cocos of COCOS_NUMBERS) {
    const file = readColumns(await succeed(ask(path, `time=0.2&cocos=${cocos}`)));
    expectCocos(file, cocos, { current: 1, field: 1 });
  }
});

test('a file of any signs goes through any COCOS and an upload to any other', async () => {
  const sign = fc.constantFrom(1, -1);
  const signs = fc.record({ flux: sign, current: sign, field: sign, q: sign });
  const cocos = fc.constantFrom(...COCOS_NUMBERS);
  await fc.assert(
    fc.asyncProperty(signs, cocos, cocos, async (own, first, second) => {
      const path = await upload({ signs: own, times: [0] });
      const bytes = await succeed(ask(path, `cocos=${first}`));
      expectCocos(readColumns(bytes), first, own);
      const again = await uploadBytes(bytes);
      expect(await succeed(ask(again, `cocos=${first}`))).toEqual(bytes);
      expectCocos(readColumns(await succeed(ask(again, `cocos=${second}`))), second, own);
    }),
    { seed: 18, numRuns: 8 },
  );
});

test.each([
  ['both slopes', -1, -1],
  ['FF′ alone', 1, -1],
  ['the 2π of p′', 1 / (2 * Math.PI), 1],
])(
  'a file with %s in another convention keeps only its signs, until a COCOS is asked for',
  async (_name, p, ff) => {
    const path = await upload({
      alter({ PPRIME, FFPRIME }) {
        PPRIME.data = PPRIME.data.map((value) => p * value);
        FFPRIME.data = FFPRIME.data.map((value) => ff * value);
      },
    });
    const own = readColumns(await succeed(ask(path)));
    expectClose(own.pprime[0], Math.sign(p) * SOLOVEV.pprime, 1e-9);
    expectClose(own.ffprim[0], Math.sign(ff) * SOLOVEV.ffprime, 1e-9);
    expectCocos(readColumns(await succeed(ask(path, 'time=0.2&cocos=1'))), 1, {
      current: 1,
      field: 1,
    });
  },
);

test("a pressure that is not the equilibrium's gives way to that of its p′", async () => {
  const file = await exported({
    alter: ({ PRESSURE }) => (PRESSURE.data = PRESSURE.data.map((value) => 0.7 * value)),
  });
  expect(file.derived).toEqual(['pressure']);
  expectSolovev(file, 1e-5);
});
