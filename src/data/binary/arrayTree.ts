import type { StoredArray } from '../containers/container.ts';
import { withAncestors } from '../containers/paths.ts';
import {
  TreeContainer,
  unreadableArray,
  type GivenAttributes,
} from '../containers/treeContainer.ts';
import { DataError, unlessDamaged } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { product } from '../slabs.ts';

/** Each array of an open file takes about a kilobyte of memory. */
export const MAX_ARRAYS = 50_000;
/** Larger arrays of text than this are listed, but their texts are not read. */
const MAX_TEXT_BYTES = 2 ** 20;
const MAX_TEXTS = 100_000;
/** A preview is not worth unpacking a larger stream than this. */
const MAX_PREVIEW_BYTES = 2 ** 24;
/** HDF5 allows this many axes too. */
export const MAX_AXES = 32;

export const tooManyArrays = (): DataError =>
  new DataError(
    'too_large',
    `The file holds more than ${formatCount(MAX_ARRAYS)} arrays, which is the limit for its format. Save it as HDF5.`,
  );

/** Decodes a text of fixed width, which ends at its first zero byte. */
export const paddedText = (bytes: Buffer): string => bytes.toString().split('\0', 1)[0];

export interface StoredTexts {
  shape: number[];
  /** The room that one text takes in the file [bytes]. */
  width: number;
  read(): string[];
}

/** The arrays of a binary file. Their numbers and texts stay on disk until they are asked for. */
export class ArrayTree extends TreeContainer {
  readonly #textReaders = new Map<string, () => string[]>();
  readonly #costlyToPreview = new Set<string>();
  #arrayCount = 0;

  override addArray(path: string, array: StoredArray, attributes?: GivenAttributes): void {
    if (++this.#arrayCount > MAX_ARRAYS) throw tooManyArrays();
    super.addArray(path, array, attributes);
  }

  addStoredTexts(
    path: string,
    { shape, width, read }: StoredTexts,
    attributes?: GivenAttributes,
  ): void {
    this.addArray(path, unreadableArray('text', 'it holds text, not numbers', shape), attributes);
    const count = product(shape);
    if (count <= MAX_TEXTS && count * width <= MAX_TEXT_BYTES) this.#textReaders.set(path, read);
  }

  /** Notes that everything at a path lies in one compressed stream, which unpacks to `size` bytes. */
  noteCompressed(path: string, size: number): void {
    if (size > MAX_PREVIEW_BYTES) this.#costlyToPreview.add(path);
  }

  override isCheapToPreview(path: string): boolean {
    return !withAncestors(path).some((above) => this.#costlyToPreview.has(above));
  }

  override texts(path: string): string[] | undefined {
    const read = this.#textReaders.get(path);
    const texts = read ? unlessDamaged(read) : [];
    return texts.length > 0 ? texts.map((text) => text.trim()) : undefined;
  }
}
