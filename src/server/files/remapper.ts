/** Maps stored files again when the recogniser has changed, so that its corrections reach them. */
import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Earlier } from '../../data/mapping/recognition.ts';
import type { Core } from '../core.ts';
import type { FileRow } from '../db/tables.ts';
import { findFile, storageKey } from './files.ts';
import {
  CURRENT_RECOGNISER,
  isOutOfDate,
  recognitionColumns,
  replaceMappings,
  UNRECORDED_CHOICES,
} from './recognition.ts';

/** The sweep shares the readers fairly with users, as if it were one more. */
const SWEEPER_ID = 'remapping';
const SWEEP_PAGE = 100;
/** A list waits this long for its files, and then says which are still out of date. */
const MAX_LIST_WAIT_MS = 2000;
/** A file that could not be read keeps its mappings, and is not tried again for this long. */
const RETRY_MS = 10 * 60_000;

export class Remapper {
  readonly #core: Core;
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #failed = new LRUCache<string, true>({ max: 100_000, ttl: RETRY_MS });
  #isClosed = false;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Finds a file whose mappings are about to be used, and first brings them up to date. */
  async current(workspaceId: string, fileId: string, requesterId: string): Promise<FileRow> {
    const file = await findFile(this.#core.db, workspaceId, fileId);
    if (!isOutOfDate(file)) return file;
    await this.#update(file, requesterId);
    return findFile(this.#core.db, workspaceId, fileId);
  }

  /** Brings the files of a list up to date in turn, for as long as its caller can wait. */
  async catchUp(files: FileRow[], requesterId: string): Promise<void> {
    const deadline = performance.now() + MAX_LIST_WAIT_MS;
    for (const file of files.filter(isOutOfDate)) {
      const left = deadline - performance.now();
      if (left <= 0) return;
      await Promise.race([this.#update(file, requesterId), delay(left, 0, { ref: false })]);
    }
  }

  /** Goes through all files that are out of date, one at a time. */
  startSweep(): void {
    this.#sweepAll().catch((err: unknown) =>
      this.#core.log.warn({ err }, 'Stored files could not be mapped again'),
    );
  }

  /** Starts no further work. What is under way ends when the readers close. */
  stop(): void {
    this.#isClosed = true;
  }

  async #sweepAll(): Promise<void> {
    for (let after = ''; !this.#isClosed;) {
      const page = await this.#core.db
        .selectFrom('files')
        .selectAll()
        .where('recogniser', '!=', CURRENT_RECOGNISER)
        .where('id', '>', after)
        .orderBy('id')
        .limit(SWEEP_PAGE)
        .execute();
      if (page.length === 0) return;
      for (const file of page) await this.#update(file, SWEEPER_ID);
      after = page.at(-1)!.id;
    }
  }

  /** Never rejects, since a file with its old mappings is better than none. */
  #update({ id }: FileRow, requesterId: string): Promise<void> {
    if (this.#isClosed || this.#failed.has(id)) return Promise.resolve();
    const work =
      this.#underWay.get(id) ??
      this.#remap(id, requesterId)
        .catch((err: unknown) => {
          this.#failed.set(id, true);
          if (!this.#isClosed)
            this.#core.log.warn({ err, file: id }, 'A file could not be mapped again');
        })
        .finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, work);
    return work;
  }

  async #earlier({ id, recogniser }: FileRow): Promise<Earlier> {
    const { db } = this.#core;
    const rows = await db.selectFrom('mappings').selectAll().where('file_id', '=', id).execute();
    const chosen = await db
      .selectFrom('chosen_graphs')
      .selectAll()
      .where('file_id', '=', id)
      .execute();
    return {
      mappings: Object.fromEntries(rows.map((row) => [row.graph_id, JSON.parse(row.mapping)])),
      chosen: chosen.map(({ graph_id }) => graph_id),
      hasUnrecordedChoices: recogniser === UNRECORDED_CHOICES,
    };
  }

  async #remap(id: string, requesterId: string): Promise<void> {
    const { db, storage, readers } = this.#core;
    const file = await db.selectFrom('files').selectAll().where('id', '=', id).executeTakeFirst();
    if (!file || !isOutOfDate(file)) return;
    const earlier = await this.#earlier(file);
    const recognised = await storage.withLocalFile(storageKey(file), (path) =>
      readers.run(path, 'recognise', earlier, { requester: { id: requesterId } }),
    );
    const isStored = await db.transaction().execute(async (trx) => {
      const { numUpdatedRows } = await trx
        .updateTable('files')
        .set(recognitionColumns(recognised))
        .where('id', '=', id)
        .where('last_update_time', '=', file.last_update_time)
        .executeTakeFirst();
      if (numUpdatedRows > 0) await replaceMappings(trx, id, recognised);
      return numUpdatedRows > 0;
    });
    // Someone saved a mapping meanwhile, and that must not be overwritten.
    if (!isStored) await this.#remap(id, requesterId);
  }
}
