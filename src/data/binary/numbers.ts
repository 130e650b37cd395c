/** Turns the bytes of one stored number into a float64. */
import { ContainerError } from '../errors.ts';
import { halfFloat } from '../halfFloat.ts';

export interface NumberType {
  kind: 'int' | 'uint' | 'float';
  /** The width of one number [bytes]. */
  size: number;
}

export const nameOfNumberType = ({ kind, size }: NumberType): string => `${kind}${8 * size}`;

const QUADRUPLE_PRECISION = 'it holds floats of quadruple precision';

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

/** Returns a reader of the number at a byte offset. It subtracts `origin` from 64-bit integers. */
export function numberReader(
  view: DataView,
  { kind, size }: NumberType,
  little: boolean,
  origin = 0n,
): (at: number) => number {
  if (kind === 'float') {
    if (size === 2) return (at) => halfFloat(view.getUint16(at, little));
    if (size === 4) return (at) => view.getFloat32(at, little);
    return size === 8 ? (at) => view.getFloat64(at, little) : extendedFloatReader(view);
  }
  const signed = kind === 'int';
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

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Decodes numbers that follow one another with nothing between them. */
export function numbersIn(bytes: Uint8Array, type: NumberType, little: boolean): Float64Array {
  const valueAt = numberReader(viewOf(bytes), type, little);
  return new Float64Array(Math.floor(bytes.length / type.size)).map((_, i) =>
    valueAt(i * type.size),
  );
}
