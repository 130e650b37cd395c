import { mkdirSync } from 'node:fs';
import { chromium, type Page } from '@playwright/test';
import { launchOptions, provideChromium } from '../../scripts/chromium.ts';
import { forceDrawingPath } from '../../tests/support/drawingPaths.ts';
import { register, type Account } from '../../tests/support/serverClient.ts';
import { startBuiltServer, type ServerProcess } from '../../tests/support/serverProcess.ts';

export interface Arena {
  server: ServerProcess;
  account: Account;
  newPage: () => Promise<Page>;
}

const PICTURES = 'bench/results';

let providing: Promise<void> | undefined;

/** The built server and one browser, for the length of a benchmark. */
export async function inArena<Result>(
  viewport: { width: number; height: number },
  work: (arena: Arena) => Promise<Result>,
): Promise<Result> {
  await (providing ??= provideChromium());
  const server = await startBuiltServer();
  const browser = await chromium.launch(launchOptions());
  const errors: Error[] = [];
  async function newPage(): Promise<Page> {
    const page = await browser.newPage({ viewport });
    // tsx names the functions that are sent to a page with this helper.
    await page.addInitScript('window.__name = (named) => named');
    if (process.env.BITMAPS) await forceDrawingPath(page, 'bitmaps');
    await page.goto('about:blank');
    page.on('pageerror', (error) => errors.push(error));
    return page;
  }
  try {
    const result = await work({ server, account: await register(server.url), newPage });
    // A page that fails to draw would look fast.
    if (errors.length > 0) throw errors[0];
    return result;
  } finally {
    await browser.close();
    await server.stop();
  }
}

/** So that equal work can be seen. */
export async function savePicture(page: Page, name: string): Promise<void> {
  mkdirSync(PICTURES, { recursive: true });
  await page.screenshot({ path: `${PICTURES}/${name}.png` });
}
