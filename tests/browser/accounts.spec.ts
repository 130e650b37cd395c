import { expect, expectAccessible, test } from '../support/browser.ts';
import { button, menuItem, signInWithForm, workspaceSelector } from '../support/browserShell.ts';
import { PASSWORD, register } from '../support/serverClient.ts';
import { startMailServer } from '../support/serverMail.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

test('a new user registers, signs out and signs in again', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Create an account' }).click();
  await button(page, 'Create account').click();
  await expect(page.getByText('First name is required')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('First name').fill('Ada');
  await page.getByLabel('Last name').fill('Tester');
  await page.getByLabel('E-mail').fill('ada@example.org');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(page, 'Create account').click();
  await expect(workspaceSelector(page)).toHaveText('Ada Tester workspace');

  await page.getByRole('link', { name: 'Files', exact: true }).click();
  await button(page, 'User menu').click();
  await expect(page.getByRole('menu')).toContainText('Ada Testerada@example.org');
  await menuItem(page, 'Log Out').click();

  await signInWithForm(page, 'Ada@example.org ', 'not the password');
  await expect(page.getByRole('alert')).toHaveText('The e-mail address or the password is wrong.');
  await signInWithForm(page, 'Ada@example.org ', PASSWORD);
  await expect(page).toHaveURL(/\/app\/[\w-]+\/files$/);
});

test('on a closed server with mail, an invitee registers, confirms, resets and changes a password', async ({
  page,
}) => {
  const mail = await startMailServer();
  const server = await startBuiltServer({ SMTP_URL: mail.url, SEPARATRIX_REGISTRATION: 'invite' });
  const heading = (name: string) => page.getByRole('heading', { name });
  const email = 'invitee@example.org';
  try {
    const host = await register(server.url, { first_name: 'Host' });
    await page.goto(`${server.url}/register`);
    await expect(heading('Registration is by invitation')).toBeVisible();

    await page.goto(`${server.url}/?invite=${await host.invite('VIEWER')}`);
    await expect(
      page.getByText('Host User invites you to the workspace Host User workspace'),
    ).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Create an account and join' }).click();
    await page.getByLabel('First name').fill('In');
    await page.getByLabel('Last name').fill('Vitee');
    await page.getByLabel('E-mail').fill(email);
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(page, 'Create account').click();
    await expect(workspaceSelector(page)).toHaveText('Host User workspace');

    await page.goto((await mail.take(email, /Confirm/)).link);
    await expect(heading('Your address is confirmed')).toBeVisible();
    await expectAccessible(page);

    await page.context().clearCookies();
    await page.reload();
    await expect(heading('Your address is confirmed')).toBeVisible();
    await page.goto(`${server.url}/login`);
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await expect(heading('Reset your password')).toBeVisible();
    await page.getByLabel('E-mail').fill(email);
    await expectAccessible(page);
    await button(page, 'Send link').click();
    await page.goto((await mail.take(email, /Reset/)).link);
    await page.getByLabel('New password').fill('the second password');
    await expectAccessible(page);
    await button(page, 'Set password').click();

    await button(page, 'User menu').click();
    await menuItem(page, 'Change password').click();
    await page.getByLabel('Current password').fill(PASSWORD);
    await page.getByLabel('New password').fill('the third password');
    await button(page, 'Change password').click();
    await expect(page.getByText('This is not your current password')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Current password').fill('the second password');
    await button(page, 'Change password').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(
      (await host.post('/auth/login/', { email, password: 'the third password' })).status,
    ).toBe(200);
  } finally {
    await server.stop();
    await mail.close();
  }
});

test('a server that others reach takes its first account by its printed link, and admits that mail failed', async ({
  page,
}) => {
  const mail = await startMailServer();
  const server = await startBuiltServer({
    SMTP_URL: mail.url.replace('p%40ss', 'wrong'),
    SEPARATRIX_CONTACT_EMAIL: 'help@example.org',
    SEPARATRIX_TRUST_PROXY: 'loopback',
  });
  try {
    await page.setExtraHTTPHeaders({ 'x-forwarded-for': '192.0.2.7' });
    await page.goto(`${server.url}/register`);
    await expect(
      page.getByRole('heading', { name: 'Registration is by invitation' }),
    ).toBeVisible();
    await page.goto(`${server.url}/forgot-password`);
    await page.getByLabel('E-mail').pressSequentially('ada@example.org');
    await button(page, 'Send link').click();
    await expect(page.getByRole('alert')).toContainText('No e-mail could be sent.');

    await page.goto(/first account at (\S+)/.exec(server.output())![1]);
    await page.getByLabel('First name').pressSequentially('Ada');
    await page.getByLabel('Last name').pressSequentially('Tester');
    await page.getByLabel('E-mail').pressSequentially('ada@example.org');
    await page.getByLabel('Password', { exact: true }).pressSequentially(PASSWORD);
    await button(page, 'Create account').click();
    await button(page, 'User menu').click();
    await menuItem(page, 'Confirm e-mail address').click();
    await expect(page.getByRole('alert')).toContainText('No e-mail could be sent.');
    await button(page, 'Feedback').click();
    await page.getByRole('textbox', { name: 'Message' }).pressSequentially('Hello');
    await button(page, 'Send').click();
    await expect(page.getByText('is stored on this server, but no e-mail went')).toBeVisible();
  } finally {
    await server.stop();
    await mail.close();
  }
});

test('sign-in and the dashboard take under 300 kB of script, from this server alone', async ({
  page,
  account,
}) => {
  const scripts: Promise<number>[] = [];
  const origins = new Set();
  // The weaker of the two encodings, which is the one that plain HTTP gets.
  async function gzippedSize(url: string) {
    const { headers } = await fetch(url, {
      method: 'HEAD',
      headers: { 'accept-encoding': 'gzip' },
    });
    expect([headers.get('content-encoding'), headers.get('cache-control')]).toEqual([
      'gzip',
      'public, max-age=31536000, immutable',
    ]);
    expect(headers.get('content-security-policy')).not.toContain('eval');
    return Number(headers.get('content-length'));
  }
  page.on('request', (request) => {
    origins.add(new URL(request.url()).origin);
    if (request.url().endsWith('.js')) scripts.push(gzippedSize(request.url()));
  });

  await page.goto('/login?next=//elsewhere.invalid');
  await signInWithForm(page, account.user.email, PASSWORD);
  await expect(page.getByRole('heading', { name: 'Recent files' })).toBeVisible();
  const total = (await Promise.all(scripts)).reduce((sum, size) => sum + size);
  expect(total).toBeGreaterThan(50_000);
  expect(total).toBeLessThan(300_000);
  expect([...origins]).toEqual([account.url]);
});
