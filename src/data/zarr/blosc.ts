/**
 * Takes a chunk of Blosc 1 apart into the streams of its codec, and undoes its shuffle. The Blosc of
 * numcodecs is not used, because for a damaged chunk it returns what its memory held before.
 */
import { viewOf } from '../binary/numbers.ts';

/** Unpacks one stream, whose unpacked size is known. */
export type Unpack = (packed: Uint8Array, size: number) => Uint8Array | Promise<Uint8Array>;

const HEADER_BYTES = 16;
const FLAGS = { byteShuffle: 1, copied: 2, bitShuffle: 4, unsplit: 16 };
/** The top three bits of the flags give the place of the codec in this list. */
const CODECS = ['blosclz', 'lz4', 'snappy', 'zlib', 'zstd'];
/** A whole block within these bounds has a stream for each byte of its values. */
const MAX_SPLITS = 16;
const MIN_SPLIT_BYTES = 128;

function check(isSound: boolean): void {
  if (!isSound) throw new Error('The Blosc chunk is damaged.');
}

/** A shuffled block has the first bytes of all values, then the second ones, and so on. */
function unshuffleBytes(block: Uint8Array, width: number, into: Uint8Array): void {
  const count = Math.floor(block.length / width);
  for (let byte = 0; byte < width; byte++) {
    for (let i = 0; i < count; i++) into[i * width + byte] = block[byte * count + i];
  }
}

/** The same is done with bits, but only where the count of values is a multiple of 8. */
function unshuffleBits(block: Uint8Array, width: number, into: Uint8Array): void {
  const count = Math.floor(block.length / width);
  if (count % 8 !== 0) return;
  into.fill(0, 0, count * width);
  for (let bit = 0; bit < 8 * width; bit++) {
    const row = (bit * count) / 8;
    for (let i = 0; i < count; i++) {
      into[i * width + (bit >> 3)] |= ((block[row + (i >> 3)] >> (i & 7)) & 1) << (bit & 7);
    }
  }
}

export async function decodeBlosc(
  chunk: Uint8Array,
  maxBytes: number,
  unpackers: Record<string, Unpack>,
): Promise<Uint8Array> {
  const view = viewOf(chunk);
  const uint32 = (at: number): number => view.getUint32(at, true);
  const flags = chunk[2];
  const width = chunk[3];
  const size = uint32(4);
  const blockSize = uint32(8);
  check(size <= maxBytes && uint32(12) === chunk.length && width > 0 && blockSize > 0);
  if (flags & FLAGS.copied) return chunk.slice(HEADER_BYTES);

  const unpack = unpackers[CODECS[flags >> 5]];
  const maySplit =
    !(flags & FLAGS.unsplit) && width <= MAX_SPLITS && blockSize / width >= MIN_SPLIT_BYTES;
  const result = new Uint8Array(size);
  for (let index = 0; index * blockSize < size; index++) {
    const block = result.subarray(index * blockSize, (index + 1) * blockSize);
    const streamSize = maySplit && block.length === blockSize ? blockSize / width : block.length;
    let at = uint32(HEADER_BYTES + 4 * index);
    for (let filled = 0; filled < block.length; filled += streamSize) {
      const packed = chunk.subarray(at + 4, at + 4 + uint32(at));
      const stream = packed.length === streamSize ? packed : await unpack(packed, streamSize);
      check(packed.length === uint32(at) && stream.length === streamSize);
      block.set(stream, filled);
      at += 4 + packed.length;
    }
    if (flags & FLAGS.byteShuffle && width > 1) unshuffleBytes(block.slice(), width, block);
    else if (flags & FLAGS.bitShuffle) unshuffleBits(block.slice(), width, block);
  }
  return result;
}

/** The largest distance that a match of BloscLZ gives in two bytes. It says that two more follow. */
const FAR = 8191;

/** BloscLZ alternates runs of up to 32 plain bytes with matches of what came before. */
export function unpackBloscLz(packed: Uint8Array, size: number): Uint8Array {
  const view = viewOf(packed);
  const result = new Uint8Array(size);
  let at = 0;
  let filled = 0;
  const next = (): number => view.getUint8(at++);
  while (at < packed.length) {
    const control = at === 0 ? next() & 31 : next();
    if (control < 32) {
      check(filled + control < size);
      for (let i = 0; i <= control; i++) result[filled++] = next();
      continue;
    }
    let length = (control >> 5) + 2;
    for (let more = control >> 5 === 7 ? 255 : 0; more === 255; length += more) more = next();
    let distance = ((control & 31) << 8) + next();
    if (distance === FAR) distance += (next() << 8) + next();
    check(distance < filled && filled + length <= size);
    for (; length > 0; length--, filled++) result[filled] = result[filled - distance - 1];
  }
  return result.subarray(0, filled);
}
