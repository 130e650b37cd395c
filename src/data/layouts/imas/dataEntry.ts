import { attempt, DataError } from '../../errors.ts';
import { spanOf } from '../../graphs/arrays.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import { readAll, readFirst, sizeOf, type SourceArray } from '../../sources/sourceArray.ts';
import type { Encoding } from './encoding.ts';

/** Arrays up to this size are read, since files hold many that were allocated and never filled. */
export const MAX_CHECKED_VALUES = 2 ** 18;

/** A computed source is named like a Dictionary path, with a space after the IDS so that no file has it. */
const computedPath = (path: string): string => `/${path.replace('/', ' ')}`;

/** Returns the array of time slices that a Dictionary path lies in, if it lies in one. */
export const slicesOf = (path: string): string | undefined =>
  /^\w+\/(time_slice|profiles_1d)\[\]/.exec(path)?.[0];

/** Returns all the values of a source, unless it is large or cannot be read. */
export function valuesOf(source: SourceArray | undefined): Float64Array | undefined {
  if (!source || sizeOf(source) > MAX_CHECKED_VALUES) return undefined;
  const values = attempt(() => readAll(source));
  return values instanceof DataError ? undefined : values;
}

function unlessEmpty(source: SourceArray | undefined): SourceArray | undefined {
  if (source && Number.isFinite(attempt(() => readFirst(source)))) return source;
  const values = valuesOf(source);
  return values && !spanOf(values) ? undefined : source;
}

/** A data entry is IMAS's word for a set of IDSs. This reads one by Dictionary paths, in any encoding. */
export class DataEntry {
  readonly file: OpenFile;
  readonly encoding: Encoding;

  constructor(file: OpenFile, encoding: Encoding) {
    this.file = file;
    this.encoding = encoding;
  }

  /** Returns what the file holds at a path, unless all its values are known to be missing. */
  stored(path: string): SourceArray | undefined {
    return unlessEmpty(this.file.usable(this.encoding.pathOf(path, this.file.container)));
  }

  /** Works like `stored`, but also finds what is computed from other paths. */
  source(path: string): SourceArray | undefined {
    return this.stored(path) ?? unlessEmpty(this.file.usable(computedPath(path)));
  }

  values(path: string): Float64Array | undefined {
    return valuesOf(this.stored(path));
  }

  number(path: string): number | undefined {
    const values = this.values(path);
    return values?.length === 1 ? values[0] : undefined;
  }

  /** Returns the texts along the last array in a path, from the first member that has any of those before it. */
  texts(path: string): string[] {
    return this.#textsAt(this.encoding.pathOf(path, this.file.container));
  }

  #membersOf(path: string | undefined): (string | undefined)[] {
    return (path && this.encoding.membersOf?.(path, this.file.container)) || [];
  }

  #textsAt(path: string): string[] {
    const { container } = this.file;
    const members = this.#membersOf(path);
    if (members.length === 0) return container.texts(path) ?? [];
    const holder = members.find((member) => this.#membersOf(member).length > 0);
    if (holder) return this.#textsAt(holder);
    return members.map((member) => (member && container.texts(member)?.[0]) || '');
  }
}
