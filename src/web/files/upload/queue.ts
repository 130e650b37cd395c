/** The uploads of a workspace. They live outside the page, and so go on while the user is elsewhere. */
import { createStore } from 'zustand';
import { sizeOfEntry, type Entry } from '../../../data/shots/entries.ts';
import { refreshFiles, type DeviceValues } from '../../api/files.ts';
import { notifyError, notifySuccess } from '../../api/notifications.ts';
import { recheckAccess } from '../../api/queryClient.ts';
import { failureOf, sendEntry, type Failure } from './send.ts';

export interface Upload {
  id: number;
  entry: Entry<File>;
  size: number;
  fields: DeviceValues;
  stage: 'waiting' | 'preparing' | 'sending' | 'failed' | 'cancelled';
  /** How far the stage has come. At 100 of `sending`, the server is verifying the file. */
  percent: number;
  failure?: Failure;
}

export interface QueueState {
  /** An upload leaves this list when it has been stored or is dismissed. */
  uploads: Upload[];
  /** How many were stored since the list was last empty. */
  storedCount: number;
}

/** While many small files are stored, the list of files is fetched again this often. */
const REFRESH_MS = 1000;

export const isPending = ({ stage }: Upload): boolean =>
  stage !== 'failed' && stage !== 'cancelled';

/** Sends one entry at a time. A failure stops only its own entry. */
export class UploadQueue {
  readonly store = createStore<QueueState>(() => ({ uploads: [], storedCount: 0 }));
  readonly #workspaceId: string;
  #current: { id: number; controller: AbortController } | undefined;
  #refreshTimer: ReturnType<typeof setTimeout> | undefined;
  #lastId = 0;
  #viewCount = 0;

  constructor(workspaceId: string) {
    this.#workspaceId = workspaceId;
  }

  get #uploads(): Upload[] {
    return this.store.getState().uploads;
  }

  #change(ids: number[], change: Partial<Upload>): void {
    const chosen = new Set(ids);
    const uploads = this.#uploads.map((one) => (chosen.has(one.id) ? { ...one, ...change } : one));
    this.store.setState({ uploads });
  }

  /** Returns the ids of the new uploads. */
  add(entries: Entry<File>[], fields: DeviceValues): number[] {
    const added = entries.map((entry): Upload => {
      const size = sizeOfEntry(entry);
      return { id: ++this.#lastId, entry, size, fields, stage: 'waiting', percent: 0 };
    });
    if (this.#uploads.length === 0) this.store.setState({ storedCount: 0 });
    this.store.setState({ uploads: [...this.#uploads, ...added] });
    void this.#sendAll();
    return added.map(({ id }) => id);
  }

  cancel(ids: number[]): void {
    if (this.#current && ids.includes(this.#current.id)) this.#current.controller.abort();
    this.#change(ids, { stage: 'cancelled' });
  }

  retry(ids: number[]): void {
    this.#change(ids, { stage: 'waiting', percent: 0, failure: undefined });
    void this.#sendAll();
  }

  dismiss(ids: number[]): void {
    const chosen = new Set(ids);
    this.store.setState({ uploads: this.#uploads.filter(({ id }) => !chosen.has(id)) });
  }

  /**
   * Calls `listener` with the upload when it has failed or is cancelled, and with nothing when it is
   * stored. Returns a function that stops listening.
   */
  onEnd(id: number, listener: (stopped?: Upload) => void): () => void {
    const check = (): void => {
      const upload = this.#uploads.find((one) => one.id === id);
      if (upload && isPending(upload)) return;
      unsubscribe();
      listener(upload);
    };
    const unsubscribe = this.store.subscribe(check);
    check();
    return unsubscribe;
  }

  /** Records that the queue is on show, until the returned function is called. */
  show(): () => void {
    this.#viewCount++;
    return () => this.#viewCount--;
  }

  #refresh(): void {
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = undefined;
    void refreshFiles(this.#workspaceId);
  }

  async #sendAll(): Promise<void> {
    if (this.#current) return;
    const nextWaiting = (): Upload | undefined =>
      this.#uploads.find(({ stage }) => stage === 'waiting');
    const stored: string[] = [];
    const unseen: (Failure & { name: string })[] = [];
    // Each queue has a listener of its own, since another workspace may be uploading too.
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    for (let upload = nextWaiting(); upload; upload = nextWaiting()) {
      const { name } = upload.entry;
      const outcome = await this.#send(upload);
      if (outcome === 'stored') stored.push(name);
      else if (outcome !== 'cancelled' && this.#viewCount === 0) unseen.push({ ...outcome, name });
      this.#refreshTimer ??= setTimeout(() => this.#refresh(), REFRESH_MS);
    }
    this.#refresh();
    this.#current = undefined;
    removeEventListener('beforeunload', warn);
    report(stored, unseen);
  }

  async #send(upload: Upload): Promise<'stored' | 'cancelled' | Failure> {
    const { id } = upload;
    const controller = new AbortController();
    const { signal } = controller;
    this.#current = { id, controller };
    this.#change([id], { stage: 'preparing' });
    try {
      await sendEntry(this.#workspaceId, upload, signal, (stage, fraction) => {
        if (!signal.aborted) this.#change([id], { stage, percent: Math.floor(100 * fraction) });
      });
      this.store.setState(({ storedCount }) => ({ storedCount: storedCount + 1 }));
      this.dismiss([id]);
      return 'stored';
    } catch (error) {
      if (signal.aborted) return 'cancelled';
      recheckAccess(error);
      const failure = failureOf(error);
      this.#change([id], { stage: 'failed', failure });
      return failure;
    }
  }
}

/** @param unseen The failures that happened while the queue was not on show. */
function report(stored: string[], unseen: (Failure & { name: string })[]): void {
  if (stored.length === 1) notifySuccess(`${stored[0]} has been uploaded.`);
  if (stored.length > 1) notifySuccess(`${stored.length} files have been uploaded.`);
  if (unseen.length === 1) notifyError(`${unseen[0].name}: ${unseen[0].message}`, unseen[0].title);
  if (unseen.length > 1) {
    notifyError(`${unseen.length} files were not uploaded. The Files page says why.`);
  }
}

const queues = new Map<string, UploadQueue>();

export function queueOf(workspaceId: string): UploadQueue {
  if (!queues.has(workspaceId)) queues.set(workspaceId, new UploadQueue(workspaceId));
  return queues.get(workspaceId)!;
}
