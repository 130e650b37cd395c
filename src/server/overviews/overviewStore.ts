/**
 * Keeps finished overviews on this process's disk, up to a limit. They are derived data: one that
 * is evicted or lost is built again when it is next asked for.
 */
import { mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';

interface Stored {
  recordBytes: number;
  bytes: number;
}

/** A finished overview is named `<file id>.<hash>.<bytes of a record>`, and its key is the first two. */
const FINISHED = /^([\w-]+\.\w+)\.(\d+)$/;

export class OverviewStore {
  readonly #folder: string;
  readonly #stored: LRUCache<string, Stored>;

  constructor(folder: string, maxBytes: number) {
    this.#folder = folder;
    this.#stored = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: ({ bytes }) => bytes,
      dispose: ({ recordBytes }, key) => void this.#remove(`${key}.${recordBytes}`),
    });
  }

  get maxBytes(): number {
    return this.#stored.maxSize;
  }

  /** Takes up what an earlier run of the server built, and removes what it left unfinished. */
  async load(): Promise<void> {
    for (const name of await readdir(this.#folder).catch(() => [])) {
      const [, key, recordBytes] = FINISHED.exec(name) ?? [];
      const { size } = await stat(join(this.#folder, name));
      if (key && size > 0 && size <= this.maxBytes) this.add(key, Number(recordBytes), size);
      else await this.#remove(name);
    }
  }

  /** Makes room for a new overview. Returns where to write it, and its path once it is whole. */
  async reserve(key: string, recordBytes: number, bytes: number): Promise<[string, string]> {
    while (this.#stored.calculatedSize + bytes > this.maxBytes && this.#stored.pop());
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    return [join(this.#folder, `${key}.part`), join(this.#folder, `${key}.${recordBytes}`)];
  }

  add(key: string, recordBytes: number, bytes: number): void {
    this.#stored.set(key, { recordBytes, bytes });
  }

  has(key: string): boolean {
    return this.#stored.has(key);
  }

  /** Reads consecutive records, up to `maxBytes` but at least one. Returns undefined if it has none. */
  async read(
    key: string,
    start: number,
    count: number,
    maxBytes: number,
  ): Promise<Uint8Array | undefined> {
    const stored = this.#stored.get(key);
    if (!stored || start * stored.recordBytes >= stored.bytes) return undefined;
    const { recordBytes, bytes } = stored;
    const fitting = Math.max(1, Math.min(count, Math.floor(maxBytes / recordBytes)));
    const records = Buffer.allocUnsafeSlow(
      Math.min(fitting * recordBytes, bytes - start * recordBytes),
    );
    const handle = await open(join(this.#folder, `${key}.${recordBytes}`)).catch(() => undefined);
    const result = await handle
      ?.read(records, 0, records.length, start * recordBytes)
      .finally(() => handle.close());
    if (result?.bytesRead === records.length) return records;
    this.#stored.delete(key);
    return undefined;
  }

  forgetFile(fileId: string): void {
    const own = [...this.#stored.keys()].filter((key) => key.startsWith(`${fileId}.`));
    for (const key of own) this.#stored.delete(key);
  }

  #remove(name: string): Promise<void> {
    // What cannot be removed now is found again at the next start.
    return rm(join(this.#folder, name), { force: true }).catch(() => {});
  }
}
