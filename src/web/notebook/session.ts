import type { Remote } from 'comlink';
import { createStore } from 'zustand';
import type { NewNotebook, Notebook } from '../../model/api/notebooks.ts';
import { withCells, type Cell } from '../../model/notebook/content.ts';
import type { Editor, FrameEvent, KernelState } from '../../model/notebook/frame.ts';
import { deleteNotebook, refreshNotebooks, renameNotebook } from '../api/notebooks.ts';
import { notifyError, notifySuccess } from '../api/notifications.ts';
import { recheckAccess } from '../api/queryClient.ts';
import { needsSaving, showNotebook, storeNotebook, type OpenNotebook } from './storedNotebook.ts';

const AUTOSAVE_MS = 3000;

export interface SessionState {
  open?: OpenNotebook;
  saving: 'idle' | 'pending' | 'failed';
  canSave: boolean;
  kernel: KernelState;
  cellType: Cell['cell_type'];
}

/** Keeps the notebook in the frame and its stored copy in step. */
export class NotebookSession {
  readonly store = createStore<SessionState>(() => ({
    saving: 'idle',
    canSave: false,
    kernel: 'starting',
    cellType: 'code',
  }));
  readonly editor: Remote<Editor>;
  readonly #workspaceId: string;
  #lastTask: Promise<unknown> = Promise.resolve();
  #autosave?: number;

  constructor(workspaceId: string, editor: Remote<Editor>) {
    this.#workspaceId = workspaceId;
    this.editor = editor;
  }

  hear(message: FrameEvent): void {
    if (message.event === 'kernel') this.store.setState({ kernel: message.state });
    if (message.event === 'cell') this.store.setState({ cellType: message.type });
    if (message.event === 'save') void this.save('asked');
    if (message.event === 'blur' && this.#autosave) void this.save('if needed');
    if (message.event === 'changed' && this.store.getState().canSave) {
      this.#autosave ??= window.setTimeout(() => void this.save('if needed'), AUTOSAVE_MS);
      if (this.store.getState().saving === 'idle') this.store.setState({ saving: 'pending' });
    }
  }

  /** A failure is shown, and the next change tries again. */
  async save(when: 'asked' | 'if needed'): Promise<void> {
    const alreadyTold = when === 'if needed' && this.store.getState().saving === 'failed';
    await this.#inTurn(() => this.#save(when)).catch((error: unknown) => {
      recheckAccess(error);
      if (!alreadyTold) notifyError(error, 'The notebook was not saved');
    });
  }

  /** Saves the present notebook first, and stays on it if that fails. */
  open(load: () => Notebook | NewNotebook | Promise<Notebook | NewNotebook>): Promise<void> {
    return this.#inTurn(async () => {
      await this.#save('if needed');
      const source = await load();
      // Typing can go on while the other one loads.
      await this.#save('if needed');
      await this.#show(source);
    });
  }

  rename(name: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#save('asked');
      const open = this.store.getState().open!;
      const renamed = await renameNotebook({ ...this.#target(open), body: { name } });
      this.store.setState({ open: { ...open, name: renamed.name } });
      await refreshNotebooks(this.#workspaceId);
    });
  }

  deleteAndOpen(load: () => Promise<Notebook | NewNotebook>): Promise<void> {
    return this.#inTurn(async () => {
      await deleteNotebook(this.#target(this.store.getState().open!));
      await refreshNotebooks(this.#workspaceId);
      await this.#show(await load());
    });
  }

  /** The notebook as it is shown, saved or not. */
  async asFile(): Promise<File> {
    const { name, content } = this.store.getState().open!;
    const json = JSON.stringify(withCells(content, await this.editor.cells()), null, 1);
    return new File([json, '\n'], name, { type: 'application/x-ipynb+json' });
  }

  #target({ stored }: OpenNotebook): { workspace_id: string; notebook_id: string } {
    return { workspace_id: this.#workspaceId, notebook_id: stored!.id };
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const turn = this.#lastTask.then(task);
    this.#lastTask = turn.catch(() => undefined);
    return turn;
  }

  #cancelAutosave(): void {
    clearTimeout(this.#autosave);
    this.#autosave = undefined;
  }

  async #show(source: Notebook | NewNotebook): Promise<void> {
    const open = await showNotebook(this.editor, source);
    this.#cancelAutosave();
    this.store.setState({ open, saving: 'idle' });
  }

  async #save(when: 'asked' | 'if needed'): Promise<void> {
    const { open, canSave } = this.store.getState();
    if (!open) return;
    if (!canSave && when === 'asked')
      throw new Error('You have read-only access to this workspace.');
    const cells = await this.editor.cells();
    this.#cancelAutosave();
    try {
      if (canSave && (when === 'asked' || needsSaving(open, cells))) await this.#store(open, cells);
    } catch (error) {
      this.store.setState({ saving: 'failed' });
      throw error;
    }
    this.store.setState({ saving: this.#autosave ? 'pending' : 'idle' });
  }

  async #store(open: OpenNotebook, cells: Cell[]): Promise<void> {
    const saved = await storeNotebook(this.#workspaceId, open, cells);
    if (saved.base !== cells) {
      await this.editor.adopt(cells, saved.base);
      notifySuccess('Changes that someone else saved have been merged in.');
    }
    this.store.setState({ open: saved });
    if (saved.stored?.id !== open.stored?.id) void refreshNotebooks(this.#workspaceId);
  }
}
