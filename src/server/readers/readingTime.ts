import { LRUCache } from 'lru-cache';

/** Time on a thread counts for less as it ages. It decays by a factor of e in this long. */
const DECAY_MS = 2000;
/** A requester who was served this recently is likely to ask again. */
const ACTIVE_MS = 2000;
const MAX_REQUESTERS = 10_000;

/** How long the reader threads have recently worked for each requester. */
export class ReadingTime {
  readonly #uses = new LRUCache<string, { ms: number; at: number }>({ max: MAX_REQUESTERS });

  of(requesterId: string, now: number): number {
    // Unlike `get`, `peek` leaves the entries in the order in which they were last added to.
    const use = this.#uses.peek(requesterId);
    return use ? use.ms * Math.exp((use.at - now) / DECAY_MS) : 0;
  }

  add(requesterId: string, ms: number, now: number): void {
    this.#uses.set(requesterId, { ms: this.of(requesterId, now) + ms, at: now });
  }

  /** Whether another active requester has had less time than this one. */
  hasLighterUser(requesterId: string, now: number): boolean {
    const own = this.of(requesterId, now);
    for (const [id, { at }] of this.#uses.entries()) {
      if (now - at >= ACTIVE_MS) break;
      if (this.of(id, now) < own) return true;
    }
    return false;
  }
}
