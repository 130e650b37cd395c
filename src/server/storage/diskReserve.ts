/**
 * Signing in and deleting both write to the database, so users could never clear a disk that is
 * completely full. A reserve file holds some space back for them, whichever program fills the rest.
 */
import { randomBytes } from 'node:crypto';
import { appendFileSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { formatFileSize } from '../../model/fileSize.ts';
import type { Database } from '../db/database.ts';
import { diskFull, Outage, outageOf } from '../outage.ts';
import type { Settings } from '../settings.ts';

const MIB = 2 ** 20;
const MAX_RESERVE_BYTES = 32 * MIB;
const MAX_SHARE_OF_DISK = 1 / 5;
/** With less than this free in addition to the reserve, the disk counts as full. */
const MARGIN_BYTES = MIB / 2;
/** The reserve is given up in steps, since the program that filled the disk may take each one. */
const STEP_BYTES = MIB / 8;

/** The filler is random, so that it takes its full size even on a file system that compresses. */
const FILLER = randomBytes(MIB);

const isFullDisk = (error: unknown): boolean => outageOf(error)?.code === 'storage_full';

/** The reserve's file calls are synchronous, so that two requests never resize the file at once. */
export class DiskReserve {
  readonly #folder: string;
  readonly #path: string;
  /** In a cluster the database is on another disk, and nothing is reserved. */
  readonly #isNeeded: boolean;
  #db: Database | undefined;

  constructor({ dataDir, databaseUrl }: Settings) {
    this.#folder = dataDir;
    this.#path = join(dataDir, 'reserve');
    this.#isNeeded = !databaseUrl;
  }

  /** Fills the reserve as far as it can. Call this once the process has locked the data folder. */
  attach(db: Database): void {
    if (!this.#isNeeded) return;
    this.#db = db;
    this.#spareBytes();
  }

  get #heldBytes(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Tops the reserve up, and returns how many bytes other writes may take. */
  #spareBytes(): number {
    const { bavail, blocks, bsize } = statfsSync(this.#folder);
    // Some file systems report no size at all.
    if (blocks === 0) return Infinity;
    const free = bavail * bsize - MARGIN_BYTES;
    if (!this.#isNeeded) return free;
    const wanted = Math.min(MAX_RESERVE_BYTES, Math.floor(blocks * bsize * MAX_SHARE_OF_DISK));
    const missing = Math.max(0, wanted - this.#heldBytes);
    if (missing > 0 && free > 0) this.#grow(Math.min(missing, free));
    return free - missing;
  }

  /** Adds to the reserve, and returns whether the disk had room for all of it. */
  #grow(bytes: number): boolean {
    try {
      for (let left = bytes; left > 0; left -= FILLER.length) {
        appendFileSync(this.#path, FILLER.subarray(0, left));
      }
      return true;
    } catch (error) {
      if (isFullDisk(error)) return false;
      throw error;
    }
  }

  /** Gives up part of the reserve. Returns false if it was already empty. */
  #release(bytes: number): boolean {
    const held = this.#heldBytes;
    if (held > 0) truncateSync(this.#path, Math.max(0, held - bytes));
    return held > 0;
  }

  /** Refuses a write of this size that would not fit beside the reserve. */
  assertRoom(bytes = 0): void {
    // In a cluster, a small request writes only to the database.
    if (!this.#isNeeded && bytes < MARGIN_BYTES) return;
    const spare = this.#spareBytes();
    if (spare < 0) throw diskFull();
    if (spare < bytes) {
      throw new Outage(
        'storage_full',
        `The server's disk is too full for this: it needs ${formatFileSize(bytes)}, and ${formatFileSize(spare)} is free.`,
      );
    }
  }

  /** This also tries a write, since a quota of the operating system does not show as a full disk. */
  get isFull(): boolean {
    if (this.#spareBytes() < 0) return true;
    if (!this.#isNeeded) return false;
    const held = this.#heldBytes;
    const hasGrown = this.#grow(STEP_BYTES);
    this.#release(this.#heldBytes - held);
    return !hasGrown;
  }

  /** Does the work. While it fails on a full disk, more of the reserve is given up and it is tried again. */
  async withReserve<T>(work: () => Promise<T>): Promise<T> {
    if (!this.#isNeeded) return work();
    for (let attempt = 0; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        if (!isFullDisk(error)) throw error;
        if (attempt === 0 && (await this.#rewindLog())) continue;
        if (!this.#release(STEP_BYTES * 2 ** attempt)) throw error;
        await this.#rewindLog();
      }
    }
  }

  /** After a checkpoint SQLite writes its log from the start again, and needs no new space. */
  async #rewindLog(): Promise<boolean> {
    if (!this.#db) return false;
    try {
      await sql`pragma wal_checkpoint(passive)`.execute(this.#db);
      return true;
    } catch (error) {
      if (isFullDisk(error)) return false;
      throw error;
    }
  }
}
