/**
 * An overview is a map with fewer nodes and 16-bit values, which is drawn during playback. Each of
 * its frames is a record of one size, so the server can send any of them straight from disk. All
 * numbers are little-endian.
 *
 *   uint32   the record's size in bytes, the nodes along R, the nodes along Z, and 0
 *   float64  the least and the greatest value, then R, then Z
 *   uint16   the values, from 0 at the least to 65534 at the greatest; 65535 is a gap
 */
import type { Interval, MapFrame } from '../graphs/arrays.ts';
import type { NodeGrid } from './coarsen.ts';

/** An overview has one cell for so many of the map, along R and along Z. */
export type Strides = [r: number, z: number];

export const coarseLength = (length: number, stride: number): number =>
  Math.max(2, Math.ceil((length - 1) / stride) + 1);

/** Only these strides are served, so that cards of nearly one size share an overview. */
export const STRIDES = [1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 1024];
export const MAX_WINDOWS_PER_REQUEST = 48;
export const MAX_FRAMES_PER_WINDOW = 256;
/** In a reply, each window comes after two uint32: an HTTP status, and its length in bytes. */
export const WINDOW_HEADER_BYTES = 8;

const RECORD_HEADER_BYTES = 32;
const GAP = 0xffff;
const TOP = GAP - 1;

/** Lengths are rounded up to this, so that what follows them can be read as float64 in place. */
export const padded = (bytes: number): number => 8 * Math.ceil(bytes / 8);

export const recordBytes = (columns: number, rows: number): number =>
  padded(RECORD_HEADER_BYTES + 8 * (columns + rows) + 2 * columns * rows);

function partsOf(record: Uint8Array, columns: number, rows: number) {
  const { buffer, byteOffset } = record;
  const axesAt = byteOffset + RECORD_HEADER_BYTES;
  return {
    range: new Float64Array(buffer, byteOffset + 16, 2),
    r: new Float64Array(buffer, axesAt, columns),
    z: new Float64Array(buffer, axesAt + 8 * columns, rows),
    levels: new Uint16Array(buffer, axesAt + 8 * (columns + rows), columns * rows),
  };
}

export const sizeOfRecords = ({ buffer, byteOffset }: Uint8Array): number =>
  new Uint32Array(buffer, byteOffset, 1)[0];

/** `range` covers all the values. It is null if they are all missing. */
export function writeRecord(record: Uint8Array, grid: NodeGrid, range: Interval | null): void {
  const { r, z, values } = grid;
  new Uint32Array(record.buffer, record.byteOffset, 3).set([record.length, r.length, z.length]);
  const parts = partsOf(record, r.length, z.length);
  const [min, max] = range ?? [Infinity, -Infinity];
  parts.range.set([min, max]);
  parts.r.set(r);
  parts.z.set(z);
  const perUnit = max > min ? TOP / (max - min) : 0;
  const { levels } = parts;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) levels[i] = GAP;
    else levels[i] = (values[i] - min) * perUnit + 0.5;
  }
}

/** Each frame of an overview has a function that writes its values into an array. */
const decoders = new WeakMap<MapFrame, (into: Float32Array) => Float32Array>();
let lent = new Float32Array(0);

/**
 * Returns a frame's values in an array that holds them only until the next call. A new array for
 * each frame of play would cost three times as much as decoding it.
 */
export function borrowValues(frame: MapFrame): Float32Array {
  const decode = decoders.get(frame);
  if (!decode) return frame.values;
  const count = frame.r.length * frame.z.length;
  if (lent.length < count) lent = new Float32Array(count);
  return decode(lent.subarray(0, count));
}

/** Returns the frame at an index among consecutive records. Its values are decoded when first read. */
export function readRecord(records: Uint8Array, index: number): MapFrame {
  const record = records.subarray(index * sizeOfRecords(records));
  const [, columns, rows] = new Uint32Array(record.buffer, record.byteOffset, 3);
  const { range, r, z, levels } = partsOf(record, columns, rows);
  const [min, max] = range;
  const step = max > min ? (max - min) / TOP : 0;
  function decode(into: Float32Array): Float32Array {
    for (let i = 0; i < levels.length; i++) into[i] = levels[i] === GAP ? NaN : levels[i] * step;
    return into;
  }
  let values: Float32Array | undefined;
  const frame: MapFrame = {
    kind: 'map',
    r,
    z,
    get values() {
      return (values ??= decode(new Float32Array(levels.length)));
    },
    offset: Number.isFinite(min) ? min : 0,
    range: [min, max],
    isCoarse: true,
  };
  decoders.set(frame, decode);
  return frame;
}
