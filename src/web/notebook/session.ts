import type { Remote } from 'comlink';
import { v4 as uuid } from 'uuid';
import { createStore } from 'zustand';
import type { NotebookSummary } from '../../model/api/notebooks.ts';
import { withCells, type Cell } from '../../model/notebook/content.ts';
import type { CellChanges, Editor, FrameEvent, KernelState } from '../../model/notebook/frame.ts';
import { ApiError, expectedUser, hasStatus } from '../api/client.ts';
import { deleteNotebook, getNotebook, refreshNotebooks, renameNotebook } from '../api/notebooks.ts';
import { notifyError } from '../api/notifications.ts';
import { recheckAccess } from '../api/queryClient.ts';
import { draftShelf, DraftWriter, leftDrafts, type Draft } from './drafts.ts';
import type { Load, Source } from './sources.ts';
import {
  asNewNotebook,
  hasNewText,
  needsSaving,
  newAttempt,
  openedFrom,
  sharingCells,
  storeAttempt,
  type OpenNotebook,
} from './storedNotebook.ts';

const AUTOSAVE_MS = 3000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;
/** How long a new session waits for the last save of the one before it. */
const HANDOVER_MS = 3000;

export interface SessionState {
  open?: OpenNotebook;
  /** Whether the cells on show hold work that the server does not have. */
  isUnsaved: boolean;
  /** Whether the browser has that work as a draft. */
  hasDraft: boolean;
  /** Why the last save failed, until one succeeds. */
  failure?: { message: string; willRetry: boolean };
  /** Whether someone has deleted the stored notebook. Only the Save button then stores it again. */
  isDeleted: boolean;
  /** The places, from 1, of cells in which a merge kept a line twice. */
  clashes: number[];
  canSave: boolean;
  kernel: KernelState;
  cellType: Cell['cell_type'];
}

const FRESH = { failure: undefined, isDeleted: false, clashes: [] };

/** The server has read the save and turned it down, so it is certainly not stored. */
const isRefusal = (error: unknown): boolean =>
  error instanceof ApiError && error.status >= 400 && error.status < 500;

let lastClosing: Promise<unknown> = Promise.resolve();

/** Keeps the notebook in the frame, its draft in the browser and its stored copy in step. */
export class NotebookSession {
  readonly store = createStore<SessionState>(() => ({
    ...FRESH,
    isUnsaved: false,
    hasDraft: false,
    canSave: false,
    kernel: 'starting',
    cellType: 'code',
  }));
  readonly editor: Remote<Editor>;
  readonly #workspaceId: string;
  readonly #userId = expectedUser();
  #cells: Cell[] = [];
  /** Absent for a visitor, whose draft the next visitor would see. */
  #draft?: DraftWriter;
  /** Whether the frame is changing notebooks, so that its cells may not be those of `open`. */
  #isSwitching = false;
  #lastTask: Promise<unknown> = Promise.resolve();
  #nextSave?: number;
  #failures = 0;
  readonly #closing = new AbortController();

  constructor(workspaceId: string, editor: Remote<Editor>) {
    this.#workspaceId = workspaceId;
    this.editor = editor;
  }

  hear(message: FrameEvent): void {
    if (message.event === 'kernel') this.store.setState({ kernel: message.state });
    if (message.event === 'cell') this.store.setState({ cellType: message.type });
    if (message.event === 'save') void this.save('asked');
    if (message.event === 'blur' && this.#nextSave) void this.save('if needed');
    if (message.event === 'changed') this.#takeChanges(message.cells);
  }

  allowSaving(canSave: boolean): void {
    void this.#update({ canSave });
  }

  /** A failure is shown, and tried again unless the server has refused the notebook itself. */
  async save(when: 'asked' | 'if needed'): Promise<void> {
    await this.#inTurn(() => this.#save(when)).catch((error: unknown) => {
      if (when === 'asked') notifyError(error, 'The notebook was not saved');
    });
  }

  /** Saves the present notebook first, and stays on it if that fails. */
  open(load: Load): Promise<void> {
    return this.#inTurn(async () => {
      await this.#save('if needed');
      const source = await load(await this.drafts());
      // Typing can go on while the other one loads.
      await this.#save('if needed');
      await this.#show(source);
    });
  }

  /** Drops the unsaved work on show. */
  discardAndOpen(load: Load): Promise<void> {
    return this.#inTurn(() => this.#discardAndShow(load));
  }

  deleteAndOpen(load: Load): Promise<void> {
    return this.#inTurn(async () => {
      await deleteNotebook(this.#target);
      await this.#update({ isDeleted: true });
      await refreshNotebooks(this.#workspaceId);
      await this.#discardAndShow(load);
    });
  }

  rename(name: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#save(this.#state.open!.version ? 'if needed' : 'asked');
      const renamed = await renameNotebook({ ...this.#target, body: { name } });
      await this.#update({ open: { ...this.#state.open!, name: renamed.name } });
      await refreshNotebooks(this.#workspaceId);
    });
  }

  /** Takes in what others have saved, renamed or deleted, as far as the workspace's list shows it. */
  async follow(listed: NotebookSummary[]): Promise<void> {
    await this.#inTurn(async () => {
      const { open, isDeleted } = this.#state;
      if (!open?.version || isDeleted || this.#isSwitching) return;
      const stored = listed.find(({ id }) => id === open.id);
      if (!stored || stored.version > open.version || stored.name !== open.name) await this.#pull();
    }).catch(recheckAccess);
  }

  /** The user's other unsaved notebooks of this workspace. */
  async drafts(): Promise<Draft[]> {
    if (!this.#userId) return [];
    await Promise.race([lastClosing, new Promise((resolve) => setTimeout(resolve, HANDOVER_MS))]);
    return leftDrafts(draftShelf(this.#userId, this.#workspaceId));
  }

  /** The notebook as it is shown, saved or not. */
  asFile(): File {
    const { name, outline } = this.#state.open!;
    const json = JSON.stringify(withCells(outline, this.#cells), null, 1);
    return new File([json, '\n'], name, { type: 'application/x-ipynb+json' });
  }

  /** Tries one last save as the frame goes. What that cannot store stays in the draft. */
  close(): void {
    this.#closing.abort();
    lastClosing = this.save('if needed').then(() => this.#draft?.release());
  }

  get #state(): SessionState {
    return this.store.getState();
  }

  get #target(): { workspace_id: string; notebook_id: string } {
    return { workspace_id: this.#workspaceId, notebook_id: this.#state.open!.id };
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const turn = this.#lastTask.then(task);
    this.#lastTask = turn.catch(() => undefined);
    return turn;
  }

  /** A frame that has gone never answers, so a call to it fails when the session closes. */
  #inFrame<T>(call: () => Promise<T>): Promise<T> {
    const { signal } = this.#closing;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      void call()
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  #takeChanges(changes: CellChanges): void {
    const known = new Map(this.#cells.map((cell) => [cell.id, cell]));
    this.#cells = changes.map((cell) => (typeof cell === 'string' ? known.get(cell)! : cell));
    if (!this.#isSwitching) void this.#update({});
  }

  /** Changes the state, and brings the draft and the next save into line with it. */
  async #update(changes: Partial<SessionState>): Promise<void> {
    const { open, canSave, isDeleted } = { ...this.#state, ...changes };
    const cells = this.#cells;
    const isStorable = canSave && !isDeleted;
    const isUnsaved = open !== undefined && (isStorable ? needsSaving : hasNewText)(open, cells);
    this.store.setState({ ...changes, isUnsaved });
    if (isUnsaved && isStorable) this.#saveIn(AUTOSAVE_MS);
    const isWritten = await this.#draft?.write(isUnsaved ? { open, cells } : undefined);
    this.store.setState({ hasDraft: isWritten ?? false });
  }

  #saveIn(delayMs: number): void {
    if (this.#closing.signal.aborted) return;
    this.#nextSave ??= window.setTimeout(() => void this.save('if needed'), delayMs);
  }

  #cancelSave(): void {
    clearTimeout(this.#nextSave);
    this.#nextSave = undefined;
  }

  async #discardAndShow(load: Load): Promise<void> {
    const drafts = await this.drafts();
    const source = await load(drafts.filter(({ open }) => open.id !== this.#state.open!.id));
    void this.#draft?.write();
    await this.#show(source);
  }

  async #show(source: Source): Promise<void> {
    const draft = 'key' in source ? source : undefined;
    const open = 'key' in source ? source.open : openedFrom(source);
    void this.#draft?.release();
    this.#draft = undefined;
    this.#isSwitching = true;
    await this.#inFrame(() => this.editor.open(draft?.cells ?? open.base));
    this.#isSwitching = false;
    if (this.#userId) {
      const key = draft?.key ?? draftShelf(this.#userId, this.#workspaceId) + uuid();
      this.#draft = new DraftWriter(key);
    }
    this.#cancelSave();
    this.#failures = 0;
    const base = sharingCells(open.base, this.#cells);
    void this.#update({ ...FRESH, open: { ...open, base } });
    if (draft?.open.version) await this.#pull().catch(recheckAccess);
  }

  async #save(when: 'asked' | 'if needed'): Promise<void> {
    this.#cancelSave();
    const { open, canSave, isDeleted, isUnsaved } = this.#state;
    if (!open || this.#isSwitching) return;
    // Another tab may have signed in as someone else, under whose name this work must not be saved.
    if (expectedUser() !== this.#userId) return;
    if (when === 'asked') {
      if (!canSave) throw new Error('You have read-only access to this workspace.');
      if (isDeleted) await this.#update({ open: asNewNotebook(open), isDeleted: false });
    } else if (!canSave || isDeleted || !isUnsaved) {
      return this.store.setState({ failure: undefined });
    }
    try {
      await this.#push();
    } catch (error) {
      recheckAccess(error);
      this.#noteFailure(error as Error);
      throw error;
    }
    this.#failures = 0;
    this.store.setState({ failure: undefined });
  }

  #noteFailure(error: Error): void {
    const willRetry = !hasStatus(error, 400, 413);
    const message = error instanceof ApiError ? error.message : 'The server did not answer.';
    this.store.setState({ failure: { message, willRetry } });
    this.#cancelSave();
    if (willRetry) this.#saveIn(Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS));
  }

  /** Stores the cells on show, after merging in whatever the server has that is later. */
  async #push(): Promise<void> {
    let isBehind = this.#state.open!.unanswered.length > 0;
    for (;;) {
      if (isBehind) await this.#pull();
      const { open, isDeleted, isUnsaved } = this.#state;
      if (isDeleted || (open!.version && !isUnsaved)) return;

      // The attempt is in the draft before it is sent, in case the page closes before the answer.
      const attempt = newAttempt(this.#cells);
      const earlier = open!.unanswered.slice(-1);
      await this.#update({ open: { ...open!, unanswered: [...earlier, attempt] } });
      try {
        const saved = await storeAttempt(this.#workspaceId, open!, attempt);
        if (!open!.version) void refreshNotebooks(this.#workspaceId);
        return await this.#update({ open: saved });
      } catch (error) {
        if (isRefusal(error)) await this.#update({ open });
        isBehind = hasStatus(error, 409) || (hasStatus(error, 404) && open!.version !== undefined);
        if (!isBehind) throw error;
      }
    }
  }

  /** Merges the stored notebook into the cells on show. */
  async #pull(): Promise<void> {
    const open = this.#state.open!;
    const stored = await getNotebook(this.#target).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
      recheckAccess(error);
    });
    if (!stored) return this.#update({ isDeleted: open.version !== undefined });
    if (stored.version === open.version)
      return this.#update({ open: { ...open, name: stored.name } });

    // A save whose answer was lost is this user's own work, and must not be merged as another's.
    const landed = open.unanswered.find(({ id }) => stored.save_ids.includes(id));
    const theirs = openedFrom(stored);
    const clashes = await this.#inFrame(() =>
      this.editor.adopt(landed?.cells ?? open.base, theirs.base),
    );
    await this.#update({
      open: { ...theirs, base: sharingCells(theirs.base, this.#cells) },
      ...(clashes.length > 0 && { clashes }),
    });
  }
}
