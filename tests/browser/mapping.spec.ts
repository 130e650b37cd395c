import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from '../support/browser.ts';
import { hdf5File, linspace, type Tree } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';

const times = linspace(0, 1, 50);

/** Nothing in it is named as the catalogue would know it. */
const shot = (amperes: string, factor: number): Tree => ({
  'daq/time': { data: times, units: 's' },
  'daq/rogowski': { data: times.map((t) => factor * Math.sin(3 * t)), units: amperes },
  'daq/short': { data: [1, 2, 3], units: 'A' },
  'daq/sxr': {
    data: linspace(0, 5, 6).flatMap((row) => times.map((t) => row + Math.cos(6 * t))),
    shape: [6, 50],
    units: 'mW',
  },
});

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const source = (page: Page, path: string) =>
  page.getByRole('treeitem', { name: path, exact: true });

test('maps a graph by hand, is refused a mismatch, and carries it to the next shot', async ({
  page,
  account,
  open,
}) => {
  const first = await account.upload(hdf5File(shot('kA', 900), 'first.h5'));
  const next = await account.upload(hdf5File(shot('MA', 0.5), 'next.h5'));
  await open(`/research/graphs#${first.id}`);
  await card(page, 'Plasma current').getByRole('button', { name: 'Open Mapping' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Use /daq/rogowski' })).toBeVisible();

  await source(page, '/daq').click();
  await expect(source(page, '/daq/sxr')).toContainText('6 × 50 · mW');
  await source(page, '/daq/rogowski').click();
  await expect(dialog.getByLabel('Source of Time')).toContainText('/daq/time');
  await expect(dialog.getByLabel('Unit of Plasma current').first()).toHaveValue('kA');
  await expect(dialog.getByRole('img', { name: 'Preview of Plasma current' })).toBeVisible();
  await expectAccessible(page);

  await source(page, '/daq/short').click();
  await expect(dialog.getByText(/lengths do not fit.*has 3.*has 50/)).toBeVisible();
  await dialog.getByRole('button', { name: 'Save Mapping' }).click();
  const toast = page.getByRole('alert').filter({ hasText: 'Error saving mapping' });
  await expect(toast.getByRole('listitem')).toContainText('has 50');

  await dialog.getByPlaceholder('Search the file').fill('rogo');
  await expect(dialog.getByText('1 found')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('Source of Plasma current')).toContainText('/daq/rogowski');
  await dialog.getByRole('button', { name: 'Apply to other files' }).click();
  await dialog.getByLabel('next.h5').check();
  await dialog.getByRole('button', { name: 'Apply to 1 file' }).click();
  await expect(dialog.getByText('Applied.')).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'Plasma current').locator('canvas').first()).toBeVisible();

  const { data } = await succeed(account.get(`${account.workspace}/files/${next.id}/graphs/IP/`));
  expect(data.y.at(-1)).toBeCloseTo(0.5e6 * Math.sin(3), 6);
});

test('adds rows of an array as a graph, and deletes it', async ({ page, account, open }) => {
  const file = await account.upload(hdf5File(shot('kA', 900)));
  await open(`/research/graphs#${file.id}`);
  await page.getByRole('button', { name: 'New graph' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByPlaceholder('Search the file').fill('sxr');
  await source(page, '/daq/sxr').click();
  await expect(dialog.getByLabel('Axis 0 (6)')).toHaveValue('series');
  await dialog.getByLabel('Rows to draw').fill('1, 3-4');
  await dialog.getByLabel('Name', { exact: true }).fill('Soft X-rays');
  await dialog.getByRole('button', { name: 'Add graph' }).click();
  await expect(card(page, 'Soft X-rays').locator('canvas').first()).toBeVisible();

  const [graph] = await succeed(account.get(`${account.workspace}/graphs/`));
  const served = await succeed(
    account.get(`${account.workspace}/files/${file.id}/graphs/${graph.id}/`),
  );
  expect(served).toMatchObject({ series_names: ['sxr 1', 'sxr 3', 'sxr 4'], units: { y: 'W' } });

  await page.getByRole('button', { name: 'Menu of Soft X-rays' }).click();
  await page.getByRole('menuitem', { name: 'Delete graph' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(card(page, 'Soft X-rays')).toBeHidden();
  expect(await succeed(account.get(`${account.workspace}/graphs/`))).toEqual([]);
});
