/** Reads any part of a deflated stream of any size in little memory. */
import { Inflate } from 'fflate';
import { LRUCache } from 'lru-cache';
import type { LocalFile } from '../containers/localFile.ts';
import { ContainerError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';
import type { Bytes } from './stridedArray.ts';

/** The stream is unpacked in pieces. This much input gives a piece of 8.5 MB at most. */
const PIECE_INPUT_BYTES = 2 ** 13;
const MAX_CACHED_BYTES = 2 ** 24;
/** An inflater holds up to 1 MB. */
const MAX_KEPT_INFLATERS = 24;
const MAX_CHECKPOINTS = 8;
/** A trace reads its times, its values and its error bars in turn, and all may lie in one stream. */
const MAX_CURSORS = 4;
const MIN_PIECES_PER_CHECKPOINT = 256;

// All the streams of a thread share these caches. A key names the stream and the piece.
const pieces = new LRUCache<string, Uint8Array>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: ({ length }) => length + 256,
});
const inflaters = new LRUCache<string, Inflate>({ max: MAX_KEPT_INFLATERS });
let streamCount = 0;

/** The checksum that a format keeps of the unpacked bytes. */
export interface Checksum {
  initial: number;
  update(bytes: Uint8Array, sum: number): number;
  expected: number;
}

const damaged = (): ContainerError => new ContainerError('its compressed data is damaged');

/** An inflater's state is plain data, apart from its callback. */
const copyOf = (inflater: Inflate): Inflate =>
  Object.assign(
    new Inflate(),
    structuredClone({ ...(inflater as object), ondata: undefined }) as object,
  );

/**
 * Deflate can only be unpacked forwards, so inflaters are kept where the last reads ended, and at a
 * few checkpoints. The streams of node:zlib are asynchronous, and cannot be copied.
 */
export class Inflated implements Bytes {
  readonly #packed: LocalFile;
  readonly #checksum: Checksum;
  readonly #id = streamCount++;
  readonly #pieceCount: number;
  readonly #piecesPerCheckpoint: number;
  /** Where each piece starts, as far as the stream has been unpacked, and then where the last ends. */
  readonly #starts = [0];
  #sum: number;
  /** An inflater was left before each of these pieces, where a read ended. */
  #cursors: number[] = [];
  #isDamaged = false;

  constructor(packed: LocalFile, checksum: Checksum) {
    this.#packed = packed;
    this.#checksum = checksum;
    this.#sum = checksum.initial;
    this.#pieceCount = Math.ceil(packed.size / PIECE_INPUT_BYTES);
    this.#piecesPerCheckpoint = Math.max(
      MIN_PIECES_PER_CHECKPOINT,
      Math.ceil(this.#pieceCount / MAX_CHECKPOINTS),
    );
  }

  /** The same content, which is served only once all of it has been seen to match its checksum. */
  readonly verified: Bytes = {
    read: (position, length) => {
      this.#unpackUpTo(Infinity);
      if (this.#sum !== this.#checksum.expected) throw damaged();
      return this.read(position, length);
    },
  };

  read(position: number, length: number): Buffer {
    const parts: Uint8Array[] = [];
    for (let at = position; at < position + length;) {
      this.#unpackUpTo(at);
      const index = this.#pieceAt(at);
      if (index >= this.#pieceCount) break;
      const start = this.#starts[index];
      parts.push(this.#piece(index).subarray(at - start, position + length - start));
      at = this.#starts[index + 1];
    }
    return Buffer.concat(parts);
  }

  #unpackUpTo(position: number): void {
    const starts = this.#starts;
    while (starts.length <= this.#pieceCount && starts[starts.length - 1] <= position) {
      if (this.#isDamaged) throw damaged();
      const piece = this.#piece(starts.length - 1);
      this.#sum = piece.length > 0 ? this.#checksum.update(piece, this.#sum) : this.#sum;
      starts.push(starts[starts.length - 1] + piece.length);
    }
  }

  /** Finds the last piece that starts at or before a position. */
  #pieceAt(position: number): number {
    let low = 0;
    for (let high = this.#starts.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (this.#starts[middle] <= position) low = middle;
      else high = middle;
    }
    return low;
  }

  #piece(index: number): Uint8Array {
    const cached = pieces.get(this.#key(index));
    if (cached) return cached;
    const { inflater, next } = this.#inflaterBefore(index);
    for (let skipped = next; skipped < index; skipped++) this.#unpack(inflater, skipped);
    const piece = this.#unpack(inflater, index);
    if (index + 1 < this.#pieceCount) {
      inflaters.set(this.#key(index + 1), inflater);
      this.#cursors = [index + 1, ...this.#cursors].slice(0, MAX_CURSORS);
    }
    return piece;
  }

  #key(index: number): string {
    return `${this.#id} ${index}`;
  }

  /** Takes the inflater that is nearest to a piece and has not passed it. A checkpoint is copied. */
  #inflaterBefore(index: number): { inflater: Inflate; next: number } {
    const step = this.#piecesPerCheckpoint;
    const checkpoints = Array.from({ length: MAX_CHECKPOINTS }, (_, i) => i * step);
    const kept = [...this.#cursors, ...checkpoints].filter(
      (at) => at <= index && inflaters.has(this.#key(at)),
    );
    const next = Math.max(0, ...kept);
    const inflater = inflaters.get(this.#key(next)) ?? new Inflate();
    this.#cursors = this.#cursors.filter((at) => at !== next);
    if (next > 0 && next % step === 0) return { inflater: copyOf(inflater), next };
    inflaters.delete(this.#key(next));
    return { inflater, next };
  }

  #unpack(inflater: Inflate, index: number): Uint8Array {
    reportProgress();
    const key = this.#key(index);
    const isCheckpoint = index > 0 && index % this.#piecesPerCheckpoint === 0;
    if (isCheckpoint && !inflaters.has(key)) inflaters.set(key, copyOf(inflater));
    const input = this.#packed.read(index * PIECE_INPUT_BYTES, PIECE_INPUT_BYTES);
    let piece: Uint8Array = new Uint8Array();
    inflater.ondata = (output) => (piece = output);
    try {
      inflater.push(input, index === this.#pieceCount - 1);
    } catch {
      this.#isDamaged = true;
      throw damaged();
    }
    pieces.set(key, piece);
    return piece;
  }
}
