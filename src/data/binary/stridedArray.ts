/** Reads slabs of an array whose values lie at regular distances in a file. */
import type { StoredArray } from '../containers/container.ts';
import { unreadableArray } from '../containers/treeContainer.ts';
import { ContainerError } from '../errors.ts';
import { forEachRow, product, stridesOf, type Slab } from '../slabs.ts';
import { reportProgress } from '../supervision.ts';
import { nameOfNumberType, numberReader, viewOf, type NumberType } from './numbers.ts';

const MAX_WINDOW_BYTES = 2 ** 20;
/** Reading through a gap of this size costs about as much as one more call to the system. */
const MAX_GAP_BYTES = 2 ** 13;

/** A file, or the unpacked content of a compressed part of one. */
export interface Bytes {
  /** Returns fewer bytes than were asked for where the content ends first. */
  read(position: number, length: number): Buffer;
}

/** A placement says where the values of an array lie. */
export interface Placement {
  bytes: Bytes;
  position: number;
  shape: number[];
  /** The distance between neighbours along each axis [bytes]. */
  strides: number[];
}

/** One axis of a slab, with the distance between neighbours in the file [bytes] and in the result. */
interface Axis {
  count: number;
  stored: number;
  packed: number;
}

/** Returns the strides of values of `size` bytes that follow one another with the last axis fastest. */
export const packedStrides = (shape: number[], size: number): number[] =>
  stridesOf(shape).map((stride) => stride * size);

export function readExactly(bytes: Bytes, position: number, length: number): Buffer {
  const read = bytes.read(position, length);
  if (read.length < length) throw new ContainerError('its data is cut short');
  return read;
}

/** Returns the bytes that the axes span, or undefined if one read of them would be wasteful. */
function windowSize(axes: Axis[], size: number): number | undefined {
  let span = size;
  for (let i = axes.length - 1; i >= 0; i--) {
    const { count, stored } = axes[i];
    if (stored - span > MAX_GAP_BYTES) return undefined;
    span += (count - 1) * stored;
  }
  return span <= MAX_WINDOW_BYTES ? span : undefined;
}

function readSlab(
  place: Placement,
  type: NumberType,
  littleEndian: boolean,
  slab: Slab,
  origin?: bigint,
): Float64Array {
  const values = new Float64Array(product(slab.count));

  function copyWindow(axes: Axis[], window: Buffer, first: number): void {
    const valueAt = numberReader(viewOf(window), type, littleEndian, origin);
    function copyAxis(depth: number, from: number, to: number): void {
      const { count, stored, packed } = axes[depth] ?? { count: 1, stored: 0, packed: 0 };
      if (depth < axes.length - 1) {
        for (let i = 0; i < count; i++) copyAxis(depth + 1, from + i * stored, to + i * packed);
      } else {
        for (let i = 0; i < count; i++) values[to + i * packed] = valueAt(from + i * stored);
      }
    }
    copyAxis(0, 0, first);
  }

  /** Halves the slowest axis until each part is worth reading at once. */
  function copy(given: Axis[], position: number, to: number): void {
    const axes = given.filter(({ count }) => count > 1);
    const size = windowSize(axes, type.size);
    if (size !== undefined) {
      reportProgress();
      return copyWindow(axes, readExactly(place.bytes, position, size), to);
    }
    const [slowest] = axes;
    const half = Math.floor(slowest.count / 2);
    copy(axes.with(0, { ...slowest, count: half }), position, to);
    copy(
      axes.with(0, { ...slowest, count: slowest.count - half }),
      position + half * slowest.stored,
      to + half * slowest.packed,
    );
  }

  if (values.length === 0) return values;
  const packed = stridesOf(slab.count);
  const inFileOrder = slab.count
    .map((count, axis) => ({ count, stored: place.strides[axis], packed: packed[axis] }))
    .sort((a, b) => b.stored - a.stored);
  const first = slab.start.reduce((at, start, axis) => at + start * place.strides[axis], 0);
  copy(inFileOrder, place.position + first, 0);
  return values;
}

export function stridedArray(
  place: Placement,
  type: NumberType,
  littleEndian: boolean,
): StoredArray {
  const { shape } = place;
  const name = nameOfNumberType(type);
  if (shape.includes(0)) return unreadableArray(name, 'it is empty', shape);
  return {
    shape,
    type: name,
    read: (slab, origin) => readSlab(place, type, littleEndian, slab, origin),
  };
}

/** Returns the bytes of each item of a small array, such as one of texts, with the last axis fastest. */
export function itemsOf({ bytes, position, shape, strides }: Placement, size: number): Buffer[] {
  const items: Buffer[] = [];
  forEachRow([...shape, 1], [...strides, 0], (_, offset) => {
    items.push(readExactly(bytes, position + offset, size));
  });
  return items;
}
