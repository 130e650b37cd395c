import { queryOptions } from '@tanstack/react-query';
import type { Registration, StoredPreferences, User } from '../../model/api/accounts.ts';
import type { PreferenceChange } from '../../model/preferenceChanges.ts';
import { endpoint, hasStatus } from './client.ts';
import { USER_KEY } from './queryClient.ts';

const getUser = endpoint<User>('getUser', 'GET', '/auth/user/');

/** Null when nobody is signed in. */
export const userQuery = queryOptions({
  queryKey: USER_KEY,
  queryFn: () => getUser().catch((error) => (hasStatus(error, 403) ? null : Promise.reject(error))),
  staleTime: 5 * 60_000,
});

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
