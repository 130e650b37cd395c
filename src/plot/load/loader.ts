/** Fetches what cards ask for, a few at a time, into a cache bounded in bytes. */
import { sum } from 'd3-array';
import { LRUCache } from 'lru-cache';

const MAX_PARALLEL_DOWNLOADS = 3;
/** Cards that have nothing to show may use all the connections that a browser opens to one server. */
const MAX_PARALLEL_FIRST_DOWNLOADS = 6;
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
  /** The error is set once the download has failed for good. */
  error?: string;
  /** The number of attempts that have failed so far. */
  retries: number;
}

/** Drawing code gets its data through a reader, and never waits for it. */
export interface Reader {
  /** Returns the data if it has arrived, and otherwise asks for it. */
  need<T>(url: string): Lookup<T>;
  /** The same, for data that takes the server long. It is fetched one at a time, when no card waits for other data. */
  needLater<T>(url: string): Lookup<T>;
  /** Asks for data that is fetched only when no card lacks anything that it needs now. */
  prefetch(url: string): void;
  /** Returns the data if it has arrived, without asking for it. */
  peek(url: string): unknown;
}

/** Some data is fetched for many cards in one request. */
export interface Batching {
  accepts: (url: string) => boolean;
  maxCount: number;
  downloadAll: (urls: string[]) => Promise<(Download | Error)[]>;
}

interface Entry extends Lookup<unknown> {
  bytes: number;
  busy: boolean;
}

interface Wants {
  needed: Set<string>;
  later: Set<string>;
  ahead: Set<string>;
  onChange: () => void;
}

const allOf = ({ needed, later, ahead }: Wants): string[] => [...needed, ...later, ...ahead];

const isAmong = ({ needed, later, ahead }: Wants, url: string): boolean =>
  needed.has(url) || later.has(url) || ahead.has(url);

export class Loader {
  readonly #download: (url: string) => Promise<Download>;
  /** These entries are never evicted: a client wants them, or they have no data yet. */
  readonly #held = new Map<string, Entry>();
  /** Data that no client wants now stays for as long as the held entries leave room for it. */
  readonly #unwanted: LRUCache<string, Entry>;
  readonly #wants = new Map<string, Wants>();
  readonly #batching?: Batching;
  #isStarting = false;
  #activeDownloads = 0;
  #isFetchingLater = false;
  #nextSettlingId = 0;

  constructor(download: (url: string) => Promise<Download>, maxBytes: number, batching?: Batching) {
    this.#batching = batching;
    this.#download = download;
    this.#unwanted = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: ({ bytes }) => Math.max(1, bytes),
    });
  }

  get bytes(): number {
    return sum(this.#held.values(), ({ bytes }) => bytes) + this.#unwanted.calculatedSize;
  }

  /** What `gather` asks for replaces what this client wanted before, so scrubbing queues nothing stale. */
  read<T>(client: string, onChange: () => void, gather: (reader: Reader) => T): T {
    const wants: Wants = { needed: new Set(), later: new Set(), ahead: new Set(), onChange };
    const before = this.#wants.get(client);
    this.#wants.set(client, wants);
    const lookUp = <Value>(urls: Set<string>, url: string): Lookup<Value> => {
      urls.add(url);
      return (this.#hold(url) ?? { retries: 0 }) as Lookup<Value>;
    };
    const result = gather({
      need: (url) => lookUp(wants.needed, url),
      needLater: (url) => lookUp(wants.later, url),
      prefetch: (url) => void lookUp(wants.ahead, url),
      peek: (url) => (this.#held.get(url) ?? this.#unwanted.peek(url))?.value,
    });
    if (before) this.#stopHolding(allOf(before).filter((url) => !isAmong(wants, url)));
    this.#startDownloads();
    return result;
  }

  /** Calls `gather` again as its data arrives, until it has a result. */
  async settle<T>(gather: (reader: Reader) => T | undefined): Promise<T> {
    const client = `settling ${this.#nextSettlingId++}`;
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
    const wants = this.#wants.get(client);
    this.#wants.delete(client);
    if (wants) this.#stopHolding(allOf(wants));
  }

  forgetFailures(): void {
    for (const [url, entry] of this.#held) {
      if (entry.error === undefined) continue;
      this.#held.delete(url);
      this.#notify(url);
    }
    this.#startDownloads();
  }

  #hold(url: string): Entry | undefined {
    const cached = this.#unwanted.peek(url);
    if (cached) {
      this.#unwanted.delete(url);
      this.#held.set(url, cached);
    }
    return this.#held.get(url);
  }

  /** Hands those of these downloads that no client wants any more over to the cache. */
  #stopHolding(urls: string[]): void {
    const clients = [...this.#wants.values()];
    for (const url of urls) {
      const entry = this.#held.get(url);
      const isWanted = clients.some((wants) => isAmong(wants, url));
      if (isWanted || entry?.value === undefined) continue;
      this.#held.delete(url);
      this.#unwanted.set(url, entry);
    }
  }

  /** Lists what is wanted with this urgency and has not come, with the clients that have none of it first. */
  #lacking(urgency: 'needed' | 'later' | 'ahead'): [bare: string[], others: string[]] {
    const bare: string[] = [];
    const others: string[] = [];
    const hasCome = (url: string): boolean => {
      const { value, error } = this.#held.get(url) ?? {};
      return value !== undefined || error !== undefined;
    };
    for (const wants of this.#wants.values()) {
      const lacking = [...wants[urgency]].filter((url) => !hasCome(url));
      (lacking.length === wants[urgency].size ? bare : others).push(...lacking);
    }
    return [bare, others];
  }

  /** Downloads start once all the cards of one drawing have said what they want. */
  #startDownloads(): void {
    if (this.#isStarting) return;
    this.#isStarting = true;
    queueMicrotask(() => {
      this.#isStarting = false;
      const [bare, others] = this.#lacking('needed');
      const needed = [...bare, ...others];
      // Data that has failed once may take long to come, so nothing waits for it.
      if (needed.every((url) => this.#held.get(url)?.retries)) this.#startLater();
      const missing = new Set([...needed, ...this.#lacking('ahead').flat()].filter(this.#isIdle));
      for (const url of missing) {
        const most = bare.includes(url) ? MAX_PARALLEL_FIRST_DOWNLOADS : MAX_PARALLEL_DOWNLOADS;
        if (this.#activeDownloads >= most) return;
        const batching = this.#batching?.accepts(url) ? this.#batching : undefined;
        const urls = batching
          ? [...missing].filter(batching.accepts).slice(0, batching.maxCount)
          : [url];
        for (const taken of urls) missing.delete(taken);
        void this.#fetch(urls, batching);
      }
    });
  }

  readonly #isIdle = (url: string): boolean => !this.#held.get(url)?.busy;

  #startLater(): void {
    if (this.#isFetchingLater || this.#activeDownloads >= MAX_PARALLEL_DOWNLOADS) return;
    const url = this.#lacking('later').flat().find(this.#isIdle);
    if (url === undefined) return;
    this.#isFetchingLater = true;
    void this.#fetch([url]).then(() => {
      this.#isFetchingLater = false;
      this.#startDownloads();
    });
  }

  async #fetch(urls: string[], batching?: Batching): Promise<void> {
    const entries = urls.map((url) => {
      const entry = this.#held.get(url) ?? { retries: 0, bytes: 0, busy: false };
      this.#held.set(url, entry);
      entry.busy = true;
      return entry;
    });
    this.#activeDownloads++;
    const asked =
      batching?.downloadAll(urls) ?? Promise.all(urls.map((url) => this.#download(url)));
    const results = await asked.catch((error: Error) => urls.map(() => error));
    this.#activeDownloads--;
    results.forEach((result, i) => {
      if (result instanceof Error) this.#fail(entries[i], result);
      else Object.assign(entries[i], result, { busy: false });
    });
    this.#stopHolding(urls);
    this.#evict();
    for (const url of urls) this.#notify(url);
    this.#startDownloads();
  }

  #fail(entry: Entry, error: Error): void {
    if (error instanceof Refusal || entry.retries === MAX_RETRIES) {
      Object.assign(entry, { error: error.message, busy: false });
      return;
    }
    setTimeout(
      () => {
        entry.busy = false;
        this.#startDownloads();
      },
      FIRST_RETRY_MS * 2 ** entry.retries++,
    );
  }

  /** The limit covers the held entries too, so the cache gives way to them. */
  #evict(): void {
    while (this.#unwanted.size > 0 && this.bytes > this.#unwanted.maxSize) this.#unwanted.pop();
  }

  #notify(url: string): void {
    for (const { needed, later, onChange } of this.#wants.values())
      if (needed.has(url) || later.has(url)) onChange();
  }
}
