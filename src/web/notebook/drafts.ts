/** Work that has not reached the server yet is kept in this browser, for the user who wrote it. */
import { createStore, getMany, keys, promisifyRequest } from 'idb-keyval';
import type { Cell } from '../../model/notebook/content.ts';
import type { OpenNotebook } from './storedNotebook.ts';

export interface Draft {
  /** Each opening of a notebook has a key of its own, so that two tabs never overwrite each other. */
  key: string;
  open: OpenNotebook;
  cells: Cell[];
  writtenAt: number;
}

const store = createStore('separatrix-notebooks', 'drafts');

/**
 * After a slow write, the next one waits this many times as long as it took, so that a large
 * notebook stays quick to type in.
 */
const PAUSE_FACTOR = 4;
/** A write that takes less than this needs no pause, because a typist would not notice it [ms]. */
const QUICK_WRITE_MS = 10;

export function draftKeyPrefix(userId: string, workspaceId: string): string {
  return `${userId}/${workspaceId}/`;
}

/**
 * Lists the drafts that no open tab is working on, newest first. A browser that refuses storage has
 * none.
 */
export async function unclaimedDrafts(keyPrefix: string): Promise<Draft[]> {
  try {
    const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
    const unclaimed = (await keys<string>(store)).filter(
      (key) => key.startsWith(keyPrefix) && !held.includes(key),
    );
    const drafts = await getMany<Draft | undefined>(unclaimed, store);
    return drafts
      .filter((draft) => draft !== undefined)
      .toSorted((a, b) => b.writtenAt - a.writtenAt);
  } catch {
    return [];
  }
}

type Work = Pick<Draft, 'open' | 'cells'>;

/** Holds one draft for this tab, and writes its latest state. */
export class DraftWriter {
  readonly #key: string;
  #unlock = (): void => {};
  #latest?: Work;
  #isDue = false;
  #pause: Promise<unknown> = Promise.resolve();
  #written: Promise<boolean> = Promise.resolve(true);

  constructor(key: string) {
    this.#key = key;
    const released = new Promise<void>((resolve) => (this.#unlock = resolve));
    // A page on plain HTTP has no locks. A second tab then shares the draft, and the merge joins the two.
    void navigator.locks?.request(key, () => released);
    addEventListener('beforeunload', this.#flush);
  }

  /** Stores the work, or removes the draft if there is none. Returns whether the browser did so. */
  async write(work?: Work): Promise<boolean> {
    this.#latest = work;
    this.#isDue = true;
    await this.#pause;
    return this.#flush();
  }

  async release(): Promise<void> {
    removeEventListener('beforeunload', this.#flush);
    await this.#flush();
    this.#unlock();
  }

  /**
   * Writes the latest state. It does not wait for the write before it, because the browser keeps
   * their order and the page may be closing.
   */
  readonly #flush = (): Promise<boolean> => {
    if (this.#isDue)
      this.#written = this.#store(this.#latest).then(
        () => true,
        () => false,
      );
    this.#isDue = false;
    return this.#written;
  };

  async #store(work?: Work): Promise<unknown> {
    const key = this.#key;
    return store('readwrite', (drafts) => {
      const start = performance.now();
      if (work) drafts.put({ ...work, key, writtenAt: Date.now() } satisfies Draft, key);
      else drafts.delete(key);
      const copyingMs = performance.now() - start;
      if (copyingMs > QUICK_WRITE_MS) {
        this.#pause = new Promise((resolve) => setTimeout(resolve, PAUSE_FACTOR * copyingMs));
      }
      // Left to itself, a transaction commits later, and a reload meanwhile would undo it.
      drafts.transaction.commit();
      return promisifyRequest(drafts.transaction);
    });
  }
}
