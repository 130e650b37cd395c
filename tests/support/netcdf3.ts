/** Writes NetCDF-3 files, following the format's specification and sharing no code with the reader. */
import { writeFileSync } from 'node:fs';
import { scratchPath } from './hdf5.ts';

const TYPES = {
  byte: [1, 1, 'writeInt8'],
  char: [2, 1, 'writeUInt8'],
  short: [3, 2, 'writeInt16BE'],
  int: [4, 4, 'writeInt32BE'],
  float: [5, 4, 'writeFloatBE'],
  double: [6, 8, 'writeDoubleBE'],
  ushort: [8, 2, 'writeUInt16BE'],
  int64: [10, 8, 'writeBigInt64BE'],
} as const;
type Type = keyof typeof TYPES;
type Attributes = Record<string, string | number>;

export interface NetcdfVariable {
  /** The names of the dimensions, with spaces between them. */
  dims?: string;
  data: ArrayLike<number | bigint> | string;
  type?: Type;
  attributes?: Attributes;
}

export interface Netcdf {
  version?: 1 | 2 | 5;
  dimensions: Record<string, number>;
  /** The name of the unlimited dimension. */
  record?: string;
  isStreamed?: boolean;
  attributes?: Attributes;
  variables: Record<string, NetcdfVariable>;
}

const padded = (bytes: Buffer) => Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));

function encode(data: NetcdfVariable['data'], type: Type): Buffer {
  if (typeof data === 'string') return Buffer.from(data);
  const [, size, write] = TYPES[type];
  const bytes = Buffer.alloc(data.length * size);
  for (let i = 0; i < data.length; i++) {
    bytes[write]((type === 'int64' ? BigInt(data[i]) : data[i]) as never, i * size);
  }
  return bytes;
}

export function netcdfBytes(file: Netcdf): Buffer {
  const { version = 1, dimensions, record } = file;
  const word = (value: number) => encode([value], 'int');
  const count = (value: number) => encode([value], version === 5 ? 'int64' : 'int');
  const offset = (value: number) => encode([value], version === 1 ? 'int' : 'int64');
  const name = (text: string) => [count(Buffer.byteLength(text)), padded(Buffer.from(text))];
  const list = (tag: number, items: Buffer[][]) =>
    [word(items.length > 0 ? tag : 0), count(items.length), ...items].flat();
  const attributeList = (attributes: Attributes = {}) =>
    list(
      12,
      Object.entries(attributes).map(([key, value]) =>
        typeof value === 'string'
          ? [...name(key), word(2), ...name(value)]
          : [...name(key), word(6), count(1), encode([value], 'double')],
      ),
    );

  const records = record ? dimensions[record] : 0;
  const variables = Object.entries(file.variables).map(([key, variable]) => {
    const { data, type = typeof data === 'string' ? 'char' : 'double' } = variable;
    const dims = variable.dims?.split(' ') ?? [];
    const inRecords = record !== undefined && dims[0] === record;
    const bytes = encode(data, type);
    const size = bytes.length / (inRecords ? records : 1);
    return { ...variable, key, dims, type, inRecords, bytes, size, begin: 0 };
  });
  const fixed = variables.filter(({ inRecords }) => !inRecords);
  const inRecords = variables.filter((variable) => variable.inRecords);
  const header = () =>
    Buffer.concat([
      Buffer.from([...Buffer.from('CDF'), version]),
      count(file.isStreamed ? -1 : records),
      ...list(
        10,
        Object.entries(dimensions).map(([key, n]) => [...name(key), count(key === record ? 0 : n)]),
      ),
      ...attributeList(file.attributes),
      ...list(
        11,
        variables.map(({ key, dims, attributes, type, size, begin }) => [
          ...name(key),
          count(dims.length),
          ...dims.map((dim) => count(Object.keys(dimensions).indexOf(dim))),
          ...attributeList(attributes),
          word(TYPES[type][0]),
          count(4 * Math.ceil(size / 4)),
          offset(begin),
        ]),
      ),
    ]);
  let position = header().length;
  for (const variable of [...fixed, ...inRecords]) {
    variable.begin = position;
    position += 4 * Math.ceil(variable.size / 4);
  }
  const recordParts = Array.from({ length: records }, (_, i) =>
    inRecords.map(({ bytes, size }) => {
      const part = bytes.subarray(i * size, (i + 1) * size);
      return inRecords.length > 1 ? padded(part) : part;
    }),
  );
  return Buffer.concat([
    header(),
    ...fixed.map(({ bytes }) => padded(bytes)),
    ...recordParts.flat(),
  ]);
}

export function netcdfFile(file: Netcdf, name = 'shot.nc'): string {
  const path = scratchPath(name);
  writeFileSync(path, netcdfBytes(file));
  return path;
}
