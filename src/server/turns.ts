const MOST_WORKSPACES = 10_000;

/** Remembers who was served when, so that workspaces can take turns at a shared resource. */
export class Turns {
  readonly #lastServed = new Map<string, number>();
  #count = 0;

  serve(workspaceId: string): void {
    if (this.#lastServed.size >= MOST_WORKSPACES) this.#lastServed.clear();
    this.#lastServed.set(workspaceId, ++this.#count);
  }

  /** Sorts the workspace that has waited longer first. */
  compare(one: string, other: string): number {
    return (this.#lastServed.get(one) ?? 0) - (this.#lastServed.get(other) ?? 0);
  }
}
