/** Writes large files of the formats that are parsed by our own code. */
import { appendFileSync } from 'node:fs';
import { linspace, scratchPath } from '../../tests/support/hdf5.ts';
import { gFiles, scratchFile, zipOf } from '../../tests/support/shots.ts';

const NODES = 129;
const ROWS_PER_WRITE = 10_000;

/** Writes four traces with all the digits that a program usually saves. */
export function csvFile(bytes: number): string {
  const path = scratchPath('shot.csv');
  appendFileSync(path, 'time [s],Ip [kA],Vloop [V],q95,W [kJ]\n');
  for (let first = 0, written = 0; written < bytes; first += ROWS_PER_WRITE) {
    const rows = Array.from({ length: ROWS_PER_WRITE }, (_, i) => {
      const wave = Math.sin(first + i);
      const values = [1000 + wave, 1 + wave / 2, 3 + wave / 10, 500 + 10 * wave];
      return `${((first + i) / 1e6).toFixed(6)},${values.map((value) => value.toPrecision(8)).join()}\n`;
    }).join('');
    appendFileSync(path, rows);
    written += rows.length;
  }
  return path;
}

const NETCDF = { char: 2, float: 5, dimensions: 10, variables: 11, attributes: 12 };

const integers = (...values: number[]): Buffer =>
  Buffer.from(Int32Array.from(values).buffer).swap32();
const floats = (values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer).swap32();
const text = (value: string): Buffer =>
  Buffer.concat([
    integers(value.length),
    Buffer.from(value.padEnd(4 * Math.ceil(value.length / 4), '\0')),
  ]);

/** Writes the classic format, with a time, a current and a flux map in each record. */
export function netcdfFile(bytes: number): string {
  const r = linspace(1, 2.5, NODES);
  const z = linspace(-1.2, 1.2, NODES);
  const map = floats(z.flatMap((atZ) => r.map((atR) => (atR - 1.7) ** 2 + atZ ** 2 / 3)));
  const records = Math.round(bytes / map.length);
  const variables: [name: string, unit: string, dimensions: number[], size: number][] = [
    ['z', 'm', [1], 4 * z.length],
    ['r', 'm', [2], 4 * r.length],
    ['time', 's', [0], 4],
    ['ip', 'A', [0], 4],
    ['psi', 'Wb/rad', [0, 1, 2], map.length],
  ];
  function header(start: number): Buffer {
    const parts = [Buffer.from('CDF\x01'), integers(records, NETCDF.dimensions, 3)];
    for (const [name, length] of Object.entries({ time: 0, z: z.length, r: r.length })) {
      parts.push(text(name), integers(length));
    }
    parts.push(integers(0, 0, NETCDF.variables, variables.length));
    let position = start;
    for (const [name, unit, dimensions, size] of variables) {
      parts.push(text(name), integers(dimensions.length, ...dimensions, NETCDF.attributes, 1));
      parts.push(
        text('units'),
        integers(NETCDF.char),
        text(unit),
        integers(NETCDF.float, size, position),
      );
      position += size;
    }
    return Buffer.concat(parts);
  }
  const path = scratchPath('shot.nc');
  appendFileSync(path, Buffer.concat([header(header(0).length), floats(z), floats(r)]));
  for (const time of linspace(0, 10, records)) {
    appendFileSync(path, Buffer.concat([floats([time, 8e5]), map]));
  }
  return path;
}

export function gFilesZip(count: number): string {
  const milliseconds = Array.from({ length: count }, (_, i) => 500 + 5 * i);
  return scratchFile('shot.zip', zipOf(gFiles(4101, milliseconds, NODES), { deflated: true }));
}
