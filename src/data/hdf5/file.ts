import { posix } from 'node:path';
import type { Attributes, AttributeValue } from '../containers/attributes.ts';
import type { Entry } from '../containers/container.ts';
import { LocalFile } from '../containers/localFile.ts';
import { ContainerError, DataError, truncatedFile, unlessDamaged } from '../errors.ts';
import { lazy, memoised } from '../memo.ts';
import type { Slab } from '../slabs.ts';
import { stopIfUnwanted } from '../supervision.ts';
import { readAttribute, readScaleReferences, SCALES_ATTRIBUTE } from './attributes.ts';
import { decodeNumbers, hasVariableLength, packed } from './decode.ts';
import { storedFillValue, type ReadBytes } from './fillValue.ts';
import { whyFilterFailed } from './filters.ts';
import { guarded, hdf5, LibraryError, pluginFiles, withMemory, type Metadata } from './library.ts';
import { readingFrom, type LibrarySource } from './localStreams.ts';
import { withPluginImports } from './pluginImports.ts';
import { baseAddress } from './signature.ts';
import { asClosed, neverClosed } from './unclosed.ts';

const damaged = (): DataError =>
  new DataError(
    'damaged_file',
    'The file is damaged: its HDF5 structure cannot be read. Copy it again from its source.',
  );

function openReadOnly(file: LibrarySource): bigint {
  try {
    return guarded(
      () => readingFrom(file, () => hdf5.open(file.path, hdf5.H5F_ACC_RDONLY, false, -1, -1)),
      (path) => path === file.path,
    );
  } catch (error) {
    const { report } = error as LibraryError;
    if (report.includes('truncated file')) throw truncatedFile();
    throw report.includes('already open for write') ? neverClosed() : damaged();
  }
}

/** One open HDF5 file. Everything is read on demand, so opening costs the same at any size. */
export class Hdf5File {
  readonly size: number;
  readonly attributes: (path: string) => Attributes;
  readonly #id: bigint;
  readonly #base: number;
  readonly #bytes: LocalFile;

  constructor(file: LocalFile, attributes: (path: string) => Attributes) {
    this.size = file.size;
    this.attributes = attributes;
    this.#bytes = file;
    this.#base = baseAddress(file);
    this.#id = openReadOnly(asClosed(file, this.#base));
  }

  close(): void {
    guarded(() => hdf5.close_file(this.#id));
  }

  /** Lists every link once. A group that can be reached in several ways is entered only by the first. */
  readonly paths = lazy((): string[] => {
    try {
      return guarded(() => hdf5.get_names(this.#id, '/', true)).map((name) => `/${name}`);
    } catch {
      throw damaged();
    }
  });

  readonly children = memoised(
    (group: string): Set<string> =>
      new Set(
        this.entry(group)?.kind === 'group'
          ? guarded(() => hdf5.get_names(this.#id, group, false))
          : [],
      ),
  );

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
      const { report } = error as LibraryError;
      if (report.includes('too many links')) return unresolved('it is an unresolved link loop');
      if (report.includes('external')) {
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

  attributeNames(path: string): string[] {
    return guarded(() => hdf5.get_attribute_names(this.#id, path));
  }

  attribute(path: string, name: string): AttributeValue | undefined {
    return readAttribute(this.#id, path, name);
  }

  scaleReferences(dataset: string): Uint8Array[][] | undefined {
    const hasScales = this.attributes(dataset).names.includes(SCALES_ATTRIBUTE);
    return hasScales ? readScaleReferences(this.#id, dataset) : undefined;
  }

  readonly metadata = memoised((path: string): Metadata =>
    guarded(() => hdf5.get_dataset_metadata(this.#id, path)),
  );

  /** Returns the fill value of a dataset of plain numbers, if its writer chose one. */
  fillValue(path: string): number | undefined {
    const type = this.metadata(path);
    const readBytes: ReadBytes = (address, length) =>
      this.#bytes.read(this.#base + address, length);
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

  /** Returns a key that is the same for every link to one object. */
  identity(path: string): string {
    return guarded(() => hdf5.create_object_reference(this.#id, path)).join();
  }

  // Names are remembered, because the library searches the whole file for each one.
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
      try {
        guarded(
          () =>
            withPluginImports(() => hdf5.get_dataset_data(this.#id, path, size, from, step, at)),
          type.chunks ? pluginFiles : undefined,
        );
      } catch (error) {
        if (!(error as LibraryError).concernsFilter) throw error;
        const filters = guarded(() => hdf5.get_dataset_filters(this.#id, path));
        throw new ContainerError(whyFilterFailed(filters));
      }
      const value = decode(address);
      if (hasVariableLength(type)) {
        guarded(() => hdf5.reclaim_vlen_memory_count(this.#id, path, '', at, size ?? [1n]));
      }
      return value;
    });
  }
}
