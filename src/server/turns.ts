const MOST_REQUESTERS = 10_000;

/** Remembers who was served when, so that requesters can take turns at a shared resource. */
export class Turns {
  readonly #lastServed = new Map<string, number>();
  #count = 0;

  serve(requesterId: string): void {
    if (this.#lastServed.size >= MOST_REQUESTERS) this.#lastServed.clear();
    this.#lastServed.set(requesterId, ++this.#count);
  }

  /** Sorts the requester who has waited longer first. */
  compare(one: string, other: string): number {
    return (this.#lastServed.get(one) ?? 0) - (this.#lastServed.get(other) ?? 0);
  }
}
