/** Writes NumPy's .npy and .npz files. */
import { zipSync } from 'fflate';

/** `descr` and `shape` are Python's own notation, such as `'<f8'` and `(3,)`. */
export function npyBytes(
  descr: string,
  shape: string,
  data: ArrayBufferView,
  { fortran = false, version = 1 } = {},
): Buffer {
  const order = fortran ? 'True' : 'False';
  const header = Buffer.from(
    `{'descr': ${descr}, 'fortran_order': ${order}, 'shape': ${shape}, }\n`,
  );
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(header.length);
  const values = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return Buffer.concat([
    Buffer.from('\x93NUMPY', 'latin1'),
    Buffer.of(version, 0),
    length,
    header,
    values,
  ]);
}

export const npyVector = (values: number[]): Buffer =>
  npyBytes("'<f8'", `(${values.length},)`, Float64Array.from(values));

export function npzBytes(arrays: Record<string, Buffer>, deflated = false): Buffer {
  const members = Object.entries(arrays).map(([key, bytes]) => [`${key}.npy`, bytes]);
  return Buffer.from(
    zipSync(Object.fromEntries(members), { level: deflated ? 1 : 0, mtime: '2020-01-01' }),
  );
}
