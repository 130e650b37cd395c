/** The IMAS HDF5 backend keeps each IDS of a pulse in a file, whose root has one group. */
import type { AttributeValue } from '../containers/attributes.ts';
import { Container, type Entry, type StoredArray } from '../containers/container.ts';
import { DataError } from '../errors.ts';
import { lazy } from '../memo.ts';

/** The Data Dictionary has under 100 IDSs, and each further occurrence of one is a file too. */
export const MAX_PULSE_FILES = 256;

/** The links of master.h5 are left out, since the files that they name are joined by their content. */
const groupsOf = (file: Container): string[] =>
  [...file.children('/')].filter((name) => file.entry(`/${name}`)?.kind !== 'unresolved');

const topName = (path: string): string => path.split('/', 2)[1];

/** Shows the files of a pulse under one root. It closes them when it is closed. */
export class Pulse extends Container {
  readonly #files: Container[];
  readonly #fileOfIds = new Map<string, Container>();

  constructor(files: Container[]) {
    super();
    this.#files = files;
    for (const file of files) {
      for (const ids of groupsOf(file)) {
        if (this.#fileOfIds.has(ids)) {
          throw new DataError(
            'ambiguous_file',
            `Two of the files hold the IDS "${ids}", so they are not one pulse. Put each pulse in a folder of its own, or upload the files separately.`,
          );
        }
        this.#fileOfIds.set(ids, file);
      }
    }
  }

  /** Every file has the same attributes at its root, so the first one answers for the root. */
  #fileAt(path: string): Container {
    return this.#fileOfIds.get(topName(path)) ?? this.#files[0];
  }

  readonly #idsNames = lazy(() => new Set(this.#fileOfIds.keys()));

  entry(path: string): Entry | undefined {
    return path === '/' ? { kind: 'group' } : this.#fileOfIds.get(topName(path))?.entry(path);
  }

  children(group: string): ReadonlySet<string> {
    return group === '/' ? this.#idsNames() : this.#fileAt(group).children(group);
  }

  paths(): string[] {
    return this.#files.flatMap((file) =>
      file.paths().filter((path) => this.#fileOfIds.get(topName(path)) === file),
    );
  }

  array(dataset: string): StoredArray {
    return this.#fileAt(dataset).array(dataset);
  }

  texts(path: string): string[] | undefined {
    return this.#fileAt(path).texts(path);
  }

  protected attributeNames(path: string): string[] {
    return this.#fileAt(path).attributes(path).names;
  }

  protected attribute(path: string, name: string): AttributeValue | undefined {
    const attributes = this.#fileAt(path).attributes(path);
    return attributes.texts(name) ?? attributes.numbers(name);
  }

  override shape(dataset: string): number[] {
    return this.#fileAt(dataset).shape(dataset);
  }

  override identity(path: string): string {
    return path === '/' ? path : `${topName(path)} ${this.#fileAt(path).identity(path)}`;
  }

  override isCheapToPreview(path: string): boolean {
    return this.#fileAt(path).isCheapToPreview(path);
  }

  override close(): void {
    for (const file of this.#files) file.close();
  }
}
