/** Loads the HDF5 library, and confines it so that each call can open only the files it is allowed. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import h5wasm from 'h5wasm/node';
import { ContainerError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';

export const hdf5 = await h5wasm.ready;

export type Metadata = ReturnType<typeof hdf5.get_dataset_metadata>;

const PLUGIN_FOLDER = dirname(
  createRequire(import.meta.url).resolve('#dist/node/hdf5-filters/LICENSE'),
);
hdf5.insert_plugin_search_path(PLUGIN_FOLDER, 0);
// Without this, a corrupt chunk or a missing filter yields garbage and no error.
hdf5.activate_throwing_error_handler();

/** Tells whether a call of the library may open the file at this path. */
type FileFilter = (path: string) => boolean;
const noFile: FileFilter = () => false;
export const pluginFiles: FileFilter = (path) =>
  path === PLUGIN_FOLDER || dirname(path) === PLUGIN_FOLDER;

const CREATE_EXCLUSIVELY = 0o300;
const ACCESS_DENIED = 2;
const files = hdf5.FS as unknown as {
  open: (path: string, flags: number, mode?: number) => unknown;
  ErrnoError: new (code: number) => Error;
};
const openAnything = files.open;
let currentFilter: FileFilter | undefined;

// External links, virtual datasets and external storage all reach other files through this call.
files.open = (path, flags, mode) => {
  const isErrorReport =
    (flags & CREATE_EXCLUSIVELY) === CREATE_EXCLUSIVELY && /^\/tmp\/tmpfile_\w+$/.test(path);
  if (currentFilter && !isErrorReport && !currentFilter(path))
    throw new files.ErrnoError(ACCESS_DENIED);
  return openAnything(path, flags, mode);
};

function causeIn(report: string): string | undefined {
  const lacking = /undefined symbol '(\w+)'/.exec(report)?.[1];
  if (lacking) {
    return `its compression filter needs the function ${lacking}, which is not available; save it with gzip`;
  }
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
const MAX_ERRORS = 1000;
const MAX_ERRORS_BEFORE_NEW_THREAD = 100;
/** Listing a file of 100,000 objects takes about half of this heap. */
const MAX_HEAP_BYTES_BEFORE_NEW_THREAD = 256 * 2 ** 20;
let errorCount = 0;

/** The library never gives back what it leaks, and its heap never shrinks, so only a new thread helps. */
export const needsNewThread = (): boolean =>
  errorCount > MAX_ERRORS_BEFORE_NEW_THREAD ||
  hdf5.HEAPU8.length > MAX_HEAP_BYTES_BEFORE_NEW_THREAD;

/** Makes one call of the library, and turns its failure into a `LibraryError`. */
export function guarded<T>(call: () => T, mayOpen = noFile): T {
  if (errorCount >= MAX_ERRORS) throw new LibraryError('too many errors');
  reportProgress();
  currentFilter = mayOpen;
  try {
    return call();
  } catch (error) {
    const isReported = error instanceof Error && error.message.startsWith('HDF5-DIAG');
    // Anything else is a trap in the middle of a call, after which no answer can be trusted.
    errorCount = isReported ? errorCount + 1 : MAX_ERRORS;
    throw new LibraryError(error instanceof Error ? error.message : String(error));
  } finally {
    currentFilter = undefined;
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
