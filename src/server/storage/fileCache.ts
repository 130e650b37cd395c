import { randomUUID } from 'node:crypto';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Release } from './storage.ts';

interface Entry {
  path: string;
  ready: Promise<void>;
  bytes: number;
  users: number;
}

/** Local copies of objects. Past its bound the least recently used go, but never one in use or the latest. */
export class FileCache {
  /** In the order of last use. */
  readonly #entries = new Map<string, Entry>();
  readonly #folder: string;
  readonly #mostBytes: number;
  readonly #release: Release;

  constructor(folder: string, mostBytes: number, release: Release) {
    [this.#folder, this.#mostBytes, this.#release] = [folder, mostBytes, release];
  }

  /** @param fill Writes the content, if no copy is there or on its way. */
  async use<T>(
    key: string,
    fill: (path: string) => Promise<void>,
    task: (path: string) => Promise<T>,
  ): Promise<T> {
    const entry = this.#entries.get(key) ?? this.#add(key, fill);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.users++;
    try {
      await entry.ready;
      return await task(entry.path);
    } finally {
      entry.users--;
      await this.#trim();
    }
  }

  #add(key: string, fill: (path: string) => Promise<void>): Entry {
    const path = join(this.#folder, randomUUID());
    const ready = fill(path)
      .then(async () => void (entry.bytes = (await stat(path)).size))
      .catch(async (error: unknown) => {
        this.#entries.delete(key);
        await rm(path, { force: true });
        throw error;
      });
    const entry: Entry = { path, ready, bytes: 0, users: 0 };
    return entry;
  }

  async #trim(): Promise<void> {
    const entries = [...this.#entries];
    let total = entries.reduce((sum, [, { bytes }]) => sum + bytes, 0);
    for (const [key, { bytes, users }] of entries.slice(0, -1)) {
      if (total <= this.#mostBytes) return;
      if (users > 0) continue;
      total -= bytes;
      await this.forget(key);
    }
  }

  /** Removes the copies whose keys start with `prefix`. One in use is left to age. */
  async forget(prefix: string): Promise<void> {
    for (const [key, { path, users }] of this.#entries) {
      if (users > 0 || !key.startsWith(prefix)) continue;
      this.#entries.delete(key);
      await this.#release(path);
      await rm(path, { force: true });
    }
  }
}
