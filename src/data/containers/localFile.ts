import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** A range of an open file [bytes]. */
interface Range {
  descriptor: number;
  start: number;
  size: number;
}

function openWhole(path: string): Range {
  const descriptor = openSync(path, 'r');
  return { descriptor, start: 0, size: fstatSync(descriptor).size };
}

/** A file on this machine's disk that is open for reading, or a part of one. */
export class LocalFile {
  /** The path of the stored file. Read through this object, since a part has other bytes than that. */
  readonly path: string;
  /** The size of the file, or of the part [bytes]. */
  readonly size: number;
  readonly #range: Range;
  readonly #releases: (() => void)[] = [];

  constructor(path: string, range: Range = openWhole(path)) {
    this.path = path;
    this.size = range.size;
    this.#range = range;
  }

  /** Returns a part as a file of its own. It is never closed, and lasts while this file is open. */
  part(position: number, size: number): LocalFile {
    return new LocalFile(this.path, { ...this.#range, start: this.#range.start + position, size });
  }

  /** Returns fewer bytes than were asked for where the file ends first. */
  read(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(Math.max(0, Math.min(length, this.size - position)));
    return bytes.subarray(0, this.readInto(bytes, position));
  }

  /** Fills as much of `target` as the file has from a position on, and returns how much that is. */
  readInto(target: Uint8Array, position: number): number {
    const length = Math.min(target.length, this.size - position);
    if (length <= 0 || position < 0) return 0;
    return readSync(this.#range.descriptor, target, 0, length, this.#range.start + position);
  }

  /** Tells whether the file has these bytes, written one to a character, at a position. */
  hasSignature(signature: string, position = 0): boolean {
    return this.read(position, signature.length).toString('latin1') === signature;
  }

  /** Frees something that was made from this file, such as an unpacked copy, when the file is closed. */
  onClose(release: () => void): void {
    this.#releases.push(release);
  }

  close(): void {
    for (const release of this.#releases) release();
    closeSync(this.#range.descriptor);
  }
}
