import { produce } from 'immer';
import { create } from 'zustand';
import type { Preferences } from '../../model/preferences.ts';
import { getPreferences, savePreferences } from '../api/accounts.ts';
import { notifyError } from '../api/notifications.ts';
import { parsePreferences } from './parse.ts';
import { createSaveSchedule } from './saveSchedule.ts';

const VISITOR_KEY = 'visitorPreferences';
/** Browsers refuse larger bodies on requests that outlive their page. */
const KEEPALIVE_BYTES = 60_000;

/** Loaded before any screen of a workspace shows. Read it with a selector. */
export const usePreferences = create<Preferences>(() => parsePreferences(null));

/** Whose preferences the store holds: a user's id, or null for a visitor with no account. */
let owner: string | null = null;
let unsaved = false;
let saving = false;

async function save(leavingPage = false): Promise<void> {
  // One request at a time, or an older value could arrive last.
  if (!unsaved || (saving && !leavingPage)) return;
  const preferences = JSON.stringify(usePreferences.getState());
  unsaved = false;
  if (owner === null) return localStorage.setItem(VISITOR_KEY, preferences);

  const body = { preferences };
  const keepalive = new Blob([JSON.stringify(body)]).size < KEEPALIVE_BYTES;
  saving = true;
  try {
    await savePreferences({ body }, { keepalive });
  } catch (error) {
    unsaved = true;
    return notifyError(error, 'Your settings were not saved');
  } finally {
    saving = false;
  }
  if (unsaved) scheduleSave();
}

const scheduleSave = createSaveSchedule(() => void save());
addEventListener('pagehide', () => void save(true));

/** Applies `change` to an immer draft, and saves the result. */
export function updatePreferences(change: (draft: Preferences) => void): void {
  const before = usePreferences.getState();
  const after = produce(before, (draft) => void change(draft));
  if (after === before) return;
  usePreferences.setState(after, true);
  unsaved = true;
  scheduleSave();
}

export async function loadPreferences(userId: string | null): Promise<void> {
  unsaved = false;
  const json = userId ? (await getPreferences()).preferences : localStorage.getItem(VISITOR_KEY);
  owner = userId;
  usePreferences.setState(parsePreferences(json), true);
}

/** Sends a waiting change now, while the session still stands. */
export function flushPreferences(): Promise<void> {
  return save(true);
}
