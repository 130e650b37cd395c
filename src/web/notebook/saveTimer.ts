const AUTOSAVE_MS = 3000;
const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

/** Times a notebook's automatic saves: soon after a change, and ever later after each failure. */
export class SaveTimer {
  readonly #save: () => void;
  #timeout?: number;
  #failures = 0;
  #isStopped = false;

  constructor(save: () => void) {
    this.#save = save;
  }

  /** Whether a save has been scheduled since the last call of `cancel`. */
  get isScheduled(): boolean {
    return this.#timeout !== undefined;
  }

  /** Schedules a save. One that is scheduled already keeps its time, so typing cannot put it off. */
  schedule(delayMs = AUTOSAVE_MS): void {
    if (!this.#isStopped) this.#timeout ??= window.setTimeout(this.#save, delayMs);
  }

  scheduleRetry(): void {
    this.schedule(Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, MAX_RETRY_MS));
  }

  resetRetryDelay(): void {
    this.#failures = 0;
  }

  cancel(): void {
    clearTimeout(this.#timeout);
    this.#timeout = undefined;
  }

  /** Ignores all later requests to schedule a save. */
  stop(): void {
    this.#isStopped = true;
  }
}
