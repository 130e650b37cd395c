/** Builds the overviews of maps in the background, one at a time, and reads the finished ones. */
import { createHash } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyBaseLogger } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { ReadRequest } from '../../data/formula/openFormula.ts';
import type { OverviewPart, OverviewQuery } from '../../data/graphs/overview.ts';
import { sizeOfRecords } from '../../model/maps/overview.ts';
import type { FileRow } from '../db/tables.ts';
import { storageKey } from '../files/files.ts';
import { CURRENT_RECOGNISER } from '../files/recognition.ts';
import type { Readers } from '../readers/pool.ts';
import type { DiskReserve } from '../storage/diskReserve.ts';
import type { Storage } from '../storage/storage.ts';
import type { OverviewStore } from './overviewStore.ts';

/** This says which overview is meant. */
export interface OverviewOf extends ReadRequest, Pick<OverviewQuery, 'strides' | 'slice'> {
  file: FileRow;
}

interface Parts {
  storage: Storage;
  readers: Readers;
  disk: DiskReserve;
  log: FastifyBaseLogger;
}

/** The builder shares the readers fairly with users, as if it were one more. */
const BUILDER = { id: 'overviews' };
/** A page that has just opened gets its first pictures before any building starts. */
const START_DELAY_MS = 500;
const MAX_WAITING = 256;
/** An overview that failed, or has no room, is not tried again for this long. */
const RETRY_MS = 10 * 60_000;
/** Overviews leave at least this much of the disk free for users' own data [bytes]. */
const MIN_FREE_BYTES = 2 ** 30;

/** The code that reads files is part of the key, because a correction of it changes the values. */
function keyOf({ file, graph, mapping, computed, strides, slice = 0 }: OverviewOf): string {
  const source = computed ?? mapping;
  const content = JSON.stringify([CURRENT_RECOGNISER, graph.variables, source, strides, slice]);
  return `${file.id}.${createHash('sha256').update(content).digest('hex').slice(0, 24)}`;
}

export class Overviews {
  readonly #store: OverviewStore;
  readonly #parts: Parts;
  /** The overview that is being built stays in this map until it is finished. */
  readonly #waiting = new Map<string, OverviewOf>();
  readonly #skipped = new LRUCache<string, true>({ max: 10_000, ttl: RETRY_MS });
  #building?: Promise<void>;
  #isClosed = false;

  constructor(store: OverviewStore, parts: Parts) {
    this.#store = store;
    this.#parts = parts;
  }

  /** Returns undefined if the overview is not built yet, and then has it built. */
  async read(
    of: OverviewOf,
    start: number,
    count: number,
    maxBytes: number,
  ): Promise<Uint8Array | undefined> {
    const key = keyOf(of);
    const records = await this.#store.read(key, start, count, maxBytes);
    const isWanted = !this.#store.has(key) && !this.#skipped.has(key) && !this.#isClosed;
    if (isWanted && this.#waiting.size < MAX_WAITING) {
      this.#waiting.set(key, of);
      this.#building ??= this.#buildAll();
    }
    return records;
  }

  /** The number of overviews that are waiting or being built. */
  get backlog(): number {
    return this.#waiting.size;
  }

  forgetFile(fileId: string): void {
    for (const [key, { file }] of this.#waiting) if (file.id === fileId) this.#waiting.delete(key);
    this.#store.forgetFile(fileId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#waiting.clear();
    await this.#building;
  }

  async #buildAll(): Promise<void> {
    await delay(START_DELAY_MS);
    for (const [key, of] of this.#waiting) {
      await this.#build(key, of).catch((err: unknown) => {
        this.#skipped.set(key, true);
        this.#parts.log.info({ err, file: of.file.id }, 'An overview was not built');
      });
      this.#waiting.delete(key);
    }
    this.#building = undefined;
  }

  #part({ file, ...of }: OverviewOf, start: number): Promise<OverviewPart> {
    const { storage, readers } = this.#parts;
    const { graph, mapping, computed, ...level } = of;
    const input = { graph, mapping, computed, query: { ...level, start, count: Infinity } };
    return storage.withLocalFile(storageKey(file), (path) =>
      readers.run(path, 'overview', input, { requester: BUILDER, topic: graph.id }),
    );
  }

  async #build(key: string, of: OverviewOf): Promise<void> {
    let { records, frameCount } = await this.#part(of, 0);
    const recordBytes = sizeOfRecords(records);
    const bytes = recordBytes * frameCount;
    if (bytes > this.#store.maxBytes / 2) throw new Error('It would take too much of the cache.');
    this.#parts.disk.assertRoom(bytes + MIN_FREE_BYTES);
    const [partPath, path] = await this.#store.reserve(key, recordBytes, bytes);
    const handle = await open(partPath, 'w');
    try {
      for (let written = 0; this.#waiting.has(key);) {
        await handle.appendFile(records);
        written += records.length;
        if (written === bytes) {
          // Without this, a power cut could leave a finished name on records of zeros.
          await handle.sync();
          await rename(partPath, path);
          this.#store.add(key, recordBytes, bytes);
          if (!this.#waiting.has(key) && !this.#isClosed) this.#store.forgetFile(of.file.id);
          return;
        }
        ({ records } = await this.#part(of, written / recordBytes));
      }
    } finally {
      await handle.close();
      await rm(partPath, { force: true });
    }
  }
}
