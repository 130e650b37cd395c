import { Hdf5File } from './hdf5/file.ts';

const mostOpen = 32;

/** The files that a reader keeps open. The one used longest ago makes way. */
export class OpenFiles {
  readonly #files = new Map<string, Hdf5File>();

  open(localPath: string): Hdf5File {
    const file = this.#files.get(localPath) ?? new Hdf5File(localPath);
    this.#files.delete(localPath);
    this.#files.set(localPath, file);
    if (this.#files.size > mostOpen) this.close([...this.#files.keys()][0]);
    return file;
  }

  close(localPath: string): void {
    this.#files.get(localPath)?.close();
    this.#files.delete(localPath);
  }
}
