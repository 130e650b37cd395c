import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { PASSWORD, registrationForm, startTestServer, succeed } from '../support/server.ts';
import { startMailServer } from '../support/serverMail.ts';
import { createKey } from '../support/serverPermissions.ts';

const mail = await startMailServer();
const server = await startTestServer({
  SMTP_URL: mail.url,
  SEPARATRIX_CONTACT_EMAIL: 'help@example.org',
});
afterAll(() => server.close().then(mail.close));
afterEach(() => vi.useRealTimers());

const logIn = (email: string, password = PASSWORD) =>
  server.client().post('/auth/login/', { email, password });
const tokenOf = (link: string) => new URL(link).searchParams.get('token')!;
const skipHours = (hours: number) => vi.setSystemTime(Date.now() + hours * 3_600_000);

describe('registration', () => {
  test('signs the user in and gives them a workspace', async () => {
    const client = server.client();
    const form = registrationForm({ first_name: ' Zoë ', organization: ' ' });
    const { status, body, headers } = await client.post('/auth/user', form);
    expect(status).toBe(201);
    expect(body).toEqual({
      id: expect.any(String),
      email: form.email,
      first_name: 'Zoë',
      last_name: 'User',
      organization: null,
      email_verified: false,
    });
    expect(headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
    expect(await succeed(client.get('/workspaces'))).toMatchObject([
      { name: 'Zoë User workspace', role: 'OWNER', access: 'PRIVATE' },
    ]);
  });

  test('takes an address once, in any letter case, also from two people at the same time', async () => {
    const attempts = ['Twice@Example.org', ' twice@example.org'].map((email) =>
      server.client().post('/auth/user/', registrationForm({ email })),
    );
    const answers = await Promise.all(attempts);
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([201, 400]);
    expect((await logIn('TWICE@example.org ')).status).toBe(200);
  });

  test('names every field at fault', async () => {
    const form = { email: 'a@b, c@d', password: 'short', first_name: 'A\0' };
    expect((await server.client().post('/auth/user/', form)).body).toEqual({
      type: 'validation_error',
      errors: [
        { attr: 'last_name', code: 'required', detail: 'Last name is required' },
        { attr: 'email', code: 'invalid', detail: 'Email must be an e-mail address' },
        { attr: 'password', code: 'invalid', detail: 'Password must have at least 8 characters' },
        {
          attr: 'first_name',
          code: 'invalid',
          detail: 'First name must not contain the NUL character',
        },
      ],
    });
  });

  test.each([
    '(x)taken@example.org',
    'taken(x)@example.org',
    'taken@example.org(x)',
    'x:taken@example.org',
    'taken@example.org.',
    'taken@ｅxample.org',
    'taken@exam\u200bple.org',
    'ta\\ken@example.org',
  ])('does not take %s for another address than taken@example.org', async (email) => {
    await server.client().post('/auth/user/', registrationForm({ email: 'taken@example.org' }));
    const { body } = await server.client().post('/auth/user/', registrationForm({ email }));
    expect(body.errors).toMatchObject([{ attr: 'email' }]);
  });

  test.each(["o'neil+spx@example.org", 'ира@пример.example'])(
    'takes the address %s',
    async (email) => {
      await server.register({ email });
      expect((await logIn(email)).body.email).toBe(email);
    },
  );

  test('names the first workspace so that its details can be saved again', async () => {
    const account = await server.register({
      first_name: 'a'.repeat(150),
      last_name: 'b'.repeat(150),
    });
    const { name } = await succeed(account.get(account.workspace));
    expect((await account.patch(account.workspace, { name })).status).toBe(200);
  });

  test('when closed, admits the first account and then one account for each invite', async () => {
    const closed = await startTestServer({ SEPARATRIX_REGISTRATION: 'invite' });
    const register = (details = {}) =>
      closed.client().post('/auth/user/', registrationForm(details));
    const first = await closed.register();
    expect((await succeed(first.get('/config/'))).registration_open).toBe(false);
    expect((await register()).body.errors[0].code).toBe('registration_closed');
    expect((await register({ invite: 'made up' })).status).toBe(404);

    const invite = await first.invite('VIEWER');
    const answers = await Promise.all([register({ invite }), register({ invite })]);
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([201, 404]);
    expect(await closed.services.db.selectFrom('users').select('id').execute()).toHaveLength(2);
    await closed.close();
  });
});

describe('a sign-in', () => {
  test('is refused alike for a wrong password and an unknown address', async () => {
    const { user } = await server.register();
    const wrong = await logIn(user.email, 'something else');
    expect(wrong.status).toBe(400);
    expect((await logIn('unknown@example.org')).body).toEqual(wrong.body);
  });

  test('accepts a password whose accents are composed differently', async () => {
    const { user } = await server.register({ password: 'tr\u00e8s secret' });
    expect((await logIn(user.email, 'tre\u0300s secret')).status).toBe(200);
  });

  test('ends on the server at sign-out, and after 30 days', async () => {
    const leaving = await server.register();
    const staying = await server.register();
    const copy = server.client(leaving.headers);
    await succeed(leaving.post('/auth/logout/'));
    expect((await copy.get('/auth/user/')).status).toBe(403);
    skipHours(29 * 24);
    expect((await staying.get('/auth/user/')).status).toBe(200);
    skipHours(25);
    expect((await staying.get('/auth/user/')).status).toBe(403);
  });

  test('counts for nothing in a page that shows someone else', async () => {
    const [shown, signedIn] = await Promise.all([server.register(), server.register()]);
    const page = server.client({ ...signedIn.headers, 'x-expected-user': shown.user.id });
    expect((await page.post('/workspaces/', { name: 'Mine' })).body.errors[0].code).toBe(
      'not_authenticated',
    );
  });

  test('ends everywhere else when the password changes', async () => {
    const account = await server.register();
    const elsewhere = server.client();
    await succeed(
      elsewhere.post('/auth/login/', { email: account.user.email, password: PASSWORD }),
    );
    const change = (current_password: string) =>
      account.post('/auth/password/change/', { current_password, new_password: 'a new password' });
    expect((await change('wrong')).body.errors[0].attr).toBe('current_password');
    await succeed(change(PASSWORD));
    expect((await account.get('/auth/user/')).status).toBe(200);
    expect((await elsewhere.get('/auth/user/')).status).toBe(403);
    expect((await logIn(account.user.email)).status).toBe(400);
  });
});

describe('mail', () => {
  test('confirms an address, and says so each time that the link is opened', async () => {
    const account = await server.register();
    const { link } = await mail.take(account.user.email, /Confirm/);
    expect(link).toContain(`${server.url}/verify-email?token=`);
    const verify = () => server.client().post(`/auth/verify/?token=${tokenOf(link)}`);
    await succeed(verify());
    expect((await succeed(account.get('/auth/user/'))).email_verified).toBe(true);
    expect(await succeed(verify())).toEqual({ email: account.user.email });
    skipHours(7 * 24 + 1);
    expect((await verify()).status).toBe(400);
  });

  async function mailedReset(email: string) {
    await succeed(
      server
        .client({ 'x-forwarded-host': 'elsewhere.example' })
        .post('/auth/password/reset/', { email }),
    );
    const { link } = await mail.take(email, /Reset/);
    expect(link).toContain(`${server.url}/reset-password?token=`);
    return tokenOf(link);
  }
  const confirm = (token: string) =>
    server
      .client()
      .post('/auth/password/reset/confirm/', { token, new_password: 'a new password' });

  test('resets a password, and ends every sign-in and every other link', async () => {
    const account = await server.register();
    const { email } = account.user;
    const first = await mailedReset(email);
    const second = await mailedReset(email);
    await succeed(confirm(first));
    expect((await account.get('/auth/user/')).status).toBe(403);
    expect((await logIn(email, 'a new password')).status).toBe(200);
    expect([(await confirm(first)).status, (await confirm(second)).status]).toEqual([400, 400]);
  });

  test.each([
    ['that was never confirmed ends all access to its workspace', false, 404],
    ['that was confirmed ends its keys and invites, and keeps its collaborators', true, 200],
  ])('a reset of an address %s', async (_name, isConfirmed, othersStatus) => {
    const [first, guest, stranger] = await Promise.all([1, 2, 3].map(() => server.register()));
    const { email } = first.user;
    if (isConfirmed)
      await succeed(
        first.post(`/auth/verify/?token=${tokenOf((await mail.take(email, /Confirm/)).link)}`),
      );
    const program = server.client({ 'x-api-key': (await createKey(first)).key });
    const invite = await first.invite('EDITOR');
    await first.admit(guest, 'EDITOR');
    await succeed(first.patch(first.workspace, { access: 'READONLY' }));

    await succeed(confirm(await mailedReset(email)));
    const files = `${first.workspace}/files/`;
    expect((await program.get(files)).status).toBe(403);
    expect((await stranger.post(`/workspaces/collaborators/verify/?token=${invite}`)).status).toBe(
      404,
    );
    expect([(await guest.get(files)).status, (await stranger.get(files)).status]).toEqual([
      othersStatus,
      othersStatus,
    ]);
  });

  test('leaves no sign-in that was being checked against the old password during a reset', async () => {
    const { email } = (await server.register()).user;
    const token = await mailedReset(email);
    const clients = Array.from({ length: 8 }, () => server.client());
    await Promise.all([
      confirm(token),
      ...clients.map((client) => client.post('/auth/login/', { email, password: PASSWORD })),
    ]);
    for (const client of clients) expect((await client.get('/auth/user/')).status).toBe(403);
  });

  test('that cannot be sent is never reported as sent', async () => {
    const broken = await startTestServer({
      SMTP_URL: mail.url.replace('p%40ss', 'wrong'),
      SEPARATRIX_CONTACT_EMAIL: 'help@example.org',
      SEPARATRIX_LOG_LEVEL: 'silent',
    });
    onTestFinished(() => broken.close());
    const account = await broken.register();
    const answers = [
      await account.post('/auth/verify/resend/'),
      await account.post('/auth/password/reset/', { email: account.user.email }),
      await account.post('/auth/password/reset/', { email: 'nobody@example.org' }),
    ];
    for (const { status, body } of answers)
      expect([status, body.errors[0].code]).toEqual([503, 'mail_failed']);
    expect((await succeed(account.post('/feedback/', { message: 'Hello' }))).mailed).toBe(false);
  });

  test('takes neither an old link nor a confirmation link for a reset', async () => {
    const { email } = (await server.register()).user;
    expect((await confirm(tokenOf((await mail.take(email, /Confirm/)).link))).status).toBe(400);
    const token = await mailedReset(email);
    skipHours(1.01);
    expect((await confirm(token)).status).toBe(400);
  });

  test('carries feedback to the contact address, with a name that stays out of the headers', async () => {
    const account = await server.register({ first_name: 'Ира\r\nBcc: other@example.org' });
    const { mailed } = await succeed(
      account.post('/feedback/', { message: '<b>Ψ</b> is upside down', page: '/files' }),
    );
    expect(mailed).toBe(true);
    const message = await mail.take('help@example.org');
    expect(message).toMatchObject({
      recipients: ['help@example.org'],
      replyTo: account.user.email,
    });
    expect(message.subject).toContain('Feedback from Ира');
    expect(message.text).toContain('<b>Ψ</b> is upside down');
    const stored = await server.services.db
      .selectFrom('feedback')
      .select(['message', 'page'])
      .execute();
    expect(stored).toEqual([{ message: '<b>Ψ</b> is upside down', page: '/files' }]);
  });
});

test('the database holds no password, key or token as it was given', async () => {
  const account = await server.register();
  const secrets = [
    PASSWORD,
    account.headers.cookie.split('=')[1],
    (await createKey(account)).key,
    await account.invite('EDITOR'),
    tokenOf((await mail.take(account.user.email)).link),
  ];
  const { db } = server.services;
  const tables = (await db.introspection.getTables()).filter(({ schema }) => schema !== 'pgboss');
  const rows = tables.map(({ name }) => db.selectFrom(name).selectAll().execute());
  const stored = JSON.stringify(await Promise.all(rows));
  expect(stored).toContain(account.user.email);
  expect(stored).toContain('$argon2id$');
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
});

test("preferences are each user's own, and come back as they were sent", async () => {
  const one = await server.register();
  const other = await server.register();
  const preferences = '{ "future": "é\\u0000" }';
  await succeed(one.put('/me/preferences/', { preferences }));
  expect(await succeed(one.get('/me/preferences/'))).toEqual({ preferences });
  expect(await succeed(other.get('/me/preferences/'))).toEqual({ preferences: null });
});
