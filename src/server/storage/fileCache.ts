import { randomUUID } from 'node:crypto';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { ReleaseFile } from './storage.ts';

interface Copy {
  path: string;
  /** Resolves to the file's size once it has been written. */
  written: Promise<number>;
  users: number;
}

/**
 * Local copies of stored objects. Past the size limit, the least recently used are deleted. The copies
 * that are in use, and the one that was used last, are kept even past the limit.
 */
export class FileCache {
  readonly #folder: string;
  readonly #release: ReleaseFile;
  readonly #recent: LRUCache<string, Copy>;
  /** A copy stays here even if `#recent` evicts it, and returns there when its last user is done. */
  readonly #inUse = new Map<string, Copy>();
  readonly #evictedPaths: string[] = [];

  constructor(folder: string, maxBytes: number, release: ReleaseFile) {
    this.#folder = folder;
    this.#release = release;
    this.#recent = new LRUCache({
      maxSize: maxBytes,
      dispose: ({ path, users }) => void (users === 0 && this.#evictedPaths.push(path)),
    });
  }

  /** @param fill Writes the content. It is called only if no copy exists or is being written. */
  async use<T>(
    key: string,
    fill: (path: string) => Promise<void>,
    task: (path: string) => Promise<T>,
  ): Promise<T> {
    const copy = this.#inUse.get(key) ?? this.#recent.get(key) ?? this.#newCopy(fill);
    this.#inUse.set(key, copy);
    copy.users++;
    let bytes: number | undefined;
    try {
      bytes = await copy.written;
      return await task(copy.path);
    } finally {
      if (--copy.users === 0) await this.#putBack(key, copy, bytes);
    }
  }

  #newCopy(fill: (path: string) => Promise<void>): Copy {
    const path = join(this.#folder, randomUUID());
    return { path, written: fill(path).then(async () => (await stat(path)).size), users: 0 };
  }

  /** @param bytes The copy's size, or undefined if it could not be written. */
  #putBack(key: string, copy: Copy, bytes: number | undefined): Promise<void> {
    this.#inUse.delete(key);
    if (bytes === undefined) this.#evictedPaths.push(copy.path);
    // A file past the limit counts as just filling the cache, which would otherwise refuse it.
    else this.#recent.set(key, copy, { size: Math.min(bytes || 1, this.#recent.maxSize) });
    return this.#deleteEvicted();
  }

  async #deleteEvicted(): Promise<void> {
    for (const path of this.#evictedPaths.splice(0)) {
      await this.#release(path);
      await rm(path, { force: true });
    }
  }

  /** Deletes the copies whose keys start with `prefix`. One that is in use is left until it is evicted. */
  forget(prefix: string): Promise<void> {
    const keys = [...this.#recent.keys()].filter((key) => key.startsWith(prefix));
    for (const key of keys) if (!this.#inUse.has(key)) this.#recent.delete(key);
    return this.#deleteEvicted();
  }
}
