/** Keeps an amount for each key, such as the bytes that an account has in flight. Zeros are not stored. */
export class Tally {
  readonly #amounts = new Map<string, number>();
  total = 0;

  of(key: string): number {
    return this.#amounts.get(key) ?? 0;
  }

  add(key: string, amount: number): void {
    const sum = this.of(key) + amount;
    if (sum === 0) this.#amounts.delete(key);
    else this.#amounts.set(key, sum);
    this.total += amount;
  }

  /** Counts the amount for as long as the work takes. */
  async during<T>(key: string, amount: number, work: () => Promise<T>): Promise<T> {
    this.add(key, amount);
    try {
      return await work();
    } finally {
      this.add(key, -amount);
    }
  }
}
