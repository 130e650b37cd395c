import { expect, onTestFinished, test } from 'vitest';
import { newStoreSettings } from '../support/clusterSettings.ts';
import { Client, PASSWORD, register, succeed } from '../support/serverClient.ts';
import { startMailServer } from '../support/serverMail.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

test('the fullest log is JSON lines, with no password, cookie, key or token', async () => {
  const mail = await startMailServer();
  const server = await startBuiltServer({
    ...(await newStoreSettings()),
    SMTP_URL: mail.url,
    SEPARATRIX_LOG_LEVEL: 'info',
  });
  onTestFinished(() => server.stop());
  const account = await register(server.url);
  const { workspace, user } = account;
  const { link } = await mail.take(user.email);
  const { key } = await succeed(account.post(`${workspace}/api_keys/`, { alias: 'test' }));
  const { token } = await succeed(account.post(`${workspace}/notebook_token/`));
  const invite = await account.invite('EDITOR');

  await fetch(link, { headers: { accept: 'text/html' } });
  await succeed(new Client(server.url, { 'x-api-key': key }).get(`${workspace}/files/`));
  await succeed(account.post(`/workspaces/collaborators/verify/?token=${invite}`));
  await account.get(`/no/such/route/?token=${invite}`);
  await account.get(`/%zz/?token=${invite}`);
  await account.post('/auth/login/', { email: user.email, password: `${PASSWORD}!` });
  await fetch(`${server.url}/api/auth/login/`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: `{"password": "${PASSWORD}",`,
  });
  await mail.close();
  await register(server.url);
  expect(await server.kill('SIGTERM')).toBe(0);

  const entries = server
    .output()
    .trim()
    .split('\n')
    .filter((line) => !/^(Separatrix is running at|Its data is in) /.test(line))
    .map((line) => JSON.parse(line));
  expect(entries.map(({ req }) => req?.url)).toContain('/api/workspaces/collaborators/verify/');
  expect(entries.map(({ msg }) => msg)).toContainEqual(expect.stringContaining('Could not send'));
  const secrets = [
    PASSWORD,
    account.headers.cookie.split('=')[1],
    /[\w-]{40,}/.exec(link)![0],
    key,
    token,
    invite,
    'p@ss',
    'p%40ss',
    'database-secret',
    'bucket-secret',
  ];
  expect(secrets.filter((secret) => server.output().includes(secret))).toEqual([]);
});
