/** The HDF5 library, fenced in: a call opens no file but those that it is allowed. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { ContainerError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';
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

function causeIn(report: string): string | undefined {
  if (/external/i.test(report)) {
    return 'its values are in external storage, and other files are never opened';
  }
  return /checksum|fletcher32/i.test(report)
    ? 'its data is damaged (a checksum does not match)'
    : undefined;
}

/** A call of the library failed. The message gives the cause in the user's terms. */
export class LibraryError extends ContainerError {
  /** The library's own account of the failure. It names local paths, so users never see it. */
  readonly report: string;

  constructor(report: string) {
    super(causeIn(report) ?? 'its data is damaged');
    this.report = report;
  }

  get concernsFilter(): boolean {
    return !causeIn(this.report) && /filter|plugin/i.test(this.report);
  }
}

/** Each error leaks a descriptor and some stack, and the module dies after about 2,000. */
const mostErrors = 1000;
const wornAtErrors = 100;
/** Walking a file of 100,000 objects takes about half of this. */
const wornAtHeapBytes = 256 * 2 ** 20;
let errors = 0;

/** The library never gives back what it leaks, and its heap never shrinks, so only a new thread helps. */
export const needsNewThread = (): boolean =>
  errors > wornAtErrors || hdf5.HEAPU8.length > wornAtHeapBytes;

export function guarded<T>(call: () => T, allowance = nothing): T {
  if (errors >= mostErrors) throw new LibraryError('too many errors');
  reportProgress();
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
