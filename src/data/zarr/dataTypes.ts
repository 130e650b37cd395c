/** The types of Zarr's values, and how each is read from bytes. */
import { numberReader, viewOf, type NumberType } from '../binary/numbers.ts';
import { objectOf, textOf } from './json.ts';

export interface DataType {
  /** NumPy's letter for the kind, such as `f` or `U`. Text of any length is `O`. */
  kind: string;
  /** The size of one value [bytes]. */
  size: number;
  /** The name that users see. */
  name: string;
}

const NUMBER_KINDS: Record<string, NumberType['kind']> = { f: 'float', i: 'int', u: 'uint' };
const NUMBER_SIZES: Record<string, number[]> = { f: [2, 4, 8], i: [1, 2, 4, 8], u: [1, 2, 4, 8] };

export const isText = ({ kind }: DataType): boolean => ['S', 'U', 'O'].includes(kind);
export const isNumber = ({ kind, size }: DataType): boolean =>
  NUMBER_SIZES[kind]?.includes(size) ?? false;

function dataType(kind: string, size: number): DataType {
  if (kind === 'b') return dataType('u', 1);
  const type = { kind, size, name: 'opaque' };
  if (isNumber(type)) return { ...type, name: `${NUMBER_KINDS[kind]}${8 * size}` };
  return isText(type) ? { ...type, name: 'text' } : type;
}

/** Version 2 has NumPy's codes, such as `<f8`. The length of `U` counts characters of four bytes. */
export function dataTypeOfVersion2(code: unknown): DataType {
  const [, kind = '?', length = '0'] = /^[<>|](\w)(\d*)$/.exec(textOf(code)) ?? [];
  return dataType(kind, Number(length) * (kind === 'U' ? 4 : 1));
}

export function dataTypeOfVersion3(given: unknown): DataType {
  const name = textOf(given) || textOf(objectOf(given).name);
  const { length_bytes: stated } = objectOf(objectOf(given).configuration);
  const length = Number.isSafeInteger(stated) ? Math.max(0, Number(stated)) : 0;
  if (name === 'bool') return dataType('b', 1);
  if (name === 'string' || name === 'variable_length_bytes') return dataType('O', 0);
  if (name === 'fixed_length_utf32') return dataType('U', length);
  if (name === 'null_terminated_bytes') return dataType('S', length);
  const [, word = '?', bits = '0'] = /^(float|int|uint)(\d+)$/.exec(name) ?? [];
  return dataType(word[0], Number(bits) / 8);
}

/** Returns a reader of the number at an index. It subtracts `origin` from a 64-bit integer. */
export function indexReader(
  bytes: Uint8Array,
  { kind, size }: DataType,
  little: boolean,
  origin = 0n,
): (index: number) => number {
  const valueAt = numberReader(viewOf(bytes), { kind: NUMBER_KINDS[kind], size }, little, origin);
  return (index) => valueAt(index * size);
}

/** Returns up to `count` texts of a chunk. Texts of any length follow their count, each after its length. */
export function decodeTexts(
  bytes: Buffer,
  { kind, size }: DataType,
  little: boolean,
  count: number,
): string[] {
  const texts: string[] = [];
  const uint32 = (at: number): number => (little ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at));
  if (kind === 'O') {
    for (let at = 4; at + 4 <= bytes.length && texts.length < count;) {
      const end = at + 4 + bytes.readUInt32LE(at);
      texts.push(bytes.toString('utf8', at + 4, end));
      at = end;
    }
    return texts;
  }
  for (let at = 0; at + size <= bytes.length && texts.length < count; at += size) {
    const text =
      kind === 'S'
        ? bytes.toString('utf8', at, at + size)
        : Array.from({ length: size / 4 }, (_, i) => character(uint32(at + 4 * i))).join('');
    texts.push(text.split('\0', 1)[0]);
  }
  return texts;
}

const MAX_CODE_POINT = 0x10_ff_ff;
const character = (code: number): string =>
  code <= MAX_CODE_POINT ? String.fromCodePoint(code) : '\uFFFD';
