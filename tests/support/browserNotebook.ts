import type { Page } from '@playwright/test';
import { test as base, expect } from './browser.ts';
import { notebookOf, startMirror } from './notebooks.ts';
import { succeed, type Account } from './serverClient.ts';
import { startBuiltServer } from './serverProcess.ts';

/** Its server has a mirror on loopback, so that no import ever leaves this machine. */
export const test = base.extend<object, { mirror: Awaited<ReturnType<typeof startMirror>> }>({
  mirror: [
    async ({ browserName: _browserName }, provide) => {
      const mirror = await startMirror('greenwald', {
        'greenwald.py': 'from math import pi\ndef limit(ip, a): return ip / (pi * a * a)',
      });
      await provide(mirror);
      mirror.close();
    },
    { scope: 'worker' },
  ],
  server: [
    async ({ mirror }, provide) => {
      const server = await startBuiltServer({ SEPARATRIX_PYTHON_PACKAGES_URL: mirror.url });
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
});

/** Stores a notebook of these cells, and answers its id. */
export async function addNotebook(
  account: Account,
  ...cells: (string | object)[]
): Promise<string> {
  const body = { name: 'Analysis', content: notebookOf(...cells) };
  return (await succeed(account.post(`${account.workspace}/notebooks/`, body))).id;
}

export async function storedSources(account: Account, id: string): Promise<string[]> {
  const { content } = await succeed(account.get(`${account.workspace}/notebooks/${id}/`));
  return content.cells.map(({ source }) => source);
}

/** Stands in for a network that fails, for calls that store a notebook. */
export async function interceptSaves(page: Page) {
  const saves = { fault: undefined as 'unreachable' | 'answer lost' | undefined, failed: 0 };
  await page.route(/\/notebooks\//, async (route) => {
    const { fault } = saves;
    if (!fault || (fault === 'answer lost' && route.request().method() === 'GET'))
      return route.continue();
    if (fault === 'answer lost') await route.fetch();
    saves.failed++;
    return route.abort();
  });
  return saves;
}

export function notebookIn(page: Page) {
  const frame = page.frameLocator('iframe[title=Notebook]');
  const cell = (index: number) => frame.locator('.jp-Cell').nth(index);
  const output = (index: number) => cell(index).locator('.jp-OutputArea');
  const ready = () => expect(page.getByText('Python is ready')).toBeVisible({ timeout: 90_000 });

  async function write(index: number, text: string) {
    await cell(index).getByRole('textbox').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }

  /** Types key by key at the end of a cell. */
  async function append(index: number, text: string, delay = 0) {
    await cell(index).getByRole('textbox').click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type(text, { delay });
  }

  const texts = () =>
    frame
      .locator('.jp-Cell .cm-content')
      .evaluateAll((editors) =>
        editors.map((editor) => Array.from(editor.children, (line) => line.textContent).join('\n')),
      );
  const saved = () => expect(page.getByText('Saved', { exact: true })).toBeVisible();

  /** A key takes some milliseconds to pass from the frame to the page, and a script can leave sooner. */
  async function drafted(text: string) {
    const readDrafts = () =>
      page.evaluate(async () => {
        const result = (request) =>
          new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = (await result(indexedDB.open('separatrix-notebooks'))) as IDBDatabase;
        const drafts = await result(database.transaction('drafts').objectStore('drafts').getAll());
        database.close();
        return JSON.stringify(drafts);
      });
    await expect.poll(readDrafts, { intervals: [20] }).toContain(text);
  }

  /** Runs code in the first cell, and answers that cell's output once it has ended. */
  async function run(code: string) {
    const prompt = cell(0).locator('.jp-InputPrompt');
    await page.getByRole('button', { name: 'Clear all outputs' }).click();
    await expect(prompt).toHaveText('[ ]:');
    await write(0, code);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(prompt).toHaveText(/\d/, { timeout: 90_000 });
    return output(0);
  }

  return {
    frame,
    cell,
    output,
    ready,
    write,
    append,
    run,
    texts,
    saved,
    drafted,
    sources: frame.locator('.jp-Cell .cm-content'),
  };
}
