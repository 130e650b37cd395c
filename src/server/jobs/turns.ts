const MOST_ACCOUNTS = 10_000;

/** Remembers who was served when, so that accounts can take turns at a shared resource. */
export class Turns {
  readonly #lastServed = new Map<string, number>();
  #count = 0;

  serve(accountId: string): void {
    if (this.#lastServed.size >= MOST_ACCOUNTS) this.#lastServed.clear();
    this.#lastServed.set(accountId, ++this.#count);
  }

  /** Sorts the account that has waited longer first. */
  compare(one: string, other: string): number {
    return (this.#lastServed.get(one) ?? 0) - (this.#lastServed.get(other) ?? 0);
  }
}
