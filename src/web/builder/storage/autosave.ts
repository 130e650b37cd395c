/** Keeps the drawing in the browser's IndexedDB, which unlike local storage holds images and large drawings. */
import { createStore, get, promisifyRequest } from 'idb-keyval';
import type { ReplicaFile } from '../../../model/replica/schema.ts';
import { writeReplica } from '../../../model/replica/write.ts';
import { notifyError } from '../../api/notifications.ts';
import { createEditor, settledReplica, type Editor, type EditorState } from '../editor/state.ts';
import { replicaFrom } from './replicaFiles.ts';

interface Saved extends Pick<EditorState, 'view' | 'options' | 'background'> {
  file: ReplicaFile;
}

const INTERVAL_MS = 3000;

const keyOf = (owner: string): string => `replica-builder/${owner}`;

const store = createStore('keyval-store', 'keyval');

/** A page that is being left never gets to commit a transaction by itself. */
function keep(owner: string, saved: Saved): Promise<void> {
  return store('readwrite', (drawings) => {
    drawings.put(saved, keyOf(owner));
    drawings.transaction.commit();
    return promisifyRequest<void>(drawings.transaction);
  });
}

export async function restoreEditor(owner: string): Promise<Editor> {
  const editor = createEditor();
  try {
    const saved = await get<Saved>(keyOf(owner), store);
    if (saved) {
      const { file, ...settings } = saved;
      editor.setState({ ...settings, replica: replicaFrom(file) });
    }
  } catch (error) {
    notifyError(error, 'The last drawing could not be restored');
  }
  return editor;
}

/** Saves what has changed every few seconds, and on leaving. Returns the function that stops it. */
export function startAutosave(editor: Editor, owner: string): () => void {
  const partsOf = (state: EditorState): unknown[] => [
    settledReplica(state),
    state.view,
    state.options,
    state.background,
  ];
  let saved = partsOf(editor.getState());
  let warned = false;

  function save(): void {
    const state = editor.getState();
    const parts = partsOf(state);
    if (state.tool.name === 'dragging' || parts.every((part, i) => part === saved[i])) return;
    saved = parts;
    const { view, options, background } = state;
    keep(owner, { file: writeReplica(state.replica), view, options, background }).catch((error) => {
      if (!warned) notifyError(error, 'The drawing cannot be kept in this browser');
      warned = true;
    });
  }

  const timer = setInterval(save, INTERVAL_MS);
  document.addEventListener('visibilitychange', save);
  // A reloading page is hidden only once its successor may already be reading.
  addEventListener('beforeunload', save);
  return () => {
    clearInterval(timer);
    document.removeEventListener('visibilitychange', save);
    removeEventListener('beforeunload', save);
    save();
  };
}
