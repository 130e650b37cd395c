import { posix } from 'node:path';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import type { Hdf5File } from '../hdf5/file.ts';
import { LibraryError } from '../hdf5/library.ts';
import { referencedPaths } from '../hdf5/text.ts';
import { lazy, memoised } from '../memo.ts';
import { datasetSource } from './dataset.ts';
import { lineage } from './dimensions.ts';
import { cannotRead, causeOf } from './faults.ts';
import { readAll, sizeOf, sourceInMemory, unreadable, type Source } from './source.ts';
import { expandFirst, stackedSource } from './stack.ts';
import { statedUnit } from './statedUnit.ts';

/** One way to draw a graph of the catalogue from a file. */
export interface Proposal {
  graph: string;
  items: DraftItem[];
  /** Why it is only offered, and not mapped. */
  doubt?: string;
}

/** The habits of one family of files. */
export interface Layout {
  name: string;
  matches(file: Hdf5File): boolean;
  /** Adds what the layout fixes and the file leaves out: units, axes, padding. */
  refine?(source: Source, file: DataFile): Source;
  /** A source that is computed from others, under a path that the file does not have. */
  derive?(path: string, file: DataFile): Source | undefined;
  /** A dataset that only describes others, and is never listed. */
  isBookkeeping?(path: string): boolean;
  /** For each graph, the better proposals first. */
  propose(file: DataFile): Iterable<Proposal>;
  /** The same for one graph, where that saves opening thousands of datasets. */
  proposeFor?(graph: string, file: DataFile): Iterable<Proposal>;
}

/** A file as a set of sources, read in the light of its layout. */
export class DataFile {
  readonly hdf5: Hdf5File;
  readonly layout: Layout;

  constructor(hdf5: Hdf5File, layout: Layout) {
    this.hdf5 = hdf5;
    this.layout = layout;
  }

  readonly proposals = lazy((): Proposal[] => [...this.layout.propose(this)]);

  readonly proposalsFor = memoised((key: string): Proposal[] =>
    [...(this.layout.proposeFor?.(key, this) ?? this.proposals())].filter(
      ({ graph }) => graph === key,
    ),
  );

  /** `/a/b` is a dataset or a field of one, `/a@b` an attribute, and `*` stands for a number. */
  readonly find = memoised((path: string): Source | undefined => {
    try {
      const source = this.#stored(path) ?? this.#attribute(path) ?? this.#stack(path);
      if (!source) return this.layout.derive?.(path, this);
      return source.problem ? source : (this.layout.refine?.(source, this) ?? source);
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      return unreadable(path, 'unknown', causeOf(error, this.hdf5, path));
    }
  });

  source(path: string): Source {
    const source = this.find(path);
    if (!source) throw cannotRead(path, 'the file has no such dataset');
    return source;
  }

  /** A source that holds numbers, as far as is known without reading it. */
  usable(path: string): Source | undefined {
    const source = this.find(path);
    return source?.problem ? undefined : source;
  }

  number(path: string): number | undefined {
    const source = this.usable(path);
    return source && sizeOf(source) === 1 ? readAll(source)[0] : undefined;
  }

  #stored(path: string): Source | undefined {
    if (!path.startsWith('/') || path !== posix.normalize(path)) return undefined;
    for (const prefix of lineage(path).toReversed()) {
      const entry = this.hdf5.entry(prefix);
      if (!entry) return undefined;
      if (entry.kind === 'unresolved') return unreadable(path, 'link', entry.reason);
      if (entry.kind !== 'dataset') continue;
      const cells = prefix === path ? this.#cells(path) : undefined;
      if (cells) return cells;
      return datasetSource(this.hdf5, prefix, path.slice(prefix.length).split('/').slice(1));
    }
    return undefined;
  }

  /** A MATLAB cell or struct array of numbers is its members, stacked. */
  #cells(path: string): Source | undefined {
    const members = referencedPaths(this.hdf5, path)?.map((member) =>
      this.hdf5.entry(member)?.kind === 'dataset'
        ? datasetSource(this.hdf5, member, [])
        : undefined,
    );
    const stacked = members && stackedSource(path, members);
    const text = statedUnit(this.hdf5, path, []);
    return stacked && text ? { ...stacked, unit: () => ({ text }) } : stacked;
  }

  #attribute(path: string): Source | undefined {
    const at = path.lastIndexOf('@');
    const [owner, name] = [path.slice(0, at), path.slice(at + 1)];
    const entry = at > 0 ? this.hdf5.entry(owner) : undefined;
    if (!entry || entry.kind === 'unresolved') return undefined;
    const attributes = this.hdf5.attributes(owner);
    const values = attributes.numbers(name);
    const unit = attributes.text(`${name}_units`, `${name}_unit`);
    return values && sourceInMemory(path, values, values.length > 1 ? [values.length] : [], unit);
  }

  #stack(path: string): Source | undefined {
    const members = expandFirst(path, this.hdf5.children);
    return stackedSource(path, members.map(this.find));
  }
}
