/** This runs inside the thread that `codecThread.ts` starts. */
import { inflateSync } from 'node:zlib';
import LZ4 from 'numcodecs/lz4';
import { viewOf } from '../binary/numbers.ts';
import { lazy } from '../memo.ts';
import { decodeBlosc, unpackBloscLz, type Unpack } from './blosc.ts';
import { MAX_ZARR_CHUNK_BYTES, type CodecChannel, type CodecRequest } from './codecProtocol.ts';

const PAGE_BYTES = 2 ** 16;
/** A codec holds a chunk both packed and unpacked. */
const MAX_MEMORY_BYTES = 2.5 * MAX_ZARR_CHUNK_BYTES;

const lz4 = LZ4.fromConfig({ id: 'lz4' });
const zstd = lazy(async () => (await import('numcodecs/zstd')).default.fromConfig({ id: 'zstd' }));

const unpackZstd = async (packed: Uint8Array): Promise<Uint8Array> => (await zstd()).decode(packed);

/** The LZ4 of numcodecs starts with the unpacked size, which Blosc leaves out. */
async function unpackLz4Stream(packed: Uint8Array, size: number): Promise<Uint8Array> {
  const withSize = new Uint8Array(4 + packed.length);
  viewOf(withSize).setUint32(0, size, true);
  withSize.set(packed, 4);
  return lz4.decode(withSize);
}

const WITHIN_BLOSC: Record<string, Unpack> = {
  blosclz: unpackBloscLz,
  lz4: unpackLz4Stream,
  zlib: (packed, maxOutputLength) => inflateSync(packed, { maxOutputLength }),
  zstd: unpackZstd,
};

const DECODERS: Record<CodecRequest['codec'], Unpack> = {
  blosc: (bytes, maxBytes) => decodeBlosc(bytes, maxBytes, WITHIN_BLOSC),
  lz4: (bytes, maxBytes) =>
    unpackLz4Stream(bytes.subarray(4), Math.min(viewOf(bytes).getUint32(0, true), maxBytes)),
  zstd: unpackZstd,
};

/** A codec goes on after an allocation has failed, so nothing that it gives after that is trusted. */
let isOutOfMemory = false;

/** The codecs allocate whatever a chunk's header asks for, and have no setting that limits it. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    isOutOfMemory ||= this.buffer.byteLength + pages * PAGE_BYTES > MAX_MEMORY_BYTES;
    if (isOutOfMemory) throw new RangeError();
    return grow.call(this, pages);
  };
}

async function decode({ codec, bytes, maxBytes }: CodecRequest): Promise<Uint8Array | null> {
  try {
    const decoded = await DECODERS[codec](bytes, maxBytes);
    return decoded.length <= maxBytes && !isOutOfMemory ? decoded : null;
  } catch {
    return null;
  }
}

export function serveCodecs({ port, isAnswered }: CodecChannel): void {
  limitMemory();
  async function answer(request: CodecRequest): Promise<void> {
    const decoded = await decode(request);
    port.postMessage(decoded, decoded ? [decoded.buffer as ArrayBuffer] : []);
    Atomics.store(isAnswered, 0, 1);
    Atomics.notify(isAnswered, 0);
  }
  port.on('message', (request: CodecRequest) => void answer(request));
}
