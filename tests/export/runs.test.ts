import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import h5wasm, { type Dataset } from 'h5wasm/node';
import { describe, expect, test } from 'vitest';
import { MAX_MAPS, OutputFile } from '../../src/data/output/outputFile.ts';
import { RECORDED } from '../../src/data/output/contents.ts';
import { gridAround } from '../../src/physics/grid/grid.ts';
import { RecordedRun } from '../../src/runs/recordedRun.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import {
  detailOf,
  expectClose,
  fileCalls,
  sharedWorkspace,
  type Uploaded,
} from '../data/support.ts';
import { ampereShare, readColumns } from '../support/geqdskReader.ts';
import { scratchPath } from '../support/hdf5.ts';
import { succeed } from '../support/server.ts';
import { PROGRAM } from '../support/serverProcess.ts';

const workspace = sharedWorkspace();

function record(twin: string, changes: object = {}, gridSize = 65): string {
  const [{ input }] = presetsOf(twin);
  const outputPath = scratchPath('run.h5');
  const inputText = JSON.stringify({ ...input, steps_num: 4, steps: [input.steps[0]], ...changes });
  const { machine } = findTwin(twin)!;
  const run = new RecordedRun({
    machine,
    gridSize,
    inputText,
    stepped: false,
    outputPath,
    about: {},
  });
  Array.from(run.steps());
  expect(run.finish().reason).toBeUndefined();
  return outputPath;
}

const ask = (file: Uploaded, query: string) =>
  workspace.account.get(`${file.path}/export/?${query}`);
const uploadBytes = async (bytes: Uint8Array) =>
  fileCalls(workspace.account, await workspace.account.upload(bytes, 'again'));

describe.each([
  ['hl3', 1, 1, 7],
  ['hl3', -1, 1, 3],
  ['mastu', 1, -1, 3],
  ['isttok2024', -1, -1, 7],
])('a run of %s with Ip of sign %i and Bt of sign %i', (twin, current, field, cocos) => {
  const [{ input }] = presetsOf(twin);
  const path = record(twin, { ip: current * input.ip, b_tor: field * input.b_tor });

  test("exports a G-EQDSK that obeys Ampère's law and comes back unchanged", async () => {
    const run = await workspace.upload(path);
    const { body, headers } = await ask(run, `format=geqdsk&time=${2.2 * input.time_step}`);
    expect(Number(headers.get('x-equilibrium-time'))).toBe(2 * input.time_step);
    expect(Number(headers.get('x-cocos'))).toBe(cocos);
    const file = readColumns(body);
    expectClose(ampereShare(file), -1, 0.01);
    expectClose([file.rcentr, file.bcentr], [input.center, field * input.b_tor], 1e-9);
    expectClose(file.current, (await run.json('IP')).data.y[2], 1e-9);
    expectClose(file.fpol[0], (await run.json('F')).data.y[2][0], 1e-9);
    expect(await succeed(ask(await uploadBytes(body), 'format=geqdsk'))).toEqual(body);
  });

  test('exports as IMAS, and comes back with the same graphs in COCOS 17', async () => {
    const run = await workspace.upload(path);
    const imas = await uploadBytes(await succeed(ask(run, 'format=imas')));
    expect(imas.convention).toMatchObject({ cocos: [17], stated_cocos: 17 });
    const same = `MEP IP VLOOP V_RESISTIVE BT RBT PSI_AXIS PSI_BOUNDARY MCE PBP TCL TE TI NE NE_AVG
      NE_VOLUME ZEFF J PRESSURE F PPRIME FFPRIME W LI BETA_P BETA_N KAPPA P_OHM PROBES FLUX_LOOPS
      XP1PE XP2PE COIL_CURRENTS COIL_VOLTAGES`.split(/\s+/);
    const factors = {
      ...Object.fromEntries(same.map((key) => [key, 1])),
      ...Object.fromEntries(['Q', 'Q0', 'Q95'].map((key) => [key, current * field])),
    };
    for (const [key, factor] of Object.entries(factors)) {
      if (!run.graphs.includes(key)) continue;
      const own = await run.json(key);
      const values = own.data.y.flat(3).map((value) => value && factor * value);
      if (values.every((value) => value === null)) continue;
      expect(imas.graphs).toContain(key);
      const back = await imas.json(key);
      expect(back.data.x, key).toEqual(own.data.x);
      expectClose(back.data.y, values, 1e-12);
      if (own.series_names.length > 1) expect(back.series_names).toEqual(own.series_names);
    }
    const query = `format=geqdsk&time=0&cocos=11`;
    const [direct, through] = await Promise.all(
      [run, imas].map(async (file) => readColumns(await succeed(ask(file, query)))),
    );
    for (const name of ['psirz', 'qpsi', 'fpol', 'pprime'])
      expectClose(through[name], direct[name], 1e-8);
  });
});

test('each quantity of a run has a graph', async () => {
  const run = await workspace.upload(record('mastu'));
  const mappings = await Promise.all(run.graphs.map((key) => run.json(key, 'limit=1')));
  const sources = mappings.flatMap(({ mapping }) => mapping.map(({ source }) => source));
  expect(RECORDED.filter(({ name }) => !sources.includes(`/${name}`))).toEqual([]);
});

test('an output of the first release exports in both formats', async () => {
  const folder = join(import.meta.dirname, '../operations/schema-007/files');
  const stored = readdirSync(folder, { recursive: true }).find((name) => name.includes('1cf0a4f7'));
  const run = await uploadBytes(gunzipSync(readFileSync(join(folder, stored as string))));
  const file = readColumns(await succeed(ask(run, 'format=geqdsk&time=0')));
  expectClose(ampereShare(file), -1, 0.01);
  expectClose(file.fpol.at(-1), 0.452 * file.bcentr, 1e-9);
  const imas = await uploadBytes(await succeed(ask(run, 'format=imas')));
  expectClose((await imas.json('F')).data.y[0][0], file.fpol[0], 1e-9);
});

test('a static scan exports by its steps, and not as IMAS', async () => {
  const scan = await workspace.upload(record('isttok2024', { time_step: 0 }, 33));
  const summary = await succeed(workspace.account.get(`${scan.path}/equilibrium/?time=1.2`));
  expect(summary).toMatchObject({ name: 'run_1.geqdsk', time: 1, time_unit: 'step', derived: [] });
  expect(readColumns(await succeed(ask(scan, 'format=geqdsk&time=1'))).title).not.toContain('ms');
  expect(detailOf(await ask(scan, 'format=imas'))).toMatch(/static run/);
});

describe('a run with more steps than maps', () => {
  const steps = 2 * MAX_MAPS + 2;
  const path = scratchPath('long.h5');
  const { machine } = findTwin('isttok2024')!;
  const inputText = JSON.stringify(presetsOf('isttok2024')[0].input);
  const short = new RecordedRun({ machine, gridSize: 33, inputText, stepped: false, about: {} });
  const { snapshot } = short.step(JSON.parse(inputText).steps[0]);
  const { r, z } = gridAround(machine.limiter, 33);
  const map = short.simulation.fluxMap();
  const axes = { r, z, rho: short.simulation.rho, boundarySize: snapshot.boundary.length };
  const output = new OutputFile(
    path,
    { about: {}, inputText, machine, isStatic: false, ...axes },
    () => map,
  );
  for (let step = 0; step < steps; step++) {
    const profiles = {
      ...snapshot.profiles,
      pressure: snapshot.profiles.pressure.map((p, _, all) => p - all.at(-1) + step),
    };
    const coilCurrents = snapshot.coilCurrents.map((_, coil) => step + coil / 8);
    output.add({ step, time: step / 1024, snapshot: { ...snapshot, profiles, coilCurrents } });
  }
  output.close({ warnings: [] });
  const scratchFiles = () =>
    readdirSync(join(workspace.server.dataDir, 'scratch'), {
      recursive: true,
      withFileTypes: true,
    }).filter((entry) => entry.isFile());

  test('exports each map with the profiles of its own step', async () => {
    const run = await workspace.upload(path);
    expect(
      readColumns(await succeed(ask(run, `format=geqdsk&time=${403 / 1024}`))).pres.at(-1),
    ).toBe(404);
    const saved = scratchPath('run.nc');
    writeFileSync(saved, await succeed(ask(run, 'format=imas')));
    const file = new h5wasm.File(saved, 'r');
    const read = (name: string) => (file.get(name) as Dataset).to_array() as number[][];
    const all = Array.from({ length: steps }, (_, step) => step);
    const mapped = all.filter((step) => step % 4 === 0 || step === steps - 1);
    expect(read('equilibrium/0/time')).toEqual(mapped.map((step) => step / 1024));
    expect(read('equilibrium/0/time_slice.profiles_1d.pressure').map((row) => row.at(-1))).toEqual(
      mapped,
    );
    expect(read('core_profiles/0/profiles_1d.pressure_thermal').map((row) => row.at(-1))).toEqual(
      all,
    );
    expect(read('pf_active/0/coil.current.data')[1]).toEqual(all.map((step) => step + 1 / 8));
    file.close();
    await expect.poll(scratchFiles).toEqual([]);
  });

  test('leaves no scratch file when its callers go, before or during the reply', async () => {
    const run = await workspace.upload(path);
    const start = (signal: AbortSignal) =>
      fetch(`${workspace.server.url}/api${run.path}/export/?format=imas`, {
        headers: workspace.account.headers,
        signal,
      });
    const [early, late] = [new AbortController(), new AbortController()];
    const leaving = start(early.signal).catch(() => {});
    const reading = start(late.signal);
    await expect
      .poll(() => scratchFiles().length, { interval: 5, timeout: 20_000 })
      .toBeGreaterThan(0);
    early.abort();
    await Promise.all([leaving, reading]);
    late.abort();
    expect((await ask(run, 'format=imas')).status).toBe(200);
    await expect.poll(scratchFiles).toEqual([]);
  });
});

describe('separatrix export', () => {
  const path = record('isttok2024', {}, 33);
  function command(...args: string[]) {
    const output = scratchPath('exported');
    const all = [PROGRAM, 'export', ...args, '-o', output];
    return { ...spawnSync(process.execPath, all, { encoding: 'utf8' }), output };
  }

  test('writes what the server does', async () => {
    const run = await workspace.upload(path);
    const geqdsk = command(path, '--format', 'geqdsk', '--time', '-1', '--cocos', '12');
    expect(geqdsk.stdout).toMatch(/^Wrote the equilibrium at 0 s in COCOS 12 to /);
    expect(readFileSync(geqdsk.output)).toEqual(
      await succeed(ask(run, 'format=geqdsk&time=0&cocos=12')),
    );
    const imas = await uploadBytes(readFileSync(command(path, '--format', 'imas').output));
    expect((await imas.json('IP')).data).toEqual((await run.json('IP')).data);
  });

  test.each([
    [[path], /4 equilibria, from 0 to/],
    [[path, '--cocos', '9'], /COCOS is 1 to 8/],
    [[`${path}.gone`], /cannot be read \(ENOENT\)/],
  ])('names a fault and leaves no file: %#', (args, message) => {
    const { status, stderr, output } = command(...args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(readdirSync(dirname(output)).filter((name) => name.startsWith('exported'))).toEqual([]);
  });
});
