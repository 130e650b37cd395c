import type { Remote } from 'comlink';
import type { NotebookSummary } from '../../model/api/notebooks.ts';
import { withCells } from '../../model/notebook/content.ts';
import type { Editor, EditorEvent } from '../../model/notebook/editorProtocol.ts';
import { ApiError, expectedUser, hasStatus } from '../api/client.ts';
import { deleteNotebook, refreshNotebooks, renameNotebook } from '../api/notebooks.ts';
import { notifyError } from '../api/notifications.ts';
import { recheckAccess } from '../api/queryClient.ts';
import { draftKeyPrefix, unclaimedDrafts, type Draft } from './drafts.ts';
import { EditorConnection } from './editorConnection.ts';
import type { LoadedNotebook, NotebookLoader } from './loaders.ts';
import { SaveTimer } from './saveTimer.ts';
import { asNewNotebook, openedFrom } from './storedNotebook.ts';
import { pull, push } from './synchronise.ts';
import { WorkingCopy } from './workingCopy.ts';

/** A new session waits at most this long for the last save of the session before it. */
const HANDOVER_MS = 3000;

let lastClosing: Promise<unknown> = Promise.resolve();

/** Opens, saves, renames and deletes the notebooks of one editor, one operation at a time. */
export class NotebookSession {
  readonly editor: Remote<Editor>;
  readonly store: WorkingCopy['store'];
  readonly #connection: EditorConnection;
  readonly #copy: WorkingCopy;
  readonly #timer = new SaveTimer(() => void this.save('if needed'));
  #lastTask: Promise<unknown> = Promise.resolve();

  constructor(workspaceId: string, editor: Remote<Editor>) {
    this.editor = editor;
    this.#connection = new EditorConnection(editor);
    this.#copy = new WorkingCopy(workspaceId, this.#connection, this.#timer);
    this.store = this.#copy.store;
  }

  handleEvent(message: EditorEvent): void {
    if (message.event === 'kernel') this.store.setState({ kernel: message.state });
    if (message.event === 'cell') this.store.setState({ cellType: message.type });
    if (message.event === 'save') void this.save('asked');
    if (message.event === 'blur' && this.#timer.isScheduled) void this.save('if needed');
    if (message.event === 'changed') {
      this.#connection.applyChanges(message.cells);
      if (!this.#connection.isSwitching) void this.#copy.update();
    }
  }

  allowSaving(canSave: boolean): void {
    void this.#copy.update({ canSave });
  }

  /** A save that fails is shown, and is tried again unless the server has refused its content. */
  async save(when: 'asked' | 'if needed'): Promise<void> {
    await this.#enqueue(() => this.#save(when)).catch((error: unknown) => {
      if (when === 'asked') notifyError(error, 'The notebook was not saved');
    });
  }

  /** Opens another notebook. The present one is saved first, and stays open if that fails. */
  open(load: NotebookLoader): Promise<void> {
    return this.#enqueue(async () => {
      await this.#save('if needed');
      const loaded = await load(await this.drafts());
      // The user may have gone on typing while the other notebook loaded.
      await this.#save('if needed');
      await this.#show(loaded);
    });
  }

  /** Opens another notebook, and drops the unsaved work in the present one. */
  discardAndOpen(load: NotebookLoader): Promise<void> {
    return this.#enqueue(() => this.#discardAndShow(load));
  }

  deleteAndOpen(load: NotebookLoader): Promise<void> {
    return this.#enqueue(async () => {
      await deleteNotebook(this.#copy.pathParameters);
      await this.#copy.update({ isDeleted: true });
      await refreshNotebooks(this.#copy.workspaceId);
      await this.#discardAndShow(load);
    });
  }

  rename(name: string): Promise<void> {
    const copy = this.#copy;
    return this.#enqueue(async () => {
      await this.#save(copy.state.open!.version ? 'if needed' : 'asked');
      const renamed = await renameNotebook({ ...copy.pathParameters, body: { name } });
      await copy.update({ open: { ...copy.state.open!, name: renamed.name } });
      await refreshNotebooks(copy.workspaceId);
    });
  }

  /** Takes in what others have saved, renamed or deleted, as far as the workspace's list shows it. */
  async catchUp(listed: NotebookSummary[]): Promise<void> {
    await this.#enqueue(async () => {
      const { open, isDeleted } = this.#copy.state;
      if (!open?.version || isDeleted || this.#connection.isSwitching) return;
      const stored = listed.find(({ id }) => id === open.id);
      const hasChanged = !stored || stored.version > open.version || stored.name !== open.name;
      if (hasChanged) await pull(this.#copy);
    }).catch(recheckAccess);
  }

  /** Lists the user's other unsaved notebooks of this workspace. */
  async drafts(): Promise<Draft[]> {
    const { userId, workspaceId } = this.#copy;
    if (!userId) return [];
    await Promise.race([lastClosing, new Promise((resolve) => setTimeout(resolve, HANDOVER_MS))]);
    return unclaimedDrafts(draftKeyPrefix(userId, workspaceId));
  }

  /** Makes an .ipynb file of the notebook as it is shown, whether or not it is saved. */
  asFile(): File {
    const { name, outline } = this.#copy.state.open!;
    const json = JSON.stringify(withCells(outline, this.#connection.cells), null, 1);
    return new File([json, '\n'], name, { type: 'application/x-ipynb+json' });
  }

  /** Tries one last save as the editor closes. Whatever that cannot store stays in the draft. */
  close(): void {
    this.#connection.close();
    this.#timer.stop();
    lastClosing = this.save('if needed').then(() => this.#copy.releaseDraft());
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    const done = this.#lastTask.then(task);
    this.#lastTask = done.catch(() => undefined);
    return done;
  }

  async #discardAndShow(load: NotebookLoader): Promise<void> {
    const drafts = await this.drafts();
    const loaded = await load(drafts.filter(({ open }) => open.id !== this.#copy.state.open!.id));
    this.#copy.deleteDraft();
    await this.#show(loaded);
  }

  async #show(loaded: LoadedNotebook): Promise<void> {
    const isDraft = 'key' in loaded;
    if (!isDraft) return this.#copy.show(openedFrom(loaded));
    await this.#copy.show(loaded.open, loaded);
    if (loaded.open.version) await pull(this.#copy).catch(recheckAccess);
  }

  async #save(when: 'asked' | 'if needed'): Promise<void> {
    this.#timer.cancel();
    const { open, canSave, isDeleted, isUnsaved } = this.#copy.state;
    if (!open || this.#connection.isSwitching) return;
    // Another tab may have signed in as someone else, under whose name this work must not be saved.
    if (expectedUser() !== this.#copy.userId) return;
    if (when === 'asked') {
      if (!canSave) throw new Error('You have read-only access to this workspace.');
      if (isDeleted) await this.#copy.update({ open: asNewNotebook(open), isDeleted: false });
    } else if (!canSave || isDeleted || !isUnsaved) {
      return this.store.setState({ failure: undefined });
    }
    try {
      await push(this.#copy);
    } catch (error) {
      recheckAccess(error);
      this.#handleFailure(error);
      throw error;
    }
    this.#timer.resetRetryDelay();
    this.store.setState({ failure: undefined });
  }

  #handleFailure(error: unknown): void {
    const willRetry = !hasStatus(error, 400, 413);
    const message = error instanceof ApiError ? error.message : 'The server did not answer.';
    this.store.setState({ failure: { message, willRetry } });
    this.#timer.cancel();
    if (willRetry) this.#timer.scheduleRetry();
  }
}
