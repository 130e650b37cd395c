import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import h5wasm, { type Dataset } from 'h5wasm/node';
import { expect, test } from 'vitest';
import { MAX_MAPS, OutputFile } from '../../src/data/output/outputFile.ts';
import { PROFILES, SCALARS, type Snapshot } from '../../src/physics/run/outputs.ts';
import { findTwin, presetsOf } from '../../src/twins/registry.ts';
import { scratchPath } from '../support/hdf5.ts';
import { PROGRAM } from '../support/serverProcess.ts';

function read<T>(
  path: string,
  look: (get: (name: string) => Dataset, file: InstanceType<typeof h5wasm.File>) => T,
): T {
  const file = new h5wasm.File(path, 'r');
  try {
    return look((name) => file.get(name) as Dataset, file);
  } finally {
    file.close();
  }
}

test.each([
  [MAX_MAPS, 1],
  [MAX_MAPS + 2, 2],
  [2 * MAX_MAPS + 7, 4],
])(
  '%i steps keep every trace value, and the map of one step in %i and the last',
  (steps, every) => {
    const { machine } = findTwin('hbtep')!;
    const path = scratchPath('out.h5');
    const axis = Float64Array.of(0, 1);
    const run = {
      about: {},
      inputText: '{}',
      machine,
      isStatic: false,
      boundarySize: 1,
      rho: axis,
      r: axis,
      z: axis,
    };
    let step = 0;
    const output = new OutputFile(path, run, () => new Float64Array(4).fill(step));
    const each = (names: object, value: unknown) =>
      Object.fromEntries(Object.keys(names).map((name) => [name, value]));
    const none = new Float64Array();
    const snapshot = {
      profiles: each(PROFILES, axis),
      boundary: [[1, 0]],
      xPoints: [],
      strikePoints: [],
      coilCurrents: none,
      coilVoltages: none,
      loops: none,
      probes: none,
    };
    for (let next = 0; next < steps; next++) {
      step = next;
      output.add({
        step,
        time: step / 8,
        snapshot: { ...snapshot, scalars: each(SCALARS, step) } as unknown as Snapshot,
      });
    }
    output.close({ warnings: [] });

    const all = Array.from({ length: steps }, (_, i) => i);
    const kept = all.filter((i) => i % every === 0 || i === steps - 1);
    read(path, (get) => {
      expect(get('ip').to_array()).toEqual(all);
      expect(get('map_time').to_array()).toEqual(kept.map((i) => i / 8));
      expect([...(get('psi').value as Float32Array)]).toEqual(kept.flatMap((i) => [i, i, i, i]));
    });
    expect(kept.length).toBeLessThanOrEqual(MAX_MAPS);
  },
);

function simulate(twin: string, input?: string) {
  const output = scratchPath('out.h5');
  const inputPath = scratchPath('input.json');
  if (input) writeFileSync(inputPath, input);
  const args = [PROGRAM, 'simulate', twin, ...(input ? [inputPath] : []), '-o', output];
  return { ...spawnSync(process.execPath, args, { encoding: 'utf8' }), output };
}

const [{ input: preset }] = presetsOf('isttok2024');

test('simulate runs the first preset into a file that describes itself', () => {
  const { status, stderr, output } = simulate('isttok2024');
  expect([status, stderr]).toEqual([0, expect.stringContaining('100% (100/100 steps)')]);
  read(output, (get, file) => {
    expect(file.attrs.version.value).toMatch(/^\d+\.\d+\.\d+/);
    expect(JSON.parse(get('run/input').value as string)).toMatchObject({ ip: preset.ip });
    for (const name of file.keys().filter((key) => key !== 'run')) {
      const dataset = get(name);
      if (dataset.dtype !== 'S') expect(dataset.attrs.units.value, name).toBeTruthy();
      if (dataset.get_scale_name() === name) continue;
      const lengths = dataset.shape!.map(
        (_, axis) => get(dataset.get_attached_scales(axis)[0]).shape![0],
      );
      expect(lengths, name).toEqual(dataset.shape);
    }
  });
});

test('simulate reads an input saved on Windows', () => {
  const text = `\uFEFF${JSON.stringify({ ...preset, steps_num: 2 }, null, 2).replaceAll('\n', '\r\n')}`;
  expect(simulate('isttok2024', text).stdout).toMatch(/^Wrote 2 steps/);
});

test.each([
  ['jet', undefined, /no twin "jet".*d3d2024/],
  ['isttok2024', '{"ip": 1,}', /is not JSON/],
  ['isttok2024', JSON.stringify({ ...preset, profile_size: 2 }), /profile_size - .*at least 8/],
])('simulate names a fault and leaves no file: %#', (twin, input, message) => {
  const { status, stderr, output } = simulate(twin, input);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(readdirSync(dirname(output))).toEqual([]);
});
