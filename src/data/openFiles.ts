import { openDataFile } from './layouts/recognise.ts';
import type { DataFile } from './sources/dataFile.ts';

const mostOpen = 32;

/** The files that a reader keeps open. The one used longest ago makes way. */
export class OpenFiles {
  readonly #files = new Map<string, DataFile>();

  open(localPath: string): DataFile {
    const file = this.#files.get(localPath) ?? openDataFile(localPath);
    this.#files.delete(localPath);
    this.#files.set(localPath, file);
    if (this.#files.size > mostOpen) this.close([...this.#files.keys()][0]);
    return file;
  }

  close(localPath: string): void {
    this.#files.get(localPath)?.hdf5.close();
    this.#files.delete(localPath);
  }
}
