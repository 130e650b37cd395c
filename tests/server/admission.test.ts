import { afterAll, expect, test } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';
import { newStoreSettings, storedIds } from '../support/clusterSettings.ts';
import { hdf5File } from '../support/hdf5.ts';
import {
  Client,
  PASSWORD,
  register,
  registrationForm,
  succeed,
  type Account,
} from '../support/serverClient.ts';
import { createKey } from '../support/serverPermissions.ts';
import { runCommand, startBuiltServer } from '../support/serverProcess.ts';

const env = { ...(await newStoreSettings()), SEPARATRIX_PUBLIC_URL: 'https://spx.example.org' };
let server = await startBuiltServer(env);
afterAll(() => server.stop());

const run = async (...words: string[]) =>
  (await runCommand(words, { ...env, SEPARATRIX_DATA_DIR: server.dataDir })).stdout;
const tokenIn = (text: string) =>
  /https:\/\/spx.example.org\/register\?admission=(\S+)/.exec(text)![1];
const viaProxy = () => new Client(server.url, { 'x-forwarded-for': '192.0.2.7' });
const tryRegister = async (details = {}) =>
  (await viaProxy().post('/auth/user/', registrationForm(details))).status;
const invited = async (host: Account, role: string) =>
  register(server.url, { invite: await host.invite(role) });
const admits = async (host: Account) =>
  (await tryRegister({ invite: await host.invite('VIEWER') })) === 201;

/**
 * An invitee's oldest workspace is the inviter's, so this selects the one that the invitee owns.
 */
async function switchToOwnWorkspace(account: Account) {
  account.workspaceId = (await succeed(account.get('/workspaces/'))).find(
    ({ role }) => role === 'OWNER',
  ).id;
  return account;
}

let founder: Account;

test.each([
  [{}, 'open'],
  [{ HOST: '::1' }, 'open'],
  [{ HOST: '0.0.0.0' }, 'invite'],
  [{ SEPARATRIX_PUBLIC_URL: 'https://spx.example.org' }, 'invite'],
  [{ SEPARATRIX_ALLOWED_HOSTS: 'lab7' }, 'invite'],
  [{ SEPARATRIX_TRUST_PROXY: 'loopback' }, 'invite'],
  [{ HOST: '0.0.0.0', SEPARATRIX_REGISTRATION: 'open' }, 'open'],
])('with the settings %j, registration is %s', (settings, registration) => {
  expect(readSettings(settings).registration).toBe(registration);
});

test('the first account from afar needs the link that the server prints, which works once', async () => {
  expect((await succeed(viaProxy().get('/config/'))).registration_open).toBe(false);
  expect((await succeed(new Client(server.url).get('/config/'))).registration_open).toBe(true);
  expect([await tryRegister(), await tryRegister({ admission: 'made up' })]).toEqual([403, 404]);
  await expect.poll(() => server.output()).toContain('Create the first account');
  const admission = tokenIn(server.output());
  founder = await register(server.url, { admission });
  expect(await tryRegister({ admission })).toBe(404);
  expect((await new Client(server.url).post('/auth/user/', registrationForm())).status).toBe(403);
});

test('the right to admit strangers goes to editors alone, and ends with their membership', async () => {
  const viewer = await switchToOwnWorkspace(await invited(founder, 'VIEWER'));
  const editor = await switchToOwnWorkspace(await invited(founder, 'EDITOR'));
  const student = await switchToOwnWorkspace(await invited(editor, 'EDITOR'));
  await student.admit(editor, 'EDITOR');
  expect([await admits(viewer), await admits(editor), await admits(student)]).toEqual([
    false,
    true,
    true,
  ]);

  const madeEarlier = await editor.invite('VIEWER');
  for (const { user } of [viewer, editor])
    await succeed(founder.delete(`${founder.workspace}/collaborators/${user.id}/`));
  expect([await admits(viewer), await admits(editor), await admits(student)]).toEqual([
    false,
    false,
    false,
  ]);
  expect(await tryRegister({ invite: madeEarlier })).toBe(403);
  const preview = await succeed(
    viewer.get(`/workspaces/collaborators/invite/?token=${madeEarlier}`),
  );
  expect(preview.admits_new_accounts).toBe(false);
  await editor.admit(viewer, 'VIEWER');

  await run('accounts', 'trust', viewer.user.email);
  expect(await admits(viewer)).toBe(true);
  await run('accounts', 'distrust', viewer.user.email);
  expect(await admits(viewer)).toBe(false);
});

test('a disabled account loses its sign-in, password, keys and invites', async () => {
  const account = await register(server.url, {
    admission: tokenIn(await run('accounts', 'invite')),
    first_name: 'Two\nLines',
  });
  const { email } = account.user;
  const program = new Client(server.url, { 'x-api-key': (await createKey(account)).key });
  const invite = await account.invite('EDITOR');
  const logIn = () => new Client(server.url).post('/auth/login/', { email, password: PASSWORD });

  await run('accounts', 'disable', email);
  expect(await run('accounts', 'list')).toMatch(
    new RegExp(`^${email} +Two Lines User .* disabled +no$`, 'm'),
  );
  expect((await account.get('/auth/user/')).status).toBe(403);
  expect((await program.get(account.workspace)).status).toBe(403);
  expect((await logIn()).body.errors[0].code).toBe('account_disabled');
  expect((await founder.post(`/workspaces/collaborators/verify/?token=${invite}`)).status).toBe(
    404,
  );

  await run('accounts', 'enable', email);
  expect([(await logIn()).status, (await program.get(account.workspace)).status]).toEqual([
    200, 200,
  ]);
});

test('an account is removed with its own files, once its shared workspaces are handed over', async () => {
  const leaver = await switchToOwnWorkspace(await invited(founder, 'EDITOR'));
  const { email } = leaver.user;
  const shared = leaver.workspaceId;
  await leaver.admit(founder, 'VIEWER');
  const kept = await leaver.upload(hdf5File({ ip: [1, 2] }));
  leaver.workspaceId = (await succeed(leaver.post('/workspaces/', { name: 'Own' }))).id;
  await leaver.upload(hdf5File({ ip: [3, 4] }));

  await expect(run('accounts', 'remove', email, '--yes')).rejects.toThrow(shared);
  await run('workspaces', 'transfer', shared, founder.user.email);
  expect(await run('workspaces', 'list')).toMatch(
    new RegExp(
      `^${shared} +${founder.user.email} +private +2 +1 +Test User workspace \\(2\\)$`,
      'm',
    ),
  );
  await expect(run('accounts', 'remove', email)).rejects.toThrow('Files in them: 1. Add --yes');
  await run('accounts', 'remove', email, '--yes');
  expect((await leaver.get('/auth/user/')).status).toBe(403);
  expect(await succeed(founder.get(`/workspaces/${shared}/collaborators/`))).toMatchObject([
    { id: founder.user.id, role: 'OWNER' },
  ]);

  await server.kill('SIGTERM');
  server = await startBuiltServer({ ...env, SEPARATRIX_DATA_DIR: server.dataDir });
  expect(await storedIds(server.dataDir, leaver.workspaceId)).toEqual([]);
  expect(await storedIds(server.dataDir, shared)).toEqual([kept.id]);
  expect(server.output()).not.toContain('admission');
});
