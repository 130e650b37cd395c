import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expect, expectAccessible, test } from '../support/browser.ts';
import { button, dropFiles } from '../support/browserShell.ts';
import { card } from '../support/graphsPage.ts';
import { hdf5File } from '../support/hdf5.ts';
import { succeed, type Account } from '../support/serverClient.ts';
import {
  gFiles,
  inFolder,
  pulseFiles,
  scratchFolder,
  UNKNOWN_FILE,
  zarrFiles,
  zipOf,
} from '../support/shots.ts';

const tiny = await readFile(hdf5File({ value: [1] }));

const toUpload = (page: Page) =>
  page.getByRole('list', { name: 'To upload' }).getByRole('listitem');
const queued = (page: Page) => page.getByRole('list', { name: 'Uploads' }).getByRole('listitem');

async function storedByName(account: Account) {
  const { results } = await succeed(account.get(`${account.workspace}/files/`));
  return Object.fromEntries(results.map((file) => [file.original_name, file]));
}

const download = (account: Account, id: string) =>
  succeed(account.get(`${account.workspace}/files/${id}/download/`));

/** Drags a folder from the disk onto the page, which only the browser itself can imitate. */
async function dropFolder(page: Page, folder: string) {
  const heading = page.getByRole('heading', { name: 'Files', exact: true });
  await expect(heading).toBeVisible();
  const { x, y } = (await heading.boundingBox())!;
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
  }
}

test('a dropped folder gives an entry for each shot, and the fields are typed once', async ({
  page,
  account,
  open,
}) => {
  const pulse = inFolder('pulse', pulseFiles());
  const files = {
    ...pulse,
    ...inFolder('7.zarr', zarrFiles()),
    'README.md': Buffer.from('# Runs'),
  };
  await open('/files');
  await dropFolder(page, scratchFolder('campaign', files));
  await expect(toUpload(page)).toHaveText([
    /^7\.zarr\.zipZarr store · 13 files/,
    /^pulse\.zipIMAS pulse · 3 files/,
  ]);
  await expect(page.getByText('Left out: README.md.')).toBeVisible();
  await page.getByLabel('Device', { exact: true }).fill('VEST');
  await expectAccessible(page);
  await button(page, 'Upload').click();
  await expect(page.locator('tbody tr')).toHaveCount(2);

  const stored = await storedByName(account);
  expect(stored['7.zarr.zip']).toMatchObject({ device_name: 'VEST', graphs: ['IP'] });
  expect(stored['pulse.zip']).toMatchObject({ device_name: 'VEST', graphs: ['IP', 'TE'] });
  const unzipped = Object.entries(unzipSync(await download(account, stored['pulse.zip'].id)));
  expect(unzipped.map(([path, bytes]) => [path, Buffer.from(bytes)])).toEqual(
    Object.entries(pulse),
  );
});

test('files and a folder are chosen with the keyboard, and add up', async ({ page, open }) => {
  const choices = [hdf5File({ value: [1] }, 'one.h5'), scratchFolder('7.zarr', zarrFiles())];
  // The listener takes a moment to start, so it comes before the page opens.
  page.on('filechooser', (chooser) => chooser.setFiles(choices.shift()!));
  await open('/files');
  await button(page, 'Upload file').press('Enter');
  await expect(button(page, 'Choose files')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(toUpload(page)).toHaveCount(1);
  await page.keyboard.press('Tab');
  await expect(button(page, 'Choose folder')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(toUpload(page)).toHaveText([/^one\.h5/, /^7\.zarr\.zip/]);
  await page.keyboard.press('Tab');
  await expect(button(page, 'Remove one.h5')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByLabel('Shot number').press('Enter');
  await expect(page.locator('tbody tr')).toHaveText([/^7\.zarr\.zip/]);
});

test('the g-files of a shot become one entry that plays', async ({ page, open }) => {
  await open('/files');
  await dropFiles(page, gFiles(4242, [100, 200, 300]));
  await expect(toUpload(page)).toHaveText([/^g4242\.zipEFIT series · 3 files/]);
  await button(page, 'Upload').click();
  await page.getByRole('link', { name: 'g4242.zip' }).click();
  const map = card(page, 'Poloidal flux map');
  const time = map.getByRole('textbox', { name: 'Time value' });
  await expect(time).toHaveValue(/^0\.[123]/);
  const first = await time.inputValue();
  await map.getByRole('button', { name: 'Play' }).click();
  await expect(time).not.toHaveValue(first);
});

test('a zip of unrelated files is unpacked, and a refused one stops no other', async ({
  page,
  account,
  open,
}) => {
  const files = { 'a.bin': UNKNOWN_FILE, 'b.h5': tiny, ...gFiles(4242, [100, 200]) };
  await open('/files');
  await dropFiles(page, { 'mixed.zip': zipOf(files, { deflated: true }) });
  await page.getByRole('checkbox', { name: 'Keep the files separate' }).check();
  await expect(page.getByText(/^4 entries/)).toBeVisible();
  await button(page, 'Upload').click();
  await expect(page.getByText('3 uploaded · 1 failed')).toBeVisible();
  await expect(queued(page)).toHaveText([/^a\.binUnsupported file type · Its content is in no/]);
  await expect(page.locator('tbody tr')).toHaveCount(3);
  await expectAccessible(page);
  const stored = await storedByName(account);
  expect(Object.keys(stored).sort()).toEqual(['b.h5', 'g4242.00100', 'g4242.00200']);
  expect(await download(account, stored['b.h5'].id)).toEqual(tiny);

  await button(page, 'Dismiss a.bin').click();
  await expect(page.getByRole('region', { name: 'Uploads' })).toBeHidden();
  const shot = zipOf(inFolder('pulse', pulseFiles()), { deflated: true });
  await dropFiles(page, { 'shot.zip': shot });
  await expect(page.getByRole('link', { name: 'shot.zip' })).toBeVisible();
  expect(await download(account, (await storedByName(account))['shot.zip'].id)).toEqual(shot);
});

test('files join a queue that is under way, and each can be cancelled and tried again', async ({
  page,
  open,
}) => {
  await open('/files');
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/storage/', (route) => released.then(() => route.continue()));
  await dropFiles(page, { 'first.h5': tiny });
  await expect(queued(page)).toHaveText([/^first\.h5Preparing/]);
  await dropFiles(page, { 'second.h5': tiny });
  await expect(queued(page).last()).toContainText('second.h5Waiting');
  await button(page, 'Cancel first.h5').press('Enter');
  await expect(button(page, 'Retry first.h5')).toBeFocused();
  release();
  await expect(page.locator('tbody tr')).toHaveText([/^second\.h5/]);
  await expect(queued(page)).toHaveText([/^first\.h5Cancelled/]);

  await page.keyboard.press('Enter');
  await expect(page.locator('tbody tr')).toHaveText([/^first\.h5/, /^second\.h5/]);
});
