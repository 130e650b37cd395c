import { Type } from 'typebox';
import {
  email,
  givenPassword,
  loginSchema,
  newPassword,
  registrationSchema,
  userSchema,
} from '../../model/api/accounts.ts';
import { tokenQuery } from '../../model/api/fields.ts';
import { invalid } from '../http/errors.ts';
import { clientAddress } from '../http/rateLimits.ts';
import { route } from '../http/route.ts';
import { mailWithLink, mailFailure, requireMailer } from './linkMails.ts';
import { hashPassword, passwordMatches, storePassword } from './passwords.ts';
import { resetPassword } from './recovery.ts';
import { registerUser } from './registration.ts';
import { endSession, startSession, wrongCredentials } from './sessions.ts';
import { readConfirmation, redeemReset } from './tokens.ts';
import { findUserByEmail, markEmailVerified, normaliseEmail, presentUser } from './users.ts';

export const register = route({
  method: 'POST',
  path: '/auth/user/',
  summary: 'Register, get a first workspace and sign in',
  permission: 'anyone',
  body: registrationSchema,
  response: userSchema,
  status: 201,
  async handle({ body, request, reply }, services) {
    await services.limits.spend('registration', clientAddress(request));
    const user = await registerUser(body, request, services);
    await startSession(reply, user, services);
    if (services.mailer)
      void services.mailer.send(await mailWithLink(user, 'verify_email', services));
    return presentUser(user);
  },
});

export const getUser = route({
  method: 'GET',
  path: '/auth/user/',
  summary: 'Get the signed-in user',
  permission: 'account',
  response: userSchema,
  handle: ({ user }) => presentUser(user),
});

export const logIn = route({
  method: 'POST',
  path: '/auth/login/',
  summary: 'Sign in',
  worksOnFullDisk: true,
  permission: 'anyone',
  body: loginSchema,
  response: userSchema,
  handle({ body, request, reply }, services) {
    const { db, limits } = services;
    const address = clientAddress(request);
    // Attempts are counted by account and address together, so that a stranger's guesses do not
    // lock the account's owner out.
    const account = `${address} ${normaliseEmail(body.email)}`;
    return limits.guard('passwordPerAddress', address, () =>
      limits.guard('passwordPerAccount', account, async () => {
        const user = await findUserByEmail(db, body.email);
        if (!(await passwordMatches(user, body.password)) || !user) throw wrongCredentials();
        await startSession(reply, user, services);
        return presentUser(user);
      }),
    );
  },
});

export const logOut = route({
  method: 'POST',
  path: '/auth/logout/',
  summary: 'Sign out',
  worksOnFullDisk: true,
  permission: 'anyone',
  handle: ({ reply }, services) => endSession(reply, services),
});

export const verifyEmail = route({
  method: 'POST',
  path: '/auth/verify/',
  summary: 'Confirm an e-mail address with a mailed token',
  permission: 'anyone',
  query: tokenQuery,
  response: Type.Object({ email: Type.String() }),
  handle: ({ query, request }, { db, limits }) =>
    limits.guard('token', clientAddress(request), async () => {
      const user = await markEmailVerified(db, await readConfirmation(db, query.token));
      return { email: user.email };
    }),
});

export const resendVerification = route({
  method: 'POST',
  path: '/auth/verify/resend/',
  summary: 'Mail a new confirmation link',
  permission: 'account',
  async handle({ user }, services) {
    const mailer = requireMailer(services);
    await services.limits.spend('mailPerRecipient', user.email);
    if (user.email_verified_at) return;
    if (!(await mailer.send(await mailWithLink(user, 'verify_email', services))))
      throw mailFailure();
  },
});

export const changePassword = route({
  method: 'POST',
  path: '/auth/password/change/',
  summary: 'Change the password, and sign out everywhere else',
  permission: 'account',
  body: Type.Object({ current_password: givenPassword, new_password: newPassword }),
  async handle({ user, body, reply }, services) {
    await services.limits.guard('passwordPerAccount', user.id, async () => {
      if (await passwordMatches(user, body.current_password)) return;
      throw invalid('current_password', 'This is not your current password');
    });
    const hash = await hashPassword(body.new_password);
    const changed = await services.db
      .transaction()
      .execute((trx) => storePassword(trx, user.id, hash));
    await startSession(reply, changed, services);
  },
});

export const requestPasswordReset = route({
  method: 'POST',
  path: '/auth/password/reset/',
  summary: 'Mail a link that resets a password',
  description: 'The answer is the same whether or not the address has an account.',
  permission: 'anyone',
  body: Type.Object({ email }),
  async handle({ body, request }, services) {
    const mailer = requireMailer(services);
    await services.limits.spend('mailPerAddress', clientAddress(request));
    await services.limits.spend('mailPerRecipient', normaliseEmail(body.email));
    // The answer does not wait for the mail, whose timing or failure would reveal who has an
    // account.
    if (!(await mailer.isWorking())) throw mailFailure();
    const user = await findUserByEmail(services.db, body.email);
    if (user && !user.disabled_at)
      void mailer.send(await mailWithLink(user, 'reset_password', services));
  },
});

export const confirmPasswordReset = route({
  method: 'POST',
  path: '/auth/password/reset/confirm/',
  summary: 'Set a password with a mailed token, and sign in',
  description:
    "It ends the account's sign-ins, API keys and invites. If the address was never confirmed, the account's workspaces also become private and lose their collaborators.",
  permission: 'anyone',
  body: Type.Object({ ...tokenQuery.properties, new_password: newPassword }),
  response: userSchema,
  async handle({ body, request, reply }, services) {
    const { db, limits } = services;
    const userId = await limits.guard('token', clientAddress(request), () =>
      redeemReset(db, body.token),
    );
    const user = await resetPassword(db, userId, body.new_password, 'mailed link');
    await startSession(reply, user, services);
    return presentUser(user);
  },
});
