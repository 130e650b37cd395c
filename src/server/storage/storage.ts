import type { Readable } from 'node:stream';

/** Both ends are included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Holds the contents of files, under keys of the form `folder/name`. A stored object never changes. */
export interface Storage {
  /** Lends a local path to write to. Whatever `task` leaves there without storing it is removed. */
  withScratchFile<T>(task: (path: string) => Promise<T>): Promise<T>;
  /** Moves a scratch file into the store. It is durable when this resolves. */
  store(scratchPath: string, key: string): Promise<void>;
  /** Lends a local path with the object's content, valid until `task` settles. */
  withLocalFile<T>(key: string, task: (path: string) => Promise<T>): Promise<T>;
  read(key: string, range?: ByteRange): Promise<Readable>;
  remove(key: string): Promise<void>;
  removeFolder(folder: string): Promise<void>;
}

/** This is called before a local file is moved or deleted, so that the readers close it. */
export type ReleaseFile = (path: string) => unknown;
