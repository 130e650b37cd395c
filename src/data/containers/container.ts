import { memoised } from '../memo.ts';
import type { Slab } from '../slabs.ts';
import { Attributes, type AttributeValue } from './attributes.ts';
import type { LocalFile } from './localFile.ts';

/** What a path leads to. An unresolved entry, such as a broken link, has a name but no content. */
export type Entry =
  | { kind: 'group' | 'dataset' | 'datatype' }
  | { kind: 'unresolved'; reason: string };

/** What a file says about one axis of a dataset. */
export interface Dimension {
  /** The path of the dataset that holds the coordinate along this axis. */
  scale?: string;
  label?: string;
}

/** The numbers of a dataset as they are stored, with no unit, scale factor or gap applied. */
export interface StoredArray {
  shape: number[];
  /** The type that users see, such as `float32`, `uint16` or `text`. */
  type: string;
  /** The type of the stored numbers, where `type` names something else, such as an enumeration. */
  numberType?: string;
  /** Why the array cannot be read, as a clause: "it holds text, not numbers". */
  problem?: string;
  /**
   * Returns a new array, with the last axis running fastest. An array of 64-bit integers subtracts
   * `origin` before it rounds them to float64, so that close timestamps stay distinct.
   */
  read(slab: Slab, origin?: bigint): Float64Array;
  /** Returns what the format itself, apart from attributes, says about the dataset's axes. */
  dimensions?(): Dimension[];
  /** Returns the value that the format itself puts where nothing was written. */
  fillValue?(): number | undefined;
}

/**
 * An open file of any format, seen as a tree of groups and datasets that have attributes. Paths
 * start at `/`. A method that cannot read its part of the file throws a `ContainerError`.
 *
 * A format implements the abstract methods. It overrides the others only for features that it has.
 */
export abstract class Container {
  /** Returns what the path leads to, or undefined if nothing has that name. */
  abstract entry(path: string): Entry | undefined;

  /** Returns the names in a group. Any other path has none. */
  abstract children(group: string): ReadonlySet<string>;

  /** Returns the path of every entry below the root. */
  abstract paths(): string[];

  abstract array(dataset: string): StoredArray;

  /** Returns the trimmed texts of a small dataset of text, and undefined for any other path. */
  abstract texts(path: string): string[] | undefined;

  protected abstract attributeNames(path: string): string[];

  /** Returns undefined for an attribute that holds neither text nor numbers. */
  protected abstract attribute(path: string, name: string): AttributeValue | undefined;

  readonly attributes = memoised(
    (path: string) =>
      new Attributes(
        () => this.attributeNames(path),
        (name) => this.attribute(path, name),
      ),
  );

  /** Returns the shape of a dataset. A format overrides this where it is quicker than `array`. */
  shape(dataset: string): number[] {
    return this.array(dataset).shape;
  }

  /** Lists the fields of a table of records. A nested field has one name for each level. */
  fields(_dataset: string): string[][] {
    return [];
  }

  field(_dataset: string, _names: string[]): StoredArray | undefined {
    return undefined;
  }

  /** Returns the paths of the members, if the dataset is a list of others like a MATLAB cell. */
  members(_dataset: string): string[] | undefined {
    return undefined;
  }

  /** Returns a key that is the same for all the links to one object. */
  identity(path: string): string {
    return path;
  }

  /** Tells whether a dataset only gives a name to a dimension, and holds no values. */
  isPlaceholder(_dataset: string): boolean {
    return false;
  }

  /** Tells whether a few values at this path can be read cheaply enough to show in a listing. */
  isCheapToPreview(_path: string): boolean {
    return true;
  }

  /** Frees what the container holds. The `LocalFile` is closed by whoever opened it. */
  close(): void {}
}

/** A kind of file that can be opened. `formats.ts` lists them all. */
export interface Format {
  /** The name that users see, such as `G-EQDSK`. */
  name: string;
  /** Decides from the content alone, since a stored file has lost its name. */
  matches(file: LocalFile): boolean;
  /** Throws a `DataError` that names the cause if the file as a whole is unusable. */
  open(file: LocalFile): Container;
  /** Tells whether the format's library has leaked so much that its thread should be replaced. */
  needsNewThread?(): boolean;
}
