/**
 * The times that a case took. `solve_ms` is all that follows the set-up, and `step_ms` is the mean
 * over the steps, or 0 without any.
 */
export interface Timing {
  setup_ms: number;
  solve_ms: number;
  step_ms: number;
}

/** Times the phases of a case on a clock that counts milliseconds. */
export class Stopwatch {
  readonly #now: () => number;
  readonly #started: number;
  #setUpAt = 0;
  #stepMs = 0;

  constructor(now: () => number) {
    this.#now = now;
    this.#started = now();
  }

  endSetUp(): void {
    this.#setUpAt = this.#now();
  }

  timeSteps(count: number, step: (index: number) => void): void {
    const start = this.#now();
    for (let index = 0; index < count; index++) step(index);
    this.#stepMs = count && (this.#now() - start) / count;
  }

  read(): Timing {
    return {
      setup_ms: this.#setUpAt - this.#started,
      solve_ms: this.#now() - this.#setUpAt,
      step_ms: this.#stepMs,
    };
  }
}
