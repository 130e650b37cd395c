import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** A file on this machine's disk that is open for reading. */
export class LocalFile {
  readonly path: string;
  /** The size of the file [bytes]. */
  readonly size: number;
  readonly #descriptor: number;

  constructor(path: string) {
    this.path = path;
    this.#descriptor = openSync(path, 'r');
    this.size = fstatSync(this.#descriptor).size;
  }

  /** Returns fewer bytes than were asked for where the file ends first. */
  read(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, length, position));
  }

  /** Tells whether the file has these bytes, written one to a character, at a position. */
  hasSignature(signature: string, position = 0): boolean {
    return this.read(position, signature.length).toString('latin1') === signature;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
