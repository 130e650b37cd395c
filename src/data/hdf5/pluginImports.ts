/** Gives the compression filters the functions of the C library that this build of HDF5 lacks. */
import { inflateSync } from 'node:zlib';
import { hdf5 } from './library.ts';

const Z_OK = 0;
const Z_DATA_ERROR = -3;

const heap = (address: number, length: number): Buffer =>
  Buffer.from(hdf5.HEAPU8.buffer, address >>> 0, length >>> 0);

/** This is zlib's function, which Blosc calls. `room` points to the target's size, and gets the result's. */
function uncompress(target: number, room: number, source: number, length: number): number {
  try {
    const bytes = inflateSync(heap(source, length), {
      maxOutputLength: heap(room, 4).readUInt32LE(),
    });
    bytes.copy(heap(target, bytes.length));
    heap(room, 4).writeUInt32LE(bytes.length);
    return Z_OK;
  } catch {
    return Z_DATA_ERROR;
  }
}

/** A filter prints a message before it reports damage, and nobody reads that message. */
const printNothing = (): number => 0;

const C_FUNCTIONS: Partial<Record<string | symbol, (...values: number[]) => number>> = {
  // Two steps reach the exponents at which 2 ** exponent alone would underflow or overflow.
  ldexp: (value, exponent) => value * 2 ** (exponent >> 1) * 2 ** (exponent - (exponent >> 1)),
  memcmp: (a, b, length) => Buffer.compare(heap(a, length), heap(b, length)),
  uncompress,
  fiprintf: printNothing,
  fputc: printNothing,
  fwrite: printNothing,
  puts: printNothing,
};

const { Instance } = WebAssembly;

class FilterInstance extends Instance {
  constructor(module: WebAssembly.Module, imports: WebAssembly.Imports = {}) {
    const get = (env: WebAssembly.ModuleImports, name: string): unknown =>
      C_FUNCTIONS[name] ?? env[name];
    super(module, { ...imports, env: new Proxy(imports.env ?? {}, { get }) });
  }
}

/** The library loads a filter when it first meets it, and offers no other way to add to its imports. */
export function withPluginImports<T>(work: () => T): T {
  WebAssembly.Instance = FilterInstance;
  try {
    return work();
  } finally {
    WebAssembly.Instance = Instance;
  }
}
