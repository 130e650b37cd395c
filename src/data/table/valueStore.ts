/** Keeps the numbers of a text file once they are parsed: a few in memory, and more on scratch disk. */
import { closeSync, readSync, writeFileSync } from 'node:fs';
import type { LocalFile } from '../containers/localFile.ts';
import { openScratchFile, scratchRoom } from '../containers/scratchFile.ts';
import { DataError } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { MAX_CELLS, pastLimit } from './limits.ts';

const MAX_VALUES_IN_MEMORY = 2 ** 14;
const BYTES = Float64Array.BYTES_PER_ELEMENT;

export class ValueStore {
  readonly #file: LocalFile;
  #inMemory = new Float64Array(MAX_VALUES_IN_MEMORY);
  #descriptor: number | undefined;
  #length = 0;

  /** The store lasts until this file is closed. */
  constructor(file: LocalFile) {
    this.#file = file;
  }

  /** Returns the position of the first value. */
  append(values: Float64Array): number {
    const position = this.#length;
    this.#length += values.length;
    if (this.#length > MAX_CELLS) throw pastLimit(`${formatCount(MAX_CELLS)} cells`);
    if (this.#length <= MAX_VALUES_IN_MEMORY) {
      this.#inMemory.set(values, position);
      return position;
    }
    if (scratchRoom() < BYTES * this.#length) {
      throw new DataError('too_large', "The server's disk has no room to read this table.");
    }
    if (this.#descriptor === undefined) {
      const descriptor = openScratchFile();
      this.#file.onClose(() => closeSync(descriptor));
      this.#descriptor = descriptor;
      writeFileSync(descriptor, this.#inMemory.subarray(0, position));
      this.#inMemory = new Float64Array();
    }
    writeFileSync(this.#descriptor, values);
    return position;
  }

  read(position: number, into: Float64Array): void {
    if (this.#descriptor === undefined) {
      into.set(this.#inMemory.subarray(position, position + into.length));
    } else {
      readSync(this.#descriptor, into, 0, into.byteLength, BYTES * position);
    }
  }
}
