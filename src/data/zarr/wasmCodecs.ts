/** This runs inside the thread that `codecThread.ts` starts. */
import { MAX_ZARR_CHUNK_BYTES, type CodecChannel, type CodecRequest } from './codecProtocol.ts';

const PAGE_BYTES = 2 ** 16;
/** A codec holds a chunk both packed and unpacked. */
const MAX_MEMORY_BYTES = 2.5 * MAX_ZARR_CHUNK_BYTES;

const LOADERS = {
  blosc: async () => (await import('numcodecs/blosc')).default.fromConfig({ id: 'blosc' }),
  zstd: async () => (await import('numcodecs/zstd')).default.fromConfig({ id: 'zstd' }),
  lz4: async () => (await import('numcodecs/lz4')).default.fromConfig({ id: 'lz4' }),
};

/** The codecs allocate whatever a chunk's header asks for, and have no setting that limits it. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MAX_MEMORY_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

async function decode({ codec, bytes, maxBytes }: CodecRequest): Promise<Uint8Array | null> {
  try {
    const decoded = await (await LOADERS[codec]()).decode(bytes);
    return decoded.length <= maxBytes ? decoded : null;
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
