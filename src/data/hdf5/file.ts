import { closeSync, openSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import { DataError } from '../errors.ts';
import { stopIfUnwanted } from '../interruption.ts';
import { grouped, limits } from '../limits.ts';
import { lazy, memoised } from '../memo.ts';
import { Attributes } from './attributes.ts';
import { decodeNumbers, hasVariableLength, packed } from './decode.ts';
import { storedFillValue, type ReadBytes } from './fillValue.ts';
import {
  guarded,
  hdf5,
  LibraryError,
  plugins,
  unlessDamaged,
  withMemory,
  type Metadata,
} from './library.ts';
import { checkSignature, incompleteFile } from './signature.ts';

export type Entry =
  | { kind: 'group' | 'dataset' | 'datatype' }
  | { kind: 'unresolved'; reason: string };

export interface Slab {
  start: number[];
  count: number[];
}

const damaged = (): DataError =>
  new DataError(
    'damaged_file',
    'The file is damaged: its HDF5 structure cannot be read. Copy it again from its source.',
  );

function openReadOnly(localPath: string): bigint {
  try {
    return guarded(
      () => hdf5.open(localPath, hdf5.H5F_ACC_RDONLY, false, -1, -1),
      (path) => path === localPath,
    );
  } catch (error) {
    const { message } = error as LibraryError;
    if (message.includes('truncated file')) throw incompleteFile();
    if (!message.includes('already open for write')) throw damaged();
    throw new DataError(
      'incomplete_file',
      'The file is incomplete: the program that wrote it never closed it. Close it there, or run "h5clear -s" on it.',
    );
  }
}

/** One open file. Everything is read on demand, so opening costs the same at any size. */
export class Hdf5File {
  readonly size: number;
  readonly #id: bigint;
  readonly #base: number;
  readonly #descriptor: number;

  constructor(localPath: string) {
    ({ size: this.size, base: this.#base } = checkSignature(localPath));
    this.#id = openReadOnly(localPath);
    this.#descriptor = openSync(localPath, 'r');
  }

  close(): void {
    closeSync(this.#descriptor);
    guarded(() => hdf5.close_file(this.#id));
  }

  /** Every link once: a group that is reached in several ways is entered only by the first. */
  readonly paths = lazy((): string[] => {
    let names: string[];
    try {
      names = guarded(() => hdf5.get_names(this.#id, '/', true));
    } catch {
      throw damaged();
    }
    if (names.length > limits.objects) {
      throw new DataError(
        'too_large',
        `The file holds ${grouped(names.length)} objects; the limit is ${grouped(limits.objects)}.`,
      );
    }
    return names.map((name) => `/${name}`);
  });

  readonly children = memoised(
    (group: string): Set<string> =>
      new Set(
        this.entry(group)?.kind === 'group'
          ? guarded(() => hdf5.get_names(this.#id, group, false))
          : [],
      ),
  );

  /** What a path leads to, if anything has that name. */
  entry(path: string): Entry | undefined {
    if (path === '/') return { kind: 'group' };
    const name = path.slice(path.lastIndexOf('/') + 1);
    const exists = path.startsWith('/') && this.children(posix.dirname(path)).has(name);
    return exists ? this.#follow(path) : undefined;
  }

  readonly #follow = memoised((path: string): Entry => {
    stopIfUnwanted();
    const unresolved = (reason: string): Entry => ({ kind: 'unresolved', reason });
    try {
      if (guarded(() => hdf5.get_external_link(this.#id, path)).filename !== undefined) {
        return unresolved('it is an external link, and other files are never opened');
      }
      const type = guarded(() => hdf5.get_type(this.#id, path));
      if (type === hdf5.H5G_GROUP) return { kind: 'group' };
      if (type === hdf5.H5G_DATASET) return { kind: 'dataset' };
      if (type === hdf5.H5G_TYPE) return { kind: 'datatype' };
      return unresolved('it is an unresolved link, which leads to nothing in this file');
    } catch (error) {
      const { message } = error as LibraryError;
      if (message.includes('too many links')) return unresolved('it is an unresolved link loop');
      if (message.includes('external')) {
        return unresolved('it leads to an external link, and other files are never opened');
      }
      const [target] = unlessDamaged(() => [guarded(() => hdf5.get_symbolic_link(this.#id, path))]);
      return unresolved(
        target
          ? 'it is an unresolved link, which leads to nothing in this file'
          : 'its header is damaged',
      );
    }
  });

  readonly attributes = memoised((path: string): Attributes => new Attributes(this.#id, path));

  readonly metadata = memoised((path: string): Metadata =>
    guarded(() => hdf5.get_dataset_metadata(this.#id, path)),
  );

  filters(path: string): { id: number; name: string }[] {
    return guarded(() => hdf5.get_dataset_filters(this.#id, path));
  }

  /** What the unwritten values of a dataset of plain numbers read as, where its writer chose that. */
  fillValue(path: string): number | undefined {
    const type = this.metadata(path);
    const readBytes: ReadBytes = (address, length) => {
      const bytes = Buffer.alloc(length);
      return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, length, this.#base + address));
    };
    // A reference to an object is the address of its header.
    const reference = Buffer.from(guarded(() => hdf5.create_object_reference(this.#id, path)));
    const stored = storedFillValue(readBytes, reference.readUIntLE(0, 6));
    if (stored?.length !== type.size) return undefined;
    return withMemory(type.size, (address) => {
      hdf5.HEAPU8.set(stored, address);
      const value = new Float64Array(1);
      decodeNumbers(address, { ...packed(type), littleEndian: type.littleEndian }, value);
      return value[0];
    });
  }

  /** The same for every link to one object. */
  identity(path: string): string {
    return guarded(() => hdf5.create_object_reference(this.#id, path)).join();
  }

  // The library searches the whole file for each name.
  readonly #referenced = memoised((bytes: string): string | undefined => {
    const reference = Uint8Array.from(bytes.split(','), Number);
    try {
      return guarded(() => hdf5.get_referenced_name(this.#id, reference, true)) ?? undefined;
    } catch {
      return undefined;
    }
  });

  referencedPath(reference: Uint8Array): string | undefined {
    return this.#referenced(reference.join());
  }

  /** Reads a hyperslab into the library's memory, for `decode` to copy out. */
  read<T>(path: string, { start, count }: Slab, decode: (address: number) => T): T {
    stopIfUnwanted();
    const type = this.metadata(path);
    if (type.virtual_sources) throw new LibraryError('virtual dataset');
    const counts = count.map(BigInt);
    const bytes = count.reduce((product, length) => product * length, type.size);
    return withMemory(bytes, (address) => {
      const at = BigInt(address);
      const [size, from, step] = count.length
        ? [counts, start.map(BigInt), counts.map(() => 1n)]
        : [null, null, null];
      // Only chunks have filters, and only unchunked data can lie in another file.
      guarded(
        () => hdf5.get_dataset_data(this.#id, path, size, from, step, at),
        type.chunks ? plugins : undefined,
      );
      const value = decode(address);
      if (hasVariableLength(type)) {
        guarded(() => hdf5.reclaim_vlen_memory_count(this.#id, path, '', at, size ?? [1n]));
      }
      return value;
    });
  }
}
