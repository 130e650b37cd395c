/** Makes the library read through a `LocalFile`, which may be only one member of a zip archive. */
import type { LocalFile } from '../containers/localFile.ts';
import { hdf5 } from './library.ts';

export type LibrarySource = Pick<LocalFile, 'path' | 'size' | 'readInto'>;

interface Stream {
  position: number;
}

const files = hdf5.FS as unknown as {
  open: (path: string, flags: number, mode?: number) => Stream;
  read: (stream: Stream, heap: Int8Array, at: number, length: number, position?: number) => number;
  fstat: (descriptor: number) => { size: number; dev: number; ino: number };
  getStream(descriptor: number): Stream;
};
const { open, read, fstat } = files;

const sources = new WeakMap<Stream, { file: LibrarySource; id: number }>();
let opening: LibrarySource | undefined;
let openedCount = 0;

files.open = (path, flags, mode) => {
  const stream = open(path, flags, mode);
  if (path === opening?.path) sources.set(stream, { file: opening, id: ++openedCount });
  return stream;
};

files.read = (stream, heap, at, length, position) => {
  const source = sources.get(stream);
  if (!source) return read(stream, heap, at, length, position);
  const target = new Uint8Array(heap.buffer, at, length);
  const count = source.file.readInto(target, position ?? stream.position);
  if (position === undefined) stream.position += count;
  return count;
};

files.fstat = (descriptor) => {
  const stat = fstat(descriptor);
  const source = sources.get(files.getStream(descriptor));
  // The library takes two files with the same device and inode for one, and members share both.
  return source ? Object.assign(stat, { size: source.file.size, dev: 0, ino: source.id }) : stat;
};

/** When the library opens the file's path during `work`, it gets the bytes of `file`. */
export function readingFrom<T>(file: LibrarySource, work: () => T): T {
  opening = file;
  try {
    return work();
  } finally {
    opening = undefined;
  }
}
