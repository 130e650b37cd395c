import { afterAll, expect, test } from 'vitest';
import { newStoreSettings } from '../support/clusterSettings.ts';
import { Client, register } from '../support/serverClient.ts';
import { createKey } from '../support/serverPermissions.ts';
import { runCommand, startBuiltServer } from '../support/serverProcess.ts';

const stores = await newStoreSettings();
const server = await startBuiltServer({
  ...stores,
  SEPARATRIX_PUBLIC_URL: 'https://spx.example.org',
});
afterAll(() => server.stop());

const run = (words: string[], env = {}) =>
  runCommand(words, { ...stores, SEPARATRIX_DATA_DIR: server.dataDir, ...env });

test('serve prints an address that is ready, and a second one says that the port is taken', async () => {
  expect((await new Client(server.url).get('/health')).body).toEqual({ status: 'ok' });
  const { port } = new URL(server.url);
  const elsewhere = { PORT: port, SEPARATRIX_DATA_DIR: `${server.dataDir}/second` };
  await expect(run(['serve'], elsewhere)).rejects.toThrow(`Port ${port} is in use`);
});

test("a browser's error reaches the log of a server that is not local", async () => {
  await new Client(server.url).post('/browser_errors/', {
    message: 'Ψ is undefined',
    page: '/app',
  });
  await expect
    .poll(() => server.output(), { timeout: 30_000 })
    .toContain('"message":"Ψ is undefined"');
});

test('reset-password replaces a password beside a running server', async () => {
  const account = await register(server.url);
  const { email } = account.user;
  const program = new Client(server.url, { 'x-api-key': (await createKey(account)).key });
  const { stdout } = await run(['reset-password', email.toUpperCase()]);
  const password = stdout.trim().split(' ').at(-1);
  expect((await account.get('/auth/user/')).status).toBe(403);
  expect((await program.get(account.workspace)).status).toBe(403);
  expect((await account.post('/auth/login/', { email, password })).status).toBe(200);
  await expect(run(['reset-password', 'nobody@example.org'])).rejects.toThrow('No account');
});
