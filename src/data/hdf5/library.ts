/** The HDF5 library, fenced in: a call opens no file but those that it is allowed. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import h5wasm from 'h5wasm/node';

export const hdf5 = await h5wasm.ready;

export type Metadata = ReturnType<typeof hdf5.get_dataset_metadata>;

const pluginFolder = dirname(
  createRequire(import.meta.url).resolve('#dist/node/hdf5-filters/LICENSE'),
);
hdf5.insert_plugin_search_path(pluginFolder, 0);
// Without this, a corrupt chunk or a missing filter yields garbage and no error.
hdf5.activate_throwing_error_handler();

type Allowance = (path: string) => boolean;
const nothing: Allowance = () => false;
export const plugins: Allowance = (path) => path === pluginFolder || dirname(path) === pluginFolder;

const createExclusively = 0o300;
const accessDenied = 2;
const files = hdf5.FS as unknown as {
  open: (path: string, flags: number, mode?: number) => unknown;
  ErrnoError: new (code: number) => Error;
};
const openAnything = files.open;
let allowed: Allowance | undefined;

// External links, virtual datasets and external storage all reach other files through this call.
files.open = (path, flags, mode) => {
  const isErrorReport =
    (flags & createExclusively) === createExclusively && /^\/tmp\/tmpfile_\w+$/.test(path);
  if (allowed && !isErrorReport && !allowed(path)) throw new files.ErrnoError(accessDenied);
  return openAnything(path, flags, mode);
};

/** The library's own account of a failure. It names local paths, so users never see it. */
export class LibraryError extends Error {}

/** Each error leaks a descriptor and some stack, and the module dies after about 2,000. */
const mostErrors = 1000;
const wornAtErrors = 100;
/** Walking a file of 100,000 objects takes about half of this. */
const wornAtHeapBytes = 256 * 2 ** 20;
let errors = 0;
let onCall = (): void => {};

/** A worn module should be replaced, with its thread: neither leaks nor its heap ever shrink. */
export const isWorn = (): boolean => errors > wornAtErrors || hdf5.HEAPU8.length > wornAtHeapBytes;

/** Lets a watchdog tell slow work from a call that never returns. */
export function reportCalls(listener: () => void): void {
  onCall = listener;
}

export function guarded<T>(call: () => T, allowance = nothing): T {
  if (errors >= mostErrors) throw new LibraryError('too many errors');
  onCall();
  allowed = allowance;
  try {
    return call();
  } catch (error) {
    const isReported = error instanceof Error && error.message.startsWith('HDF5-DIAG');
    // Anything else is a trap in the middle of a call, after which no answer can be trusted.
    errors = isReported ? errors + 1 : mostErrors;
    throw new LibraryError(error instanceof Error ? error.message : String(error));
  } finally {
    allowed = undefined;
  }
}

/** Lends `work` a block of the library's memory. */
export function withMemory<T>(bytes: number, work: (address: number) => T): T {
  const address = hdf5._malloc(Math.max(bytes, 8)) >>> 0;
  if (address === 0) throw new LibraryError('out of memory');
  try {
    return work(address);
  } finally {
    hdf5._free(address);
  }
}

/** Damage to one object must not cost the others. */
export function unlessDamaged<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof LibraryError) return [];
    throw error;
  }
}
