import { LRUCache } from 'lru-cache';
import type { Container } from './containers/container.ts';
import { openContainer } from './containers/formats.ts';
import { LocalFile } from './containers/localFile.ts';
import { recogniseLayout } from './layouts/recognise.ts';
import { OpenFile } from './sources/openFile.ts';

const MAX_OPEN_FILES = 32;

interface HeldFile {
  file: OpenFile;
  close(): void;
}

/** Opens a file in the format that its content has, and recognises its layout. */
function openAndRecognise(localPath: string): HeldFile {
  const localFile = new LocalFile(localPath);
  let container: Container | undefined;
  function close(): void {
    localFile.close();
    container?.close();
  }
  try {
    container = openContainer(localFile);
    return { file: new OpenFile(container, recogniseLayout(container)), close };
  } catch (error) {
    close();
    throw error;
  }
}

/** The files that a reader thread keeps open. The one that was used longest ago is closed first. */
export class OpenFiles {
  readonly #files = new LRUCache<string, HeldFile>({
    max: MAX_OPEN_FILES,
    memoMethod: openAndRecognise,
    // Closing can throw, so it waits until the cache has finished its own changes.
    disposeAfter: (held) => held.close(),
  });

  open(localPath: string): OpenFile {
    return this.#files.memo(localPath).file;
  }

  close(localPath: string): void {
    this.#files.delete(localPath);
  }
}
