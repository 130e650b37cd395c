import { v4 as uuid } from 'uuid';
import { createStore } from 'zustand';
import type { Cell } from '../../model/notebook/content.ts';
import type { KernelState } from '../../model/notebook/editorProtocol.ts';
import { expectedUser } from '../api/client.ts';
import { draftKeyPrefix, DraftWriter, type Draft } from './drafts.ts';
import type { EditorConnection } from './editorConnection.ts';
import type { SaveTimer } from './saveTimer.ts';
import { hasNewText, needsSaving, sharingCells, type OpenNotebook } from './storedNotebook.ts';

export interface SessionState {
  open?: OpenNotebook;
  /** Whether the editor's cells hold work that the server does not have. */
  isUnsaved: boolean;
  /** Whether the browser has that work as a draft. */
  hasDraft: boolean;
  /** The reason why the last save failed. It is cleared when a save succeeds. */
  failure?: { message: string; willRetry: boolean };
  /** Whether someone has deleted the stored notebook. Only the Save button then stores it again. */
  isDeleted: boolean;
  /** The positions, counted from 1, of the cells in which a merge kept a line twice. */
  conflicts: number[];
  canSave: boolean;
  kernel: KernelState;
  cellType: Cell['cell_type'];
}

const NO_NOTICES = { failure: undefined, isDeleted: false, conflicts: [] };

/** The notebook as this tab has it. Each change is written to a draft, and schedules a save. */
export class WorkingCopy {
  readonly store = createStore<SessionState>(() => ({
    ...NO_NOTICES,
    isUnsaved: false,
    hasDraft: false,
    canSave: false,
    kernel: 'starting',
    cellType: 'code',
  }));
  readonly workspaceId: string;
  readonly userId = expectedUser();
  readonly connection: EditorConnection;
  readonly #timer: SaveTimer;
  /** A visitor has no draft, because the next visitor would see it. */
  #draft?: DraftWriter;

  constructor(workspaceId: string, connection: EditorConnection, timer: SaveTimer) {
    this.workspaceId = workspaceId;
    this.connection = connection;
    this.#timer = timer;
  }

  get state(): SessionState {
    return this.store.getState();
  }

  /** The ids by which the API's paths name the open notebook. */
  get pathParameters(): { workspace_id: string; notebook_id: string } {
    return { workspace_id: this.workspaceId, notebook_id: this.state.open!.id };
  }

  /** Changes the state, and brings the draft and the next save into line with it. */
  async update(changes: Partial<SessionState> = {}): Promise<void> {
    const { open, canSave, isDeleted } = { ...this.state, ...changes };
    const { cells } = this.connection;
    const isStorable = canSave && !isDeleted;
    const isUnsaved = open !== undefined && (isStorable ? needsSaving : hasNewText)(open, cells);
    this.store.setState({ ...changes, isUnsaved });
    if (isUnsaved && isStorable) this.#timer.schedule();
    const isWritten = await this.#draft?.write(isUnsaved ? { open, cells } : undefined);
    this.store.setState({ hasDraft: isWritten ?? false });
  }

  /** Puts another notebook into the editor, with the unsaved cells of its draft if it has one. */
  async show(open: OpenNotebook, draft?: Draft): Promise<void> {
    void this.releaseDraft();
    this.#draft = undefined;
    await this.connection.open(draft?.cells ?? open.base);
    if (this.userId) {
      const key = draft?.key ?? draftKeyPrefix(this.userId, this.workspaceId) + uuid();
      this.#draft = new DraftWriter(key);
    }
    this.#timer.cancel();
    this.#timer.resetRetryDelay();
    const base = sharingCells(open.base, this.connection.cells);
    void this.update({ ...NO_NOTICES, open: { ...open, base } });
  }

  deleteDraft(): void {
    void this.#draft?.write();
  }

  /** Writes the draft for the last time, and lets other tabs open it. */
  async releaseDraft(): Promise<void> {
    await this.#draft?.release();
  }
}
