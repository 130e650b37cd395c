/** Fetches what cards ask for, a few at a time, into a cache bounded in bytes. */

const LANES = 3;
const MAX_RETRIES = 4;
const FIRST_RETRY_MS = 1000;

export interface Download {
  value: unknown;
  bytes: number;
}

/** A failure that asking again would not mend. */
export class Refusal extends Error {}

export interface Lookup<T> {
  value?: T;
  /** Set once it has failed for good. */
  error?: string;
  /** Attempts that have failed so far. */
  retries: number;
}

/** How code that draws gets data: at once if it is here, and otherwise by asking for it. */
export interface Reader {
  need<T>(url: string): Lookup<T>;
  /** Fetched only when no card lacks anything that it needs now. */
  prefetch(url: string): void;
  /** Asks for nothing. */
  peek(url: string): unknown;
}

interface Entry extends Lookup<unknown> {
  bytes: number;
  busy: boolean;
}

interface Wants {
  needed: Set<string>;
  ahead: Set<string>;
  onChange: () => void;
}

export class Loader {
  /** In order of last use. */
  #entries = new Map<string, Entry>();
  #wants = new Map<string, Wants>();
  #bytes = 0;
  #active = 0;
  #settled = 0;

  constructor(
    private readonly download: (url: string) => Promise<Download>,
    private readonly maxBytes: number,
  ) {}

  get bytes(): number {
    return this.#bytes;
  }

  /** What `gather` asks for replaces what this client wanted before, so scrubbing queues nothing stale. */
  read<T>(client: string, onChange: () => void, gather: (reader: Reader) => T): T {
    const wants: Wants = { needed: new Set(), ahead: new Set(), onChange };
    this.#wants.set(client, wants);
    const result = gather({
      need: <Value>(url: string) => {
        wants.needed.add(url);
        return (this.#touch(url) ?? { retries: 0 }) as Lookup<Value>;
      },
      prefetch: (url) => {
        wants.ahead.add(url);
        this.#touch(url);
      },
      peek: (url) => this.#entries.get(url)?.value,
    });
    this.#fillLanes();
    return result;
  }

  /** Calls `gather` again as its data arrives, until it has a result. */
  async settle<T>(gather: (reader: Reader) => T | undefined): Promise<T> {
    const client = `settling ${this.#settled++}`;
    try {
      for (;;) {
        let result: T | undefined;
        const changed = new Promise<void>(
          (resolve) => (result = this.read(client, resolve, gather)),
        );
        if (result !== undefined) return result;
        await changed;
      }
    } finally {
      this.release(client);
    }
  }

  release(client: string): void {
    this.#wants.delete(client);
  }

  forgetFailures(): void {
    for (const [url, entry] of this.#entries) {
      if (entry.error === undefined) continue;
      this.#entries.delete(url);
      this.#notify(url);
    }
    this.#fillLanes();
  }

  #touch(url: string): Entry | undefined {
    const entry = this.#entries.get(url);
    if (entry && this.#entries.delete(url)) this.#entries.set(url, entry);
    return entry;
  }

  #fillLanes(): void {
    for (const urgency of ['needed', 'ahead'] as const) {
      for (const wants of this.#wants.values()) {
        for (const url of wants[urgency]) {
          if (this.#active >= LANES) return;
          const entry = this.#entries.get(url) ?? { retries: 0, bytes: 0, busy: false };
          if (!entry.busy && entry.value === undefined && entry.error === undefined)
            void this.#fetch(url, entry);
        }
      }
    }
  }

  async #fetch(url: string, entry: Entry): Promise<void> {
    this.#entries.set(url, entry);
    entry.busy = true;
    this.#active++;
    try {
      Object.assign(entry, await this.download(url), { busy: false });
      this.#bytes += entry.bytes;
      this.#evict();
    } catch (error) {
      this.#fail(entry, error as Error);
    }
    this.#active--;
    this.#notify(url);
    this.#fillLanes();
  }

  #fail(entry: Entry, error: Error): void {
    if (error instanceof Refusal || entry.retries === MAX_RETRIES) {
      Object.assign(entry, { error: error.message, busy: false });
      return;
    }
    setTimeout(
      () => {
        entry.busy = false;
        this.#fillLanes();
      },
      FIRST_RETRY_MS * 2 ** entry.retries++,
    );
  }

  #evict(): void {
    for (const [url, { bytes }] of this.#entries) {
      if (this.#bytes <= this.maxBytes) return;
      const wanted = [...this.#wants.values()].some(
        ({ needed, ahead }) => needed.has(url) || ahead.has(url),
      );
      if (bytes === 0 || wanted) continue;
      this.#entries.delete(url);
      this.#bytes -= bytes;
    }
  }

  #notify(url: string): void {
    for (const wants of this.#wants.values()) if (wants.needed.has(url)) wants.onChange();
  }
}
