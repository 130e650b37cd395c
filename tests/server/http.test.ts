import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clientAddress } from '../../src/server/http/rateLimits.ts';
import { assertEnforceable } from '../../src/server/policy.ts';
import { readSettings } from '../../src/server/settings.ts';
import { PASSWORD, registrationForm, startTestServer, type Answer } from '../support/server.ts';

async function serverWith(env: Record<string, string> = {}) {
  const server = await startTestServer(env);
  onTestFinished(() => server.close());
  return server;
}

async function statusCounts(times: number, call: (index: number) => Promise<Answer>) {
  const counts: Record<number, number> = {};
  for (const { status } of await Promise.all(
    Array.from({ length: times }, (_, index) => call(index)),
  )) {
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

describe('rate limits', () => {
  const REAL = { SEPARATRIX_RATE_LIMIT_FACTOR: '1' };
  const from = (address: string) => ({ 'x-forwarded-for': address });

  test('stop parallel guesses at a password, whatever address they claim, for five minutes', async () => {
    const server = await serverWith(REAL);
    const { email } = (await server.register()).user;
    const logIn = (password: string, index = 0) =>
      server.client(from(`192.0.2.${index}`)).post('/auth/login/', { email, password });
    expect(await statusCounts(14, (index) => logIn('a guess', index))).toEqual({ 400: 10, 429: 4 });
    const { status, headers } = await logIn(PASSWORD);
    expect([status, Number(headers.get('retry-after')) <= 300]).toEqual([429, true]);

    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(Date.now() + 301_000);
    for (let time = 0; time < 11; time++) expect((await logIn(PASSWORD)).status).toBe(200);
  });

  test('count each client of a trusted proxy apart, by the address that the proxy added', async () => {
    const server = await serverWith({ ...REAL, SEPARATRIX_TRUST_PROXY: 'loopback' });
    const guess = (chain: string) =>
      server.client(from(chain)).get('/workspaces/collaborators/invite/?token=x');
    const counts = await statusCounts(32, (index) => guess(`198.51.100.${index}, 192.0.2.1`));
    expect(counts).toEqual({ 404: 30, 429: 2 });
    expect((await guess('192.0.2.2')).status).toBe(404);
  });

  test('bound registration', async () => {
    const server = await serverWith(REAL);
    const register = () =>
      server.client().post('/auth/user/', registrationForm({ first_name: ' ' }));
    expect(await statusCounts(62, register)).toEqual({ 400: 60, 429: 2 });
  });

  test.each([
    ['2001:db8:0:1:aaaa::1', '2001:db8:0:1'],
    ['2001:DB8::1', '2001:db8:0:0'],
    ['::ffff:192.0.2.7', '192.0.2.7'],
  ])('take %s for %s', (ip, address) => {
    expect(clientAddress({ ip })).toBe(address);
  });
});

test('behind HTTPS, the cookie is Secure and only the public origin may ask for changes', async () => {
  const server = await serverWith({ SEPARATRIX_PUBLIC_URL: 'https://spx.example.org/' });
  const register = (origin: string) =>
    server.client({ origin }).post('/auth/user/', registrationForm());
  const { headers } = await register('https://spx.example.org');
  expect(headers.get('set-cookie')).toContain('; Secure');
  expect(headers.get('strict-transport-security')).toContain('max-age');
  for (const origin of ['http://spx.example.org', 'https://spx.example.org:8443', 'null']) {
    expect((await register(origin)).status).toBe(403);
  }
});

test('on plain HTTP, no header asks for HTTPS and none allows evaluated or inline script', async () => {
  const server = await serverWith();
  const { status, headers } = await server
    .client({ origin: server.url })
    .post('/auth/user/', registrationForm());
  expect(status).toBe(201);
  expect(headers.get('set-cookie')).not.toContain('Secure');
  expect(headers.get('strict-transport-security')).toBeNull();
  expect(headers.get('content-security-policy')).toContain("script-src 'self';");
  expect(headers.get('content-security-policy')).not.toMatch(/upgrade|eval/);
});

test('every kind of failure has the one error format', async () => {
  const server = await serverWith();
  async function failure(path: string, type?: string, body?: string) {
    const sent = type && { method: 'POST', headers: { 'content-type': type }, body };
    const response = await fetch(`${server.url}/api${path}`, { ...sent });
    const { type: kind, errors } = await response.json();
    expect(Object.keys(errors[0]).toSorted()).toEqual(['attr', 'code', 'detail']);
    return `${response.status} ${kind} ${errors[0].code}`;
  }
  const json = 'application/json';
  expect(await failure('/nowhere/')).toBe('404 client_error not_found');
  expect(await failure('/workspaces/%ff/')).toBe('400 client_error bad_request');
  expect(await failure('/auth/user/')).toBe('403 client_error not_authenticated');
  expect(await failure('/auth/login/', json, '{"email":')).toBe('400 validation_error parse_error');
  expect(await failure('/auth/login/', json, 'null')).toBe('400 validation_error invalid');
  expect(await failure('/auth/login/', 'text/plain', 'x')).toBe(
    '415 client_error unsupported_media_type',
  );
  expect(await failure('/auth/password/reset/', json, '{"email":"a@b"}')).toBe(
    '409 client_error mail_not_configured',
  );
});

test('a route that nothing would guard stops the start', () => {
  expect(() => assertEnforceable(undefined, '/things/')).toThrow('declares no permission');
  expect(() => assertEnforceable('account', '/workspaces/:workspace_id/things/')).toThrow('both');
});

test('every setting at fault is named at once', () => {
  expect(() => readSettings({ PORT: '80a', SMTP_URL: 'mail.example.org' })).toThrow(
    /PORT must.*\nSMTP_URL must/,
  );
  expect(readSettings({ PORT: ' ' })).toMatchObject({ port: 8080, host: '127.0.0.1' });
});
