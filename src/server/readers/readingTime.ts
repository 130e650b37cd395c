/** Time on a thread counts for less as it ages, by a factor of e in this long. */
const MEMORY_MS = 2000;
/** A requester who was served this recently is likely to ask again. */
const ACTIVE_MS = 2000;

interface Use {
  ms: number;
  at: number;
}

/** How long the reader threads have worked for each requester of late. */
export class ReadingTime {
  /** In the order of last use. */
  readonly #uses = new Map<string, Use>();

  of(requesterId: string, now: number): number {
    const use = this.#uses.get(requesterId);
    return use ? use.ms * Math.exp((use.at - now) / MEMORY_MS) : 0;
  }

  add(requesterId: string, ms: number, now: number): void {
    const use = { ms: this.of(requesterId, now) + ms, at: now };
    this.#uses.delete(requesterId);
    this.#uses.set(requesterId, use);
    for (const [id, { at }] of this.#uses) {
      if (now - at < 10 * MEMORY_MS) break;
      this.#uses.delete(id);
    }
  }

  /** Whether someone who has had less time than this requester is active too. */
  hasLighterRival(requesterId: string, now: number): boolean {
    const own = this.of(requesterId, now);
    for (const [id, { at }] of this.#uses) {
      if (now - at < ACTIVE_MS && this.of(id, now) < own) return true;
    }
    return false;
  }
}
