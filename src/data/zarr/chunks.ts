/** Finds a chunk of an array in its store, and decodes it. */
import { LRUCache } from 'lru-cache';
import { viewOf } from '../binary/numbers.ts';
import { ContainerError } from '../errors.ts';
import { product, stridesOf } from '../slabs.ts';
import { MAX_ZARR_CHUNK_BYTES } from './codecProtocol.ts';
import { decode } from './codecs.ts';
import type { ArrayMetadata, Encoding, Sharding } from './metadata.ts';

/** One file of a store. `read` returns fewer bytes where the file ends first. */
export interface StoreFile {
  size: number;
  whole(): Buffer;
  read(position: number, length: number): Buffer;
}

const MAX_CACHE_BYTES = 2 ** 24;
const MAX_CACHED_CHUNKS = 4096;
const INDEX_ENTRY_BYTES = 16;
const CHECKSUM_BYTES = 4;
const NEVER_WRITTEN = 2n ** 64n - 1n;

/** These options of a cache free what has not been used for half a minute. */
export const UNTIL_IDLE = { ttl: 30_000, ttlAutopurge: true, updateAgeOnGet: true };

/** All the stores of a thread share this. A chunk that is larger than the cache has it to itself. */
const cache = new LRUCache<string, Buffer>({
  ...UNTIL_IDLE,
  max: MAX_CACHED_CHUNKS,
  maxSize: MAX_CACHE_BYTES,
  sizeCalculation: ({ length }) => Math.min(length + 1, MAX_CACHE_BYTES),
});
let arrayCount = 0;

function cached(key: string, load: () => Buffer | undefined): Buffer | undefined {
  const known = cache.get(key);
  if (known) return known;
  const bytes = load();
  if (bytes) cache.set(key, bytes);
  return bytes;
}

const damaged = (): ContainerError => new ContainerError('one of its chunks has the wrong size');

/** Returns how far apart neighbours along each axis lie in a stored block. */
export function storedStrides(shape: number[], { order }: Encoding): number[] {
  const strides = stridesOf(order.map((axis) => shape[axis]));
  return shape.map((_, axis) => strides[order.indexOf(axis)]);
}

export class Chunks {
  readonly #id = arrayCount++;
  readonly #metadata: ArrayMetadata;
  readonly #fileOf: (key: string) => StoreFile | undefined;

  constructor(metadata: ArrayMetadata, fileOf: (key: string) => StoreFile | undefined) {
    this.#metadata = metadata;
    this.#fileOf = fileOf;
  }

  /** Returns the chunk at a place in the grid of chunks, or undefined if it was never written. */
  at(place: number[]): Buffer | undefined {
    return cached(`${this.#id} ${place.join()}`, () => {
      const { sharding, chunkShape, type, encoding, keyOf } = this.#metadata;
      const stored = sharding
        ? this.#inShard(place, sharding)
        : this.#fileOf(keyOf(place))?.whole();
      if (!stored) return undefined;
      if (type.kind === 'O') return decode(stored, encoding.codecs, MAX_ZARR_CHUNK_BYTES);
      const size = product(chunkShape) * type.size;
      // One codec can wrap another, whose output is a little longer than its input.
      const bytes = decode(stored, encoding.codecs, 2 * size + 1024);
      if (bytes.length !== size) throw damaged();
      return bytes;
    });
  }

  #inShard(place: number[], sharding: Sharding): Buffer | undefined {
    const { chunksPerShard, index: encoding, isIndexFirst } = sharding;
    const key = this.#metadata.keyOf(
      place.map((at, axis) => Math.floor(at / chunksPerShard[axis])),
    );
    const shard = this.#fileOf(key);
    if (!shard) return undefined;
    const indexSize = INDEX_ENTRY_BYTES * product(chunksPerShard);
    const index = cached(`${this.#id} index ${key}`, () => {
      const length = indexSize + CHECKSUM_BYTES * encoding.codecs.length;
      if (length > Math.min(shard.size, MAX_ZARR_CHUNK_BYTES)) throw damaged();
      const stored = shard.read(isIndexFirst ? 0 : shard.size - length, length);
      return decode(stored, encoding.codecs, length);
    })!;
    if (index.length !== indexSize) throw damaged();

    // The index is an array with one more axis, which holds a chunk's position and its length.
    const strides = storedStrides([...chunksPerShard, 2], encoding);
    const first = place.reduce(
      (sum, at, axis) => sum + (at % chunksPerShard[axis]) * strides[axis],
      0,
    );
    const view = viewOf(index);
    const position = view.getBigUint64(8 * first, encoding.isLittleEndian);
    const length = view.getBigUint64(8 * (first + strides.at(-1)!), encoding.isLittleEndian);
    if (position === NEVER_WRITTEN) return undefined;
    if (position + length > shard.size || length > 2 * MAX_ZARR_CHUNK_BYTES) throw damaged();
    return shard.read(Number(position), Number(length));
  }
}
