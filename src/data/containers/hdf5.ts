/** HDF5, and so also NetCDF-4, NeXus and MATLAB v7.3. The `hdf5` folder does the reading. */
import { fieldsOf, isPlaceholder, storedArray } from '../hdf5/array.ts';
import { Hdf5File } from '../hdf5/file.ts';
import { needsNewThread } from '../hdf5/library.ts';
import { isHdf5 } from '../hdf5/signature.ts';
import { readTexts, referencedPaths } from '../hdf5/text.ts';
import { product } from '../slabs.ts';
import type { AttributeValue } from './attributes.ts';
import { Container, type Entry, type Format, type StoredArray } from './container.ts';
import type { LocalFile } from './localFile.ts';
import { withAncestors } from './paths.ts';

/** A preview is not worth unpacking a larger chunk than this. */
const MAX_PREVIEW_CHUNK_BYTES = 2 ** 22;

class Hdf5Container extends Container {
  readonly #file: Hdf5File;

  constructor(file: LocalFile) {
    super();
    this.#file = new Hdf5File(file, this.attributes);
  }

  entry(path: string): Entry | undefined {
    return this.#file.entry(path);
  }

  children(group: string): ReadonlySet<string> {
    return this.#file.children(group);
  }

  paths(): string[] {
    return this.#file.paths();
  }

  array(dataset: string): StoredArray {
    // Only a field can be missing, and none is asked for.
    return storedArray(this.#file, dataset, [])!;
  }

  texts(path: string): string[] | undefined {
    return readTexts(this.#file, path);
  }

  protected attributeNames(path: string): string[] {
    return this.#file.attributeNames(path);
  }

  protected attribute(path: string, name: string): AttributeValue | undefined {
    return this.#file.attribute(path, name);
  }

  override shape(dataset: string): number[] {
    return this.#file.metadata(dataset).shape ?? [];
  }

  override fields(dataset: string): string[][] {
    return fieldsOf(this.#file.metadata(dataset));
  }

  override field(dataset: string, names: string[]): StoredArray | undefined {
    return storedArray(this.#file, dataset, names);
  }

  override members(dataset: string): string[] | undefined {
    return referencedPaths(this.#file, dataset);
  }

  override identity(path: string): string {
    return this.#file.identity(path);
  }

  override isPlaceholder(dataset: string): boolean {
    return isPlaceholder(this.#file, dataset);
  }

  override isCheapToPreview(path: string): boolean {
    const dataset = withAncestors(path).find((above) => this.entry(above)?.kind === 'dataset');
    const { chunks, size = 0 } = dataset ? this.#file.metadata(dataset) : {};
    return !needsNewThread() && product(chunks ?? []) * size <= MAX_PREVIEW_CHUNK_BYTES;
  }

  override close(): void {
    this.#file.close();
  }
}

export const hdf5Format: Format = {
  name: 'HDF5',
  matches: isHdf5,
  open: (file) => new Hdf5Container(file),
  needsNewThread,
};
