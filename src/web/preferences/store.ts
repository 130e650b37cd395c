import { replaceEqualDeep } from '@tanstack/react-query';
import { produce } from 'immer';
import { create } from 'zustand';
import {
  changesBetween,
  withChanges,
  type PreferenceChange,
} from '../../model/preferenceChanges.ts';
import type { Preferences } from '../../model/preferences.ts';
import { changePreferences, getPreferences } from '../api/accounts.ts';
import { expectedUser } from '../api/client.ts';
import { notifyError } from '../api/notifications.ts';
import { parsePreferences } from './parse.ts';
import { createSaveSchedule } from './saveSchedule.ts';

const VISITOR_KEY = 'visitorPreferences';
/** Browsers refuse larger bodies on requests that outlive their page. */
const MAX_KEEPALIVE_BYTES = 60_000;

/**
 * The preferences, which are loaded before any screen of a workspace shows. Read them with a
 * selector.
 */
export const usePreferences = create<Preferences>(() => parsePreferences(null));

/** Whose preferences the store holds: a user's id, null for a visitor, and undefined before loading. */
let owner: string | null | undefined;
/** The changes that are not yet known to be stored, by their path, from the oldest to the newest. */
const unsaved = new Map<string, PreferenceChange>();
let requestsUnderWay = 0;

/** Stores any changes, and returns all the preferences as they are then stored. */
async function exchange(
  userId: string | null,
  changes: PreferenceChange[],
): Promise<string | null> {
  if (userId === null) {
    const json = withChanges(localStorage.getItem(VISITOR_KEY), changes);
    if (changes.length > 0) localStorage.setItem(VISITOR_KEY, json);
    return json;
  }
  if (changes.length === 0) return (await getPreferences()).preferences;
  const body = { changes };
  const keepalive = new Blob([JSON.stringify(body)]).size < MAX_KEEPALIVE_BYTES;
  return (await changePreferences({ body }, { keepalive })).preferences;
}

/** Sends this tab's changes, and takes in those of other tabs. */
async function synchronise(isUrgent = false): Promise<void> {
  // One request goes at a time, or an older value could arrive last.
  if (owner === undefined || (requestsUnderWay > 0 && !isUrgent)) return;
  // Until the next user's preferences have loaded, these must not be saved as theirs.
  if (owner !== (expectedUser() ?? null)) return;
  const userId = owner;
  const sent = new Map(unsaved);
  requestsUnderWay++;
  try {
    const stored = await exchange(userId, [...sent.values()]);
    if (owner !== userId) return;
    for (const [key, change] of sent) if (unsaved.get(key) === change) unsaved.delete(key);
    const merged = parsePreferences(withChanges(stored, [...unsaved.values()]));
    usePreferences.setState(replaceEqualDeep(usePreferences.getState(), merged), true);
  } catch (error) {
    if (sent.size > 0) return notifyError(error, 'Your settings were not saved');
  } finally {
    requestsUnderWay--;
  }
  if (unsaved.size > 0) scheduleSave();
}

const scheduleSave = createSaveSchedule(() => void synchronise());
addEventListener('pagehide', () => void flushPreferences());
for (const type of ['focus', 'online']) addEventListener(type, () => void synchronise());

/** Applies `change` to an immer draft, and saves what it changed. */
export function updatePreferences(change: (draft: Preferences) => void): void {
  const before = usePreferences.getState();
  const after = produce(before, (draft) => void change(draft));
  if (after === before) return;
  usePreferences.setState(after, true);
  for (const each of changesBetween(before, after)) {
    const key = JSON.stringify(each.path);
    unsaved.delete(key);
    unsaved.set(key, each);
  }
  scheduleSave();
}

export async function loadPreferences(userId: string | null): Promise<void> {
  const stored = await exchange(userId, []);
  if (userId !== owner) unsaved.clear();
  owner = userId;
  usePreferences.setState(parsePreferences(withChanges(stored, [...unsaved.values()])), true);
}

/** Sends the waiting changes now, while the user is still signed in. */
export async function flushPreferences(): Promise<void> {
  if (unsaved.size > 0) await synchronise(true);
}
