/** Turns values in the library's memory into numbers and text. */
import { ContainerError } from '../errors.ts';
import { halfFloat } from '../halfFloat.ts';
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

const QUADRUPLE_PRECISION = 'it holds floats of quadruple precision';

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

/**
 * Reads the 80-bit `long double` of x86, whose last six bytes are arbitrary. IEEE quadruple precision
 * has the same size and is refused: it lacks the leading 1, and has its exponent in those last bytes.
 */
function extendedFloatReader(view: DataView): (at: number) => number {
  let zeroPadding: number | undefined;
  let seenValue = false;
  return (at) => {
    const fraction = Number(view.getBigUint64(at, true)) / 2 ** 63;
    const signAndExponent = view.getUint16(at + 8, true);
    const padding = view.getUint16(at + 14, true);
    const power = (signAndExponent & 0x7fff) - 16_383;
    if (fraction === 0 && power === -16_383) {
      zeroPadding ??= padding;
      if (!seenValue && padding !== zeroPadding) throw new ContainerError(QUADRUPLE_PRECISION);
      return 0;
    }
    seenValue = true;
    if (fraction < 1 || (Math.abs(power) > 1100 && power !== 16_384)) {
      throw new ContainerError(QUADRUPLE_PRECISION);
    }
    return power === 16_384 ? NaN : (signAndExponent >> 15 ? -1 : 1) * fraction * 2 ** power;
  };
}

function valueReader(place: Placement, origin: bigint): (at: number) => number {
  const view = new DataView(hdf5.HEAPU8.buffer);
  const { littleEndian: little, type } = place;
  const { size, signed } = type;
  if (type.type === TYPE_CLASS.float) {
    if (size === 2) return (at) => halfFloat(view.getUint16(at, little));
    if (size === 4) return (at) => view.getFloat32(at, little);
    return size === 8 ? (at) => view.getFloat64(at, little) : extendedFloatReader(view);
  }
  if (size === 1) return signed ? (at) => view.getInt8(at) : (at) => view.getUint8(at);
  if (size === 2) return (at) => (signed ? view.getInt16(at, little) : view.getUint16(at, little));
  if (size === 4) return (at) => (signed ? view.getInt32(at, little) : view.getUint32(at, little));
  const low = little ? 0 : 4;
  const high = little ? 4 : 0;
  const originHigh = Number(origin >> 32n);
  const originLow = Number(origin & 0xffff_ffffn);
  return (at) => {
    const upper = signed ? view.getInt32(at + high, little) : view.getUint32(at + high, little);
    return (upper - originHigh) * 2 ** 32 + (view.getUint32(at + low, little) - originLow);
  };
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
  const valueAt = valueReader(place, origin);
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
