/**
 * The ids of the drafts that belong to this tab. They are in session storage only during a reload,
 * because a duplicated tab gets a copy of that storage and must not take them for its own.
 */
const STORAGE_KEY = 'drafts.claimed';

export const tabClaims = new Set(sessionStorage.getItem(STORAGE_KEY)?.split(' '));

sessionStorage.removeItem(STORAGE_KEY);
addEventListener('beforeunload', () =>
  sessionStorage.setItem(STORAGE_KEY, [...tabClaims].join(' ')),
);
