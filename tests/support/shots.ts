/** Makes the files of shots that have many: IMAS pulses, Zarr stores and series of g-files. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { hdf5File, scratchPath, type Tree } from './hdf5.ts';

export type Files = Record<string, Uint8Array>;

export const inFolder = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

export const zipOf = (files: Files, { deflated = false } = {}) =>
  Buffer.from(zipSync(files, { level: deflated ? 6 : 0 }));

export function scratchFile(name: string, bytes: Uint8Array): string {
  const path = scratchPath(name);
  writeFileSync(path, bytes);
  return path;
}

export function scratchFolder(name: string, files: Files): string {
  const folder = scratchPath(name);
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** The IMAS backend puts its label of the pulse in a user block, before the HDF5 signature. */
export function idsFile(tree: Tree, label = 'shot=7;run=1;'): Buffer {
  const path = hdf5File({ '/': { attributes: { HDF5_BACKEND_VERSION: '1.0' } }, ...tree });
  const userBlock = Buffer.alloc(1024);
  userBlock.write(label);
  return Buffer.concat([userBlock, readFileSync(path)]);
}

/** The plasma current is 1, 2 and 3 times `current`, and Te falls from 900 eV. */
export function pulseFiles({ label = 'shot=7;run=1;', current = 1e5 } = {}): Files {
  const magnetics = {
    'magnetics/ids_properties&homogeneous_time': { data: Int32Array.of(1), shape: [] },
    'magnetics/time': [0, 0.1, 0.2],
    'magnetics/ip[]&data': { data: [current, 2 * current, 3 * current], shape: [1, 3] },
  };
  const profiles = {
    'core_profiles/ids_properties&homogeneous_time': { data: Int32Array.of(1), shape: [] },
    'core_profiles/time': [0.1],
    'core_profiles/profiles_1d[]&grid&rho_tor_norm': { data: [0, 0.4, 0.7, 1], shape: [1, 4] },
    'core_profiles/profiles_1d[]&electrons&temperature': {
      data: [900, 700, 400, 50],
      shape: [1, 4],
    },
  };
  return {
    'core_profiles.h5': idsFile(profiles, label),
    'magnetics.h5': idsFile(magnetics, label),
    'master.h5': idsFile({}, label),
  };
}

export const jsonFile = (value: unknown) => Buffer.from(JSON.stringify(value));

/** A store of version 2 whose plasma current is its index in kA, with one sample in each chunk. */
export function zarrFiles(samples = 4): Files {
  const files: Files = { '.zgroup': jsonFile({ zarr_format: 2 }) };
  for (const [name, units] of Object.entries({ time: 's', ip: 'kA' })) {
    files[`${name}/.zattrs`] = jsonFile({ units, _ARRAY_DIMENSIONS: ['time'] });
    files[`${name}/.zarray`] = jsonFile({
      zarr_format: 2,
      shape: [samples],
      chunks: [1],
      dtype: '<f8',
      order: 'C',
      fill_value: 'NaN',
      compressor: null,
      filters: null,
    });
    for (let i = 0; i < samples; i++)
      files[`${name}/${i}`] = Buffer.from(Float64Array.of(i).buffer);
  }
  return files;
}

const fortran = (value: number) =>
  value
    .toExponential(9)
    .replace(/e([+-])(\d)$/, 'e$10$2')
    .toUpperCase()
    .padStart(16);

const lines = (values: number[]) =>
  values
    .map((value, i) => fortran(value) + (i % 5 === 4 || i === values.length - 1 ? '\n' : ''))
    .join('');

/**
 * A circular plasma of radius a with ψ = k ρ², so that Ampère's law gives μ₀ Ip = 4π k a² / √(R₀² − a²)
 * within a few per cent. The current is 1 kA for each millisecond.
 */
export function gFile(shot: number, milliseconds: number, size = 17): Buffer {
  const [r0, a] = [2, 0.5];
  const current = 1000 * milliseconds;
  const k = (1e-7 * current * Math.sqrt(r0 ** 2 - a ** 2)) / a ** 2;
  const edge = k * a ** 2;
  const along = (at: (share: number) => number, count = size) =>
    Array.from({ length: count }, (_, i) => at(i / (count - 1)));
  const offsets = along((share) => 1.6 * (share - 0.5));
  const circle = (radius: number) =>
    along((share) => 2 * Math.PI * share, 33).flatMap((angle) => [
      r0 + radius * Math.cos(angle),
      radius * Math.sin(angle),
    ]);
  const title = `  EFITD    01/01/2020    #${String(shot).padStart(6)}${String(milliseconds).padStart(6)}ms`;
  return Buffer.from(
    [
      `${title.padEnd(48)}   3${String(size).padStart(4).repeat(2)}\n`,
      lines([1.6, 1.6, r0, r0 - 0.8, 0, r0, 0, 0, edge, 2, current, 0, 0, r0, 0, 0, 0, edge, 0, 0]),
      lines(along(() => 2 * r0)),
      lines(along((share) => 1e4 * (1 - share))),
      lines(along(() => 0)),
      lines(along(() => -1e4 / edge)),
      lines(offsets.flatMap((z) => offsets.map((x) => k * (x ** 2 + z ** 2)))),
      lines(along((share) => 1 + 2 * share)),
      '   33   33\n',
      lines(circle(a)),
      lines(circle(0.7)),
    ].join(''),
  );
}

export const gFiles = (shot: number, times: number[], size?: number): Files =>
  Object.fromEntries(
    times.map((time) => [`g${shot}.${String(time).padStart(5, '0')}`, gFile(shot, time, size)]),
  );

/** These bytes are in no format that is read. */
export const UNKNOWN_FILE = Buffer.from([0, 1, 2, 3, 0xff, 0xfe, 0, 0x80]);
