import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { register, type Account } from './serverClient.ts';
import { startBuiltServer, type ServerProcess } from './serverProcess.ts';

export { expect };

export async function signIn(context: BrowserContext, account: Account) {
  const [name, value] = account.headers.cookie.split('=');
  await context.addCookies([{ name, value, url: account.url, httpOnly: true, sameSite: 'Lax' }]);
}

/** Opens a screen of the account's first workspace, such as `/files`. */
export async function openScreen(page: Page, account: Account, path = '') {
  await page.goto(`${account.url}/app/${account.workspaceId}${path}`);
}

/** Fails on any serious or critical finding of axe, once transitions have ended. */
export async function expectAccessible(page: Page, { iframes = false } = {}) {
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        ({ playState, effect }) =>
          playState !== 'running' || effect?.getTiming().iterations === Infinity,
      ),
  );
  // Legacy mode is quicker, since it opens no second page, but cannot enter another origin's frame.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode(!iframes)
    .options({ resultTypes: ['violations'], iframes })
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(serious).toEqual([]);
}

interface Fixtures {
  /** A new user. `account.upload(…)` and its other calls go straight to the API. */
  account: Account;
  /** Opens a screen of `account`'s workspace in `page`, signed in: `await open('/files')`. */
  open: (path?: string) => Promise<void>;
  /** A page in a browser of its own, signed in as the given account or as nobody. */
  newPage: (account?: Account) => Promise<Page>;
  /** Uncaught errors and breaches of the security policy, in any page. A test must end with none. */
  pageErrors: string[];
}

function watch(context: BrowserContext, errors: string[]) {
  context.on('weberror', (event) => errors.push(event.error().stack || event.error().message));
  context.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) errors.push(message.text());
  });
}

/** `page` starts signed out; `open` signs it in. Relative addresses go to the built server. */
export const test = base.extend<Fixtures, { server: ServerProcess }>({
  server: [
    async ({ browserName: _browserName }, provide) => {
      const server = await startBuiltServer();
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, provide) => provide(server.url),
  pageErrors: [
    async ({ context }, provide) => {
      const errors: string[] = [];
      watch(context, errors);
      await provide(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  account: async ({ server }, provide) => provide(await register(server.url)),
  open: ({ page, account }, provide) =>
    provide(async (path) => {
      await signIn(page.context(), account);
      await openScreen(page, account, path);
    }),
  async newPage({ browser, pageErrors }, provide) {
    const contexts: BrowserContext[] = [];
    await provide(async (account) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context, pageErrors);
      if (account) await signIn(context, account);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});
