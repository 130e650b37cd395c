import { useSearchParams } from 'wouter';
import type { User } from '../../model/api/accounts.ts';
import { logOut, switchCallsTo } from '../api/accounts.ts';
import { queryClient, tellOtherTabs, USER_KEY } from '../api/queryClient.ts';
import { flushPreferences } from '../preferences/store.ts';

/** Switches the app to the user who has just signed in through this tab. */
export function becomeUser(user: User): void {
  void queryClient.cancelQueries({ queryKey: USER_KEY });
  switchCallsTo(user);
  queryClient.setQueryData(USER_KEY, user);
  tellOtherTabs();
}

export async function signOut(): Promise<void> {
  await flushPreferences();
  await logOut();
  tellOtherTabs();
  location.reload();
}

/** The address of the sign-in screen, which afterwards returns to the present address. */
export function signInAddress(): string {
  const next = location.pathname + location.search + location.hash;
  return next === '/app' ? '~/login' : `~/login?${new URLSearchParams({ next })}`;
}

/**
 * The address to open after a sign-in: the invite or the page that asked for it, never another
 * site.
 */
export function useDestination(): string {
  const [query] = useSearchParams();
  const invite = query.get('invite');
  if (invite) return `/?${new URLSearchParams({ invite })}`;
  const next = query.get('next');
  return next?.startsWith('/app/') ? next : '/app';
}
