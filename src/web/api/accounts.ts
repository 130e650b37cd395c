import { queryOptions } from '@tanstack/react-query';
import type { Registration, StoredPreferences, User } from '../../model/api/accounts.ts';
import type { PreferenceChange } from '../../model/preferenceChanges.ts';
import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import { endpoint, expectedUser, expectUser, hasStatus, request } from './client.ts';
import { clearNotifications, notifyInfo } from './notifications.ts';
import { queryClient, USER_KEY } from './queryClient.ts';

/** Whoever the cookie belongs to, even if this tab expects someone else. */
async function getUser(): Promise<User | null> {
  const headers = { [EXPECTED_USER_HEADER]: '' };
  try {
    return await request<User>('GET', '/auth/user/', { headers });
  } catch (error) {
    if (hasStatus(error, 403)) return null;
    throw error;
  }
}

/** Makes later calls as `user`, and forgets whatever was fetched for anyone else. */
export function switchCallsTo(user: User | null): void {
  if (user?.id === expectedUser()) return;
  expectUser(user?.id);
  clearNotifications();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== USER_KEY[0] });
}

/** Null when nobody is signed in. */
export const userQuery = queryOptions({
  queryKey: USER_KEY,
  async queryFn({ signal }) {
    const user = await getUser();
    if (signal.aborted) return user;
    const before = queryClient.getQueryData<User | null>(USER_KEY);
    switchCallsTo(user);
    if (before && before.id !== user?.id) notifyUserChange(user);
    return user;
  },
  staleTime: 5 * 60_000,
});

function notifyUserChange(user: User | null): void {
  notifyInfo(user ? `This browser is now signed in as ${user.email}.` : 'Your sign-in has ended.');
}

const post = <Answer, Body>(name: string, path: string): ((body: Body) => Promise<Answer>) => {
  const call = endpoint<Answer, { body: Body }>(name, 'POST', path, ['body']);
  return (body) => call({ body });
};

export const register = post<User, Registration>('register', '/auth/user/');
export const logIn = post<User, { email: string; password: string }>('logIn', '/auth/login/');
export const logOut = endpoint<void>('logOut', 'POST', '/auth/logout/');

export const verifyEmail = endpoint<{ email: string }, { token: string }>(
  'verifyEmail',
  'POST',
  '/auth/verify/',
  ['token'],
);
export const resendVerification = endpoint<void>(
  'resendVerification',
  'POST',
  '/auth/verify/resend/',
);

export const changePassword = post<void, { current_password: string; new_password: string }>(
  'changePassword',
  '/auth/password/change/',
);
export const requestPasswordReset = post<void, { email: string }>(
  'requestPasswordReset',
  '/auth/password/reset/',
);
export const confirmPasswordReset = post<User, { token: string; new_password: string }>(
  'confirmPasswordReset',
  '/auth/password/reset/confirm/',
);

export const getPreferences = endpoint<StoredPreferences>(
  'getPreferences',
  'GET',
  '/me/preferences/',
);
export const changePreferences = endpoint<
  StoredPreferences,
  { body: { changes: PreferenceChange[] } }
>('changePreferences', 'PATCH', '/me/preferences/', ['body']);
