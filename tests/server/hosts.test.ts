/** Every request goes to this test's own server on loopback. Only its headers name other hosts. */
import { hostname } from 'node:os';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { acceptOwnHostsOnly } from '../../src/server/http/host.ts';
import { readSettings } from '../../src/server/settings.ts';
import { rawRequest, registrationForm, startTestServer } from '../support/server.ts';

async function serverWith(env: Record<string, string> = {}) {
  const server = await startTestServer(env);
  onTestFinished(() => server.close());
  return { ...server, notebookUrl: `http://127.0.0.1:${server.services.notebookPort}` };
}

const statusAt = async (url: string, host: string, headers = {}) =>
  (await rawRequest(url, 'GET', { host, ...headers }).finish()).status;

test('a foreign Host with a matching Origin gets nothing from either origin', async () => {
  const server = await serverWith();
  const host = `other.example:${new URL(server.url).port}`;
  const headers = { host, origin: `http://${host}`, 'content-type': 'application/json' };
  const form = Buffer.from(JSON.stringify(registrationForm()));
  const refused = await rawRequest(`${server.url}/api/auth/user/`, 'POST', headers, form).finish();
  expect(refused).toEqual({
    status: 403,
    text: expect.stringContaining('SEPARATRIX_ALLOWED_HOSTS'),
  });
  expect(await server.services.db.selectFrom('users').selectAll().execute()).toEqual([]);
  for (const origin of [server.url, server.notebookUrl]) {
    for (const path of ['/', '/assets/a.js', '/api/config/'])
      expect(await statusAt(origin + path, host)).toBe(403);
    // The last is the port of `npm run dev`, whose proxy passes the page's own Host on.
    for (const own of ['127.0.0.1', '[::1]:80', 'LOCALHOST.', 'localhost:5173']) {
      expect(await statusAt(`${origin}/api/health`, own)).toBe(200);
    }
  }
});

test('behind a proxy, each origin answers to its public name', async () => {
  const server = await serverWith({
    SEPARATRIX_PUBLIC_URL: 'https://spx.example.org',
    SEPARATRIX_NOTEBOOK_PUBLIC_URL: 'https://notebook.example.org',
    SEPARATRIX_TRUST_PROXY: 'loopback',
  });
  const app = `${server.url}/api/health`;
  const notebook = `${server.notebookUrl}/api/health`;
  expect(await statusAt(app, 'spx.example.org')).toBe(200);
  expect(await statusAt(app, '127.0.0.1', { 'x-forwarded-host': 'spx.example.org' })).toBe(200);
  expect(await statusAt(notebook, 'notebook.example.org')).toBe(200);
  expect(await statusAt(app, 'notebook.example.org')).toBe(403);
  expect(await statusAt(app, 'other.example', { 'x-forwarded-host': 'spx.example.org' })).toBe(403);
  expect(await statusAt(app, '127.0.0.1', { 'x-forwarded-host': 'other.example' })).toBe(403);
});

const NETWORK = { HOST: '0.0.0.0' };

test.each([
  [{}, '192.0.2.7:8080', 403],
  [{}, 'localhost.example.org', 403],
  [{}, 'other.example@localhost', 403],
  [NETWORK, '192.0.2.7:8080', 200],
  [NETWORK, '[2001:db8::7]:8080', 200],
  [NETWORK, 'localhost:8080', 200],
  [NETWORK, `${hostname()}:8080`, 200],
  [NETWORK, `${hostname()}.example.org`, 403],
  [
    { ...NETWORK, SEPARATRIX_ALLOWED_HOSTS: 'lab7, Lab7.example.org' },
    'lab7.example.org:8080',
    200,
  ],
])('with the settings %j, the Host %s gets %i', async (env, host, status) => {
  // No port is opened, so that no test listens beyond loopback.
  const app = Fastify().get('/', () => 'ok');
  app.setErrorHandler((error, _request, reply) => reply.status(error.status).send());
  acceptOwnHostsOnly(app, readSettings(env), []);
  expect((await app.inject({ url: '/', headers: { host } })).statusCode).toBe(status);
});
