/** Writes Level 5 MAT-files, following MathWorks' description and sharing no code with the reader. */
import { deflateSync } from 'node:zlib';

/** Each storage type has a code, a width, and the method of `DataView` that writes it. */
const STORAGE = {
  int8: [1, 1, 'setInt8'],
  uint8: [2, 1, 'setUint8'],
  int16: [3, 2, 'setInt16'],
  uint16: [4, 2, 'setUint16'],
  int32: [5, 4, 'setInt32'],
  uint32: [6, 4, 'setUint32'],
  single: [7, 4, 'setFloat32'],
  double: [9, 8, 'setFloat64'],
} as const;
type Storage = keyof typeof STORAGE;

const CLASSES = {
  cell: 1,
  struct: 2,
  char: 4,
  sparse: 5,
  double: 6,
  single: 7,
  int16: 10,
  opaque: 17,
};

/** A size is MATLAB's own, and the values are in its order, with the first axis fastest. */
export type MatlabValue =
  | string
  | number[]
  | { rows: string[] }
  | {
      data: ArrayLike<number>;
      size: number[];
      className?: keyof typeof CLASSES;
      storage?: Storage;
      isComplex?: boolean;
    }
  | { cell: MatlabValue[] }
  | { structs: Record<string, MatlabValue>[] }
  | { objectOfClass: string }
  | null;

export function matlabBytes(
  variables: Record<string, MatlabValue>,
  { bigEndian = false, compressed = false } = {},
): Buffer {
  function encode(values: ArrayLike<number>, storage: Storage): Buffer {
    const [, size, write] = STORAGE[storage];
    const view = new DataView(new ArrayBuffer(values.length * size));
    for (let i = 0; i < values.length; i++) view[write](i * size, values[i], !bigEndian);
    return Buffer.from(view.buffer);
  }
  function element(type: number, content: Buffer): Buffer {
    const isSmall = content.length > 0 && content.length <= 4;
    const tag = encode(
      isSmall ? [content.length * 2 ** 16 + type] : [type, content.length],
      'uint32',
    );
    return Buffer.concat([tag, content], 8 * Math.ceil((tag.length + content.length) / 8));
  }
  const numbers = (values: ArrayLike<number>, storage: Storage) =>
    element(STORAGE[storage][0], encode(values, storage));
  const label = (text: string) => element(1, Buffer.from(text));

  function matrix(name: string, value: MatlabValue): Buffer {
    const flags = (code: number) => numbers([code, 0], 'uint32');
    const whole = (code: number, size: number[], parts: Buffer[]) =>
      element(14, Buffer.concat([flags(code), numbers(size, 'int32'), label(name), ...parts]));
    if (value === null) return element(14, Buffer.alloc(0));
    if (typeof value === 'string') return matrix(name, { rows: [value] });
    if (Array.isArray(value)) return matrix(name, { data: value, size: [1, value.length] });
    if ('rows' in value) {
      const { rows } = value;
      const codes = rows[0].split('').flatMap((_, i) => rows.map((row) => row.charCodeAt(i)));
      return whole(CLASSES.char, [rows.length, rows[0].length], [numbers(codes, 'uint16')]);
    }
    if ('cell' in value) {
      const members = value.cell.map((member) => matrix('', member));
      return whole(CLASSES.cell, [1, members.length], members);
    }
    if ('structs' in value) {
      const names = Object.keys(value.structs[0]).map((field) => field.padEnd(32, '\0'));
      const members = value.structs.flatMap((one) => Object.values(one).map((v) => matrix('', v)));
      const parts = [numbers([32], 'int32'), label(names.join('')), ...members];
      return whole(CLASSES.struct, [1, value.structs.length], parts);
    }
    if ('objectOfClass' in value) {
      const labels = [name, 'MCOS', value.objectOfClass].map(label);
      return element(14, Buffer.concat([flags(CLASSES.opaque), ...labels, matrix('', [1])]));
    }
    const { data, size, className = 'double', storage = 'double', isComplex } = value;
    const part = numbers(data, storage);
    return whole(
      CLASSES[className] + (isComplex ? 0x800 : 0),
      size,
      isComplex ? [part, part] : [part],
    );
  }

  const elements = Object.entries(variables).map(([name, value]) => {
    if (!compressed) return matrix(name, value);
    const packed = deflateSync(matrix(name, value), { level: 1 });
    return Buffer.concat([encode([15, packed.length], 'uint32'), packed]);
  });
  const text = Buffer.from('MATLAB 5.0 MAT-file'.padEnd(124));
  return Buffer.concat([text, encode([0x100, 0x4d49], 'uint16'), ...elements]);
}
