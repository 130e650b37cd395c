import { useSearchParams } from 'wouter';
import type { User } from '../../model/api/accounts.ts';
import { logOut } from '../api/accounts.ts';
import { queryClient, USER_KEY } from '../api/queryClient.ts';
import { flushPreferences } from '../preferences/store.ts';

/** Forgets whatever was fetched for the previous user. */
export function becomeUser(user: User): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== USER_KEY[0] });
  queryClient.setQueryData(USER_KEY, user);
}

export async function signOut(): Promise<void> {
  await flushPreferences();
  await logOut();
  location.reload();
}

/** The sign-in screen, set to come back to the present address. */
export function signInAddress(): string {
  const next = location.pathname + location.search + location.hash;
  return next === '/app' ? '~/login' : `~/login?${new URLSearchParams({ next })}`;
}

/** Where a sign-in leads: to the invite or the page that asked for it, and never off this site. */
export function useDestination(): string {
  const [query] = useSearchParams();
  const invite = query.get('invite');
  if (invite) return `/?${new URLSearchParams({ invite })}`;
  const next = query.get('next');
  return next?.startsWith('/app/') ? next : '/app';
}
