/** Turns values in the library's memory into numbers and text. */
import { numberReader, type NumberType } from '../binary/numbers.ts';
import { hdf5, type Metadata } from './library.ts';

export const TYPE_CLASS = {
  integer: 0,
  float: 1,
  text: 3,
  bitfield: 4,
  compound: 6,
  reference: 7,
  enumeration: 8,
  sequence: 9,
  array: 10,
};

const INTEGER_CLASSES = [TYPE_CLASS.integer, TYPE_CLASS.bitfield, TYPE_CLASS.enumeration];

export function isNumeric({ type, size }: Metadata): boolean {
  if (type === TYPE_CLASS.float) return [2, 4, 8, 16].includes(size);
  return INTEGER_CLASSES.includes(type) && [1, 2, 4, 8].includes(size);
}

/** A placement says where the values of one field lie within the records of a dataset. */
export interface Placement {
  type: Metadata;
  recordSize: number;
  offset: number;
  perRecord: number;
  littleEndian: boolean;
}

/** Returns the placement of values that follow one another with nothing between them. */
export const packed = (type: Metadata): Placement => ({
  type,
  recordSize: type.size,
  offset: 0,
  perRecord: 1,
  littleEndian: true,
});

export function numberTypeOf({ type, size, signed }: Metadata): NumberType {
  if (type === TYPE_CLASS.float) return { kind: 'float', size };
  return { kind: signed ? 'int' : 'uint', size };
}

function arrayClass({ type, size, signed }: Metadata) {
  if (type === TYPE_CLASS.float) return { 4: Float32Array, 8: Float64Array }[size];
  return signed
    ? { 1: Int8Array, 2: Int16Array, 4: Int32Array }[size]
    : { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[size];
}

/** Fills `into`. `origin` is subtracted from 64-bit integers before they are rounded to float64. */
export function decodeNumbers(
  address: number,
  place: Placement,
  into: Float64Array,
  origin = 0n,
): void {
  const { type, recordSize, offset, perRecord, littleEndian } = place;
  const Native = arrayClass(type);
  if (Native && littleEndian && recordSize === type.size * perRecord) {
    into.set(new Native(hdf5.HEAPU8.buffer as ArrayBuffer, address, into.length));
    return;
  }
  const view = new DataView(hdf5.HEAPU8.buffer);
  const valueAt = numberReader(view, numberTypeOf(type), littleEndian, origin);
  for (let i = 0, record = address + offset; i < into.length; record += recordSize) {
    for (let k = 0; k < perRecord; k++) into[i++] = valueAt(record + k * type.size);
  }
}

const utf8 = new TextDecoder();

/** Writers often declare ASCII and store UTF-8, so the declared character set is ignored. */
export function decodeTexts(address: number, type: Metadata, count: number): string[] {
  return Array.from({ length: count }, (_, i) => {
    const at = address + i * type.size;
    if (type.vlen) return hdf5.UTF8ToString(new DataView(hdf5.HEAPU8.buffer).getUint32(at, true));
    return utf8.decode(hdf5.HEAPU8.subarray(at, at + type.size)).split('\0', 1)[0];
  });
}

/** Returns the length and the address of each variable-length sequence. */
export function decodeSequences(address: number, count: number): [number, number][] {
  const words = new Uint32Array(hdf5.HEAPU8.buffer, address, 2 * count);
  return Array.from({ length: count }, (_, i) => [words[2 * i], words[2 * i + 1]]);
}

export const decodeReference = (address: number): Uint8Array =>
  hdf5.HEAPU8.slice(address, address + hdf5.SIZEOF_OBJ_REF);

/** The library allocates memory for values of variable length, and that memory must be freed. */
export function hasVariableLength(type: Metadata): boolean {
  if (type.vlen || type.type === TYPE_CLASS.sequence) return true;
  if (type.array_type) return hasVariableLength(type.array_type);
  return type.compound_type?.members.some(hasVariableLength) ?? false;
}
