/** Puts the chunks of a Zarr array together into the part that is asked for. */
import type { StoredArray } from '../containers/container.ts';
import { unreadableArray } from '../containers/treeContainer.ts';
import { formatCount, MAX_COMPRESSION_RATIO, MAX_UNCHECKED_VALUES } from '../limits.ts';
import { product, stridesOf, wholeOf, type Slab } from '../slabs.ts';
import { reportProgress, stopIfUnwanted } from '../supervision.ts';
import { storedStrides, type Chunks } from './chunks.ts';
import { MAX_ZARR_CHUNK_BYTES } from './codecProtocol.ts';
import { codecProblem } from './codecs.ts';
import { decodeTexts, isNumber, isText, indexReader } from './dataTypes.ts';
import type { ArrayMetadata } from './metadata.ts';

const MAX_TEXTS = 10_000;
const MAX_TEXT_BYTES = 2 ** 22;

/** Visits every index from `first` to `last`, both included, with the last axis fastest. */
function forEachIndex(first: number[], last: number[], visit: (index: number[]) => void): void {
  const index = [...first];
  for (let axis = 0; axis >= 0;) {
    visit(index);
    for (axis = index.length - 1; axis >= 0 && ++index[axis] > last[axis]; axis--) {
      index[axis] = first[axis];
    }
  }
}

/** Copies a slab into `target`, but leaves alone the values of chunks that were never written. */
function gather<Value>(
  { chunkShape, encoding }: ArrayMetadata,
  chunks: Chunks,
  { start, count }: Slab,
  target: Record<number, Value>,
  readerOf: (chunk: Buffer) => (index: number) => Value,
): void {
  if (count.includes(0)) return;
  const last = start.map((at, axis) => at + count[axis] - 1);
  const placeOf = (index: number[]): number[] =>
    index.map((at, axis) => Math.floor(at / chunkShape[axis]));
  const targetStrides = stridesOf(count);
  const chunkStrides = storedStrides(chunkShape, encoding);
  const step = chunkStrides.at(-1) ?? 0;

  forEachIndex(placeOf(start), placeOf(last), (place) => {
    stopIfUnwanted();
    reportProgress();
    const chunk = chunks.at(place);
    if (!chunk) return;
    const valueAt = readerOf(chunk);
    const corner = place.map((at, axis) => at * chunkShape[axis]);
    const low = corner.map((at, axis) => Math.max(at, start[axis]));
    const high = corner.map((at, axis) => Math.min(at + chunkShape[axis] - 1, last[axis]));
    const rowLength = (high.at(-1) ?? 0) - (low.at(-1) ?? 0) + 1;
    forEachIndex(low, [...high.slice(0, -1), ...low.slice(-1)], (row) => {
      let from = 0;
      let to = 0;
      for (let axis = 0; axis < row.length; axis++) {
        from += (row[axis] - corner[axis]) * chunkStrides[axis];
        to += (row[axis] - start[axis]) * targetStrides[axis];
      }
      for (let i = 0; i < rowLength; i++) target[to + i] = valueAt(from + i * step);
    });
  });
}

function problemOf(metadata: ArrayMetadata, storeSize: number): string | undefined {
  const { shape, chunkShape, type, encoding, sharding } = metadata;
  const values = product(shape);
  if (values === 0) return 'it is empty';
  if (values > MAX_UNCHECKED_VALUES && values * type.size > storeSize * MAX_COMPRESSION_RATIO) {
    return `it declares ${formatCount(values)} values, too many for a store of ${formatCount(storeSize)} bytes`;
  }
  if (product(chunkShape) * type.size > MAX_ZARR_CHUNK_BYTES) {
    return `its chunks are larger than the limit of ${MAX_ZARR_CHUNK_BYTES / 2 ** 20} MiB`;
  }
  return codecProblem([...encoding.codecs, ...(sharding?.index.codecs ?? [])]);
}

export function zarrArray(metadata: ArrayMetadata, chunks: Chunks, storeSize: number): StoredArray {
  const { shape, type, encoding, fill, dimensionNames } = metadata;
  const dimensions = () => shape.map((_, axis) => ({ label: dimensionNames[axis] }));
  const notNumbers = isText(type) ? 'it holds text, not numbers' : 'it does not hold real numbers';
  const problem = isNumber(type) ? problemOf(metadata, storeSize) : notNumbers;
  if (problem) return { ...unreadableArray(type.name, problem, shape), dimensions };
  const storedFill = type.name === 'float32' ? Math.fround(fill) : fill;
  return {
    shape,
    type: type.name,
    dimensions,
    fillValue: () => storedFill,
    read(slab, origin = 0n) {
      const values = new Float64Array(product(slab.count)).fill(storedFill - Number(origin));
      gather(metadata, chunks, slab, values, (chunk) =>
        indexReader(chunk, type, encoding.isLittleEndian, origin),
      );
      return values;
    },
  };
}

/** Returns the texts of a small array of text, and undefined for any other array. */
export function zarrTexts(metadata: ArrayMetadata, chunks: Chunks): string[] | undefined {
  const { shape, chunkShape, type, encoding } = metadata;
  const most = Math.max(product(shape), product(chunkShape));
  const isSmall = most <= MAX_TEXTS && most * type.size <= MAX_TEXT_BYTES;
  if (!isText(type) || !isSmall || problemOf(metadata, Infinity)) return undefined;
  const texts = Array.from({ length: product(shape) }, () => '');
  gather(metadata, chunks, wholeOf(shape), texts, (chunk) => {
    const inChunk = decodeTexts(chunk, type, encoding.isLittleEndian, product(chunkShape));
    return (index) => inChunk[index]?.trim() ?? '';
  });
  return texts;
}
