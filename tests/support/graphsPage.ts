import type { Locator, Page } from '@playwright/test';
import { expect } from './browser.ts';
import { Picture } from './pictures.ts';
import { succeed, type Account } from './serverClient.ts';

/** The lowest of twenty bands of Jet, and the first two series colours. */
export const LOWEST_BAND = '#000099';
export const SERIES = ['#0072b2', '#d55e00'];

export const card = (page: Page, name: string): Locator =>
  page.getByRole('region', { name, exact: true });

export const cardNames = (page: Page): Promise<string[]> =>
  page.locator('section[id^=graph-] h2').allTextContents();

export async function pictureOf(graph: Locator): Promise<Picture> {
  await graph.scrollIntoViewIfNeeded();
  await expect(graph.locator('[aria-busy=false]')).toBeVisible();
  return Picture.ofCanvas(graph.locator('canvas'));
}

export async function goToTime(within: Locator, seconds: number): Promise<void> {
  await within.getByRole('textbox', { name: 'Time value' }).fill(String(seconds));
  await within.page().keyboard.press('Enter');
}

export async function chooseFromMenu(page: Page, graph: string, item: string): Promise<void> {
  await page.getByRole('button', { name: `Menu of ${graph}`, exact: true }).click();
  // Another card's menu may still be fading out.
  await page
    .getByRole('menu', { name: `Menu of ${graph}`, exact: true })
    .getByText(item)
    .click();
}

export async function downloaded(page: Page, act: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

export async function setPreferences(account: Account, preferences: object): Promise<void> {
  await succeed(account.put('/me/preferences/', { preferences: JSON.stringify(preferences) }));
}

export const MAPPED_ONLY = { graphLayoutSettings: { alwaysHideUnmapped: true } };

export const unmappedLine = (page: Page): Locator =>
  page.getByRole('button', { name: /^\d+ graphs are not mapped/ });

/** Replaces a field's text key by key, as a user does, and leaves the entry unfinished. */
export async function typeInto(field: Locator, text: string): Promise<void> {
  await field.press('ControlOrMeta+a');
  await field.pressSequentially(text);
}
