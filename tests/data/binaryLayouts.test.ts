/** Each file is written with the names, units and axes that the real code uses. */
import { expect, test } from 'vitest';
import { matlabBytes } from '../support/matlab5.ts';
import { succeed } from '../support/server.ts';
import { netcdfFile, type NetcdfVariable } from '../support/netcdf3.ts';
import { npyBytes, npyVector, npzBytes } from '../support/numpy.ts';
import { savedBytes } from '../support/openBytes.ts';
import { expectClose, sharedWorkspace, type Uploaded } from './support.ts';

const workspace = sharedWorkspace();

const variable = (dims: string, data: number[], units?: string): NetcdfVariable => ({
  dims: dims || undefined,
  data,
  attributes: units === undefined ? {} : { units },
});

const upload = (dimensions: Record<string, number>, variables: Record<string, NetcdfVariable>) =>
  workspace.upload(netcdfFile({ dimensions, variables }));

async function frameOf(file: Uploaded, key: string, start = 0) {
  const { times } = await file.arrays(key);
  const { frames } = await file.arrays(key, `start=${start}`);
  const { mapping } = await file.mapping(key);
  const [{ x, y }] = frames[0].series;
  return {
    time: times?.[start],
    x: [...x],
    y: [...y],
    label: mapping.find((item) => item.label)?.label,
  };
}

const seriesOf = async (file: Uploaded, key: string) =>
  (await file.arrays(key)).series.map(({ name, y }) => [name, [...y]]);

test('TRANSP has two times, two grids, CGS units and a boundary of moments', async () => {
  const padded = (dims: string, data: number[], units = '') =>
    variable(dims, data, units.padEnd(32));
  const file = await upload(
    { TIME: 2, TIME3: 2, X: 2, XB: 2, RMAJM: 2 },
    {
      TIME: padded('TIME', [1, 2], 'SECONDS'),
      TIME3: padded('TIME3', [1.5, 2.5], 'SECONDS'),
      X: padded('TIME3 X', [0.25, 0.75, 0.25, 0.75]),
      XB: padded('TIME3 XB', [0.5, 1, 0.5, 1]),
      RMAJM: padded('TIME3 RMAJM', [120, 220, 120, 220], 'CM'),
      PCUR: padded('TIME', [1e6, 2e6], 'AMPS'),
      BETAT: padded('TIME', [0.3, 0.4]),
      BZXR: padded('TIME', [350, 350], 'TESLA*CM'),
      NE: padded('TIME3 X', [4e13, 2e13, 6e13, 3e13], 'N/CM**3'),
      CUR: padded('TIME3 X', [100, 50, 200, 70], 'AMPS/CM2'),
      ETA_USE: padded('TIME3 X', [1e-6, 1e-5, 1e-6, 1e-5], 'OHM*CM'),
      Q: padded('TIME3 XB', [1, 3, 2, 4]),
      TI: padded('TIME3 RMAJM', [1000, 500, 1000, 500], 'EV'),
      RMCB0: padded('TIME', [170, 180], 'CM'),
      RMCB1: padded('TIME', [50, 60], 'CM'),
      YMCB0: padded('TIME', [0, 10], 'CM'),
      YMSB1: padded('TIME', [80, 90], 'CM'),
    },
  );
  expect(file.graphs.toSorted()).toEqual([
    'BETA_P',
    'IP',
    'J',
    'NE',
    'PBP',
    'Q',
    'RBT',
    'RESISTIVITY',
  ]);
  expect((await file.json('BETA_P')).data).toEqual({ x: [1, 2], y: [0.3, 0.4] });
  expect((await file.json('RBT')).data.y).toEqual([3.5, 3.5]);
  const label = '$\\rho_{tor}$';
  expect(await frameOf(file, 'NE', 1)).toEqual({
    time: 2.5,
    x: [0.25, 0.75],
    y: [6e19, 3e19],
    label,
  });
  expect(await frameOf(file, 'Q', 1)).toEqual({ time: 2.5, x: [0.5, 1], y: [2, 4], label });
  expect((await frameOf(file, 'J')).y).toEqual([1e6, 5e5]);
  expectClose((await frameOf(file, 'RESISTIVITY')).y, [1e-8, 1e-7]);
  const { x, y } = await frameOf(file, 'PBP', 1);
  expectClose(
    [Math.min(...x), Math.max(...x), Math.min(...y), Math.max(...y)],
    [1.2, 2.4, -0.8, 1],
  );
});

const wout = (ntor: number) =>
  upload(
    { radius: 5, mn_mode: 2 },
    {
      ntor: variable('', [ntor]),
      ctor: variable('', [-4e5]),
      Aminor_p: variable('', [1.4]),
      phi: variable('radius', [-0, -0.5, -1, -1.5, -2]),
      presf: variable('radius', [400, 300, 200, 100, 0]),
      pres: variable('radius', [0, 350, 250, 150, 50]),
      iotaf: variable('radius', [1, 0.5, 0.5, 0.25, 0.25]),
      xm: variable('mn_mode', [0, 1]),
      rmnc: variable('radius mn_mode', [4, 0, 4, 0.5, 4, 0.7, 4, 0.9, 4, 1]),
      zmns: variable('radius mn_mode', [0, 0, 0, 1, 0, 1.4, 0, 1.8, 0, 2]),
    },
  );

test("VMEC's profiles lie on the root of its toroidal flux, on the full or the half mesh", async () => {
  const file = await wout(0);
  expect(file.graphs.toSorted()).toEqual(['IP', 'PBP', 'PRESSURE', 'Q']);
  const q = await frameOf(file, 'Q');
  expectClose([q.x, q.y], [[0, 0.25, 0.5, 0.75, 1].map(Math.sqrt), [1, 2, 2, 4, 4]]);
  const { x, y } = await frameOf(file, 'PBP');
  expectClose([Math.min(...x), Math.max(...x), Math.max(...y)], [3, 5, 2]);

  const draft = await succeed(
    workspace.account.get(`${file.path}/draft/?source=/pres&graph_id=PRESSURE`),
  );
  await succeed(file.map('PRESSURE', draft.mapping));
  const half = await frameOf(file, 'PRESSURE');
  expectClose([half.x, half.y], [[0.125, 0.375, 0.625, 0.875].map(Math.sqrt), [350, 250, 150, 50]]);
});

test('a stellarator has no single boundary', async () => {
  expect((await wout(4)).graphs).not.toContain('PBP');
});

test("ONETWO's radius in metres is normalised, and its stray brackets are dropped", async () => {
  const file = await upload(
    { dim_rho: 3 },
    {
      time: variable('', [2.1]),
      tot_cur: variable('', [1.5e6], 'amp'),
      beta: variable('', [0.03], 'dimensionless'),
      rho_grid: variable('dim_rho', [0, 0.4, 0.8], 'meter'),
      ene: variable('dim_rho', [6e19, 4e19, 1e19], '1/meter^3'),
      curden: variable('dim_rho', [1e6, 5e5, 0], 'amp/meter^2)'),
    },
  );
  expect((await file.json('BETA_T')).data).toEqual({ x: [2.1], y: [0.03] });
  expect(await frameOf(file, 'J')).toEqual({
    time: 2.1,
    x: [0, 0.5, 1],
    y: [1e6, 5e5, 0],
    label: '$\\rho_{tor}$',
  });
});

test("SCENE's surfaces run inwards along ρ_pol, and its flux is per radian", async () => {
  const file = await upload(
    { rho_psi: 2, npts: 4 },
    {
      rho_psi: variable('rho_psi', [1, 0]),
      Psi: variable('rho_psi', [2, 0], 'Wb/m2'),
      rpts: variable('npts rho_psi', [1, 3, 3, 3, 4, 3, 1, 3], 'm'),
      zpts: variable('npts rho_psi', [0, 0, 2, 0, -1, 0, 0, 0], 'm'),
    },
  );
  expect(await frameOf(file, 'PSI_PROFILE')).toMatchObject({
    x: [0, 1],
    y: [0, 2],
    label: '$\\rho_{pol}$',
  });
  expect(await frameOf(file, 'PBP')).toMatchObject({ x: [1, 3, 4, 1], y: [0, 2, -1, 0] });
});

test.each([1, 2])(
  'an m-file of %i times shows what was measured, and only suggests what was computed',
  async (count) => {
    const trace = (data: number[]) => variable('dim_time', data.slice(0, count));
    const channels = (dim: string, data: number[]) =>
      variable(`dim_time ${dim}`, data.slice(0, 2 * count));
    const file = await upload(
      { dim_time: count, dim_magpri: 2, dim_nsilop: 2, dim_nfcoil: 2, dim_nesum: 2 },
      {
        time: variable('dim_time', [2100, 2120].slice(0, count), 'msec'),
        plasma: trace([1.5e6, 1.6e6]),
        cpasma: trace([1.49e6, 1.59e6]),
        diamag: trace([0, 0]),
        cdflux: trace([0.02, 0.03]),
        expmpi: channels('dim_magpri', [0.1, 0.2, 0.3, 0.4]),
        cmpr2: channels('dim_magpri', [0.11, 0.21, 0.31, 0.41]),
        silopt: channels('dim_nsilop', [0.5, 0.6, 0.7, 0.8]),
        csilop: channels('dim_nsilop', [0.51, 0.61, 0.71, 0.81]),
        fccurt: channels('dim_nfcoil', [1e5, 2e5, 3e5, 4e5]),
        ccbrsp: channels('dim_nfcoil', [1.1e5, 2.1e5, 3.1e5, 4.1e5]),
        eccurt: channels('dim_nesum', [1e4, 2e4, 3e4, 4e4]),
      },
    );
    const first = (values: number[]) => values.slice(0, count);
    expect((await file.json('IP')).data).toEqual({
      x: first([2.1, 2.12]),
      y: first([1.5e6, 1.6e6]),
    });
    expect(await seriesOf(file, 'PROBES')).toEqual([
      ['Probe 1', first([0.1, 0.3])],
      ['Probe 2', first([0.2, 0.4])],
    ]);
    expect((await seriesOf(file, 'FLUX_LOOPS'))[1]).toEqual(['Loop 2', first([0.6, 0.8])]);
    expect((await seriesOf(file, 'COIL_CURRENTS')).slice(1, 3)).toEqual([
      ['F-coil 2 (A-turns)', first([2e5, 4e5])],
      ['E-coil 1', first([1e4, 3e4])],
    ]);
    expect(file.graphs).not.toContain('DIAMAGNETIC_FLUX');
    expect(JSON.stringify(await file.mapping('DIAMAGNETIC_FLUX'))).toMatch(
      /cdflux holds what the fit computed/,
    );
  },
);

test("ST40's nodes make families, and its loops give the whole flux", async () => {
  const nodes = {
    TIME: [0.1, 0.2],
    'BPPROBE.ALL.R': [0.9, 0.8],
    'BPPROBE.P101.B': [0.3, 0.4],
    'FLOOP.L001.PSI': [Math.PI, 2 * Math.PI],
    'PF.SOL.I': [1e4, 2e4],
    'ROG.INIVC000.I': [4e5, 5e5],
  };
  const arrays = Object.entries(nodes).map(([name, values]) => [name, npyVector(values)]);
  const file = await workspace.upload(savedBytes(npzBytes(Object.fromEntries(arrays))));
  expect(file.graphs.toSorted()).toEqual(['COIL_CURRENTS', 'FLUX_LOOPS', 'PROBES']);
  expect(await seriesOf(file, 'PROBES')).toEqual([['P101', [0.3, 0.4]]]);
  expect(await seriesOf(file, 'FLUX_LOOPS')).toEqual([['L001', [0.5, 1]]]);
});

test('names with dots are read as the tree that they spell', async () => {
  const arrays = {
    time: npyVector([7, 8]),
    '\\MAG::TOP.IP': npyVector([900, 950]),
    '\\MAG::TOP.IP.dim0': npyVector([100, 200]),
    '\\MAG::TOP.IP.dim0_units': npyBytes("'|S2'", '()', Buffer.from('ms')),
    '\\MAG::TOP.IP.units': npyBytes("'|S2'", '()', Buffer.from('kA')),
    'efit.time_ms': npyVector([300, 400]),
    'efit.q95': npyVector([3, 4]),
    'Vloop.mV': npyVector([500, 250]),
  };
  const file = await workspace.upload(savedBytes(npzBytes(arrays)));
  expect((await file.json('IP')).data).toEqual({ x: [0.1, 0.2], y: [9e5, 9.5e5] });
  expect((await file.json('Q95')).data).toEqual({ x: [0.3, 0.4], y: [3, 4] });
  expect((await file.json('VLOOP')).data).toEqual({ x: [7, 8], y: [0.5, 0.25] });
  const { mapping } = await file.mapping('Q95');
  expect(mapping.map(({ source }) => source)).toEqual(['/efit.time_ms', '/efit.q95']);
});

test('profiles that each bring their own grid share a graph, and a negative r is no radius', async () => {
  const struct = (fields) => ({ structs: [fields] });
  const profile = (r: number[], val: number[], more = {}) =>
    struct({ Te: struct({ r, r_units: '[cm]', val, val_units: '[eV]', ...more }) });
  const variables = {
    inner: profile([-10, -5, 1], [600, 300, 20]),
    outer: profile([-8, -1], [500, 50], { err: [40, 5] }),
  };
  const file = await workspace.upload(savedBytes(matlabBytes(variables)));
  const [{ series }] = (await file.arrays('TE')).frames;
  expect(series.map(({ name, x, y }) => [name, [...x], [...y]])).toEqual([
    ['inner', [-0.1, -0.05, 0.01], [600, 300, 20]],
    ['outer', [-0.08, -0.01], [500, 50]],
  ]);
  const { mapping } = await file.mapping('TE');
  expect(mapping.at(-1)).toMatchObject({ variable: 'y_err', source: '/outer/Te/err', signal: 1 });
  expect((await frameOf(file, 'TE')).label).toBe('r from an unstated origin');
});
