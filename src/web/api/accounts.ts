import { queryOptions } from '@tanstack/react-query';
import type { User } from '../../model/api/accounts.ts';
import { EXPECTED_USER_HEADER } from '../../model/accountRules.ts';
import { expectedUser, expectUser, hasStatus } from './client.ts';
import { endpoint } from './endpoint.ts';
import { clearNotifications, notifyInfo } from './notifications.ts';
import { queryClient, USER_KEY } from './queryClient.ts';

const getUser = endpoint('getUser', 'GET', '/auth/user/');

/** Gives the user whom the cookie belongs to, even if this tab expects someone else. */
async function getCookieUser(): Promise<User | null> {
  const headers = { [EXPECTED_USER_HEADER]: '' };
  try {
    return await getUser(undefined, { headers });
  } catch (error) {
    if (hasStatus(error, 403)) return null;
    throw error;
  }
}

/** Makes all later calls as `user`, and drops whatever was fetched for anyone else. */
export function switchCallsTo(user: User | null): void {
  if (user?.id === expectedUser()) return;
  expectUser(user?.id);
  clearNotifications();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== USER_KEY[0] });
}

/** The signed-in user, or null when nobody is signed in. */
export const userQuery = queryOptions({
  queryKey: USER_KEY,
  async queryFn({ signal }) {
    const user = await getCookieUser();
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

export const register = endpoint('register', 'POST', '/auth/user/', ['body']);
export const logIn = endpoint('logIn', 'POST', '/auth/login/', ['body']);
export const logOut = endpoint('logOut', 'POST', '/auth/logout/');

export const verifyEmail = endpoint('verifyEmail', 'POST', '/auth/verify/', ['token']);
export const resendVerification = endpoint('resendVerification', 'POST', '/auth/verify/resend/');

export const changePassword = endpoint('changePassword', 'POST', '/auth/password/change/', [
  'body',
]);
export const requestPasswordReset = endpoint(
  'requestPasswordReset',
  'POST',
  '/auth/password/reset/',
  ['body'],
);
export const confirmPasswordReset = endpoint(
  'confirmPasswordReset',
  'POST',
  '/auth/password/reset/confirm/',
  ['body'],
);

export const getPreferences = endpoint('getPreferences', 'GET', '/me/preferences/');
export const changePreferences = endpoint('changePreferences', 'PATCH', '/me/preferences/', [
  'body',
]);
