import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, expectAccessible, test } from '../support/browser.ts';
import { button, dropFiles, menuItem } from '../support/browserShell.ts';
import { dischargeFile, hdf5File } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';
import { UNKNOWN_FILE } from '../support/shots.ts';

const tiny = await readFile(hdf5File({ value: [1] }));

test('a dropped file is uploaded or refused with its cause, and its name opens its graphs', async ({
  page,
  account,
  open,
}) => {
  const shot = await readFile(dischargeFile({ frames: 3, nr: 9, nz: 9 }));
  const alert = (text: string) => page.getByRole('alert').filter({ hasText: text });
  await open('/files');
  await expect(
    page.getByText('Drop files, a folder or a zip here, or click the button above to upload.'),
  ).toBeVisible();
  await dropFiles(page, { 'unknown.h5': UNKNOWN_FILE });
  await expect(alert('Unsupported file type')).toContainText('in no known format');
  await dropFiles(page, { 'cut.h5': shot.subarray(0, 3000) });
  await expect(alert('truncated')).toContainText('Error');
  await expect(button(page, 'Upload file')).toBeVisible();

  await dropFiles(page, { 'SHOT.H5': shot });
  await page.getByRole('link', { name: 'SHOT.H5' }).click();
  const { results } = await succeed(account.get(`${account.workspace}/files/`));
  expect(results).toMatchObject([{ device_name: 'default', original_size: shot.length }]);
  await expect(page).toHaveURL(new RegExp(`/research/graphs.*#${results[0].id}$`));
});

test('a file is described, searched for, downloaded and deleted', async ({
  page,
  account,
  open,
}) => {
  const name = 'разряд Ψ.h5';
  for (let index = 0; index < 10; index++) await account.upload(tiny, `run${index}.h5`);
  await open('/files');
  await button(page, 'Upload file').click();
  const dialog = page.getByRole('dialog');
  const choose = (buffer: Buffer) =>
    dialog.getByLabel('Files to upload').setInputFiles({ name, mimeType: '', buffer });
  await dialog.getByLabel('Shot number').fill('182001');
  await choose(UNKNOWN_FILE);
  await expectAccessible(page);
  await button(page, 'Upload').click();
  await expect(dialog.getByRole('alert')).toContainText('Unsupported file type');
  await choose(tiny);
  await button(page, 'Upload').click();
  await expect(dialog).toBeHidden();

  const rows = page.locator('tbody tr');
  await expect(rows.first()).toContainText(`${name}Shot number: 182001`);
  await expect(rows).toHaveCount(10);
  await page.getByLabel('Search files').fill('1820');
  await expect(rows).toHaveCount(1);
  await button(page, `Actions for ${name}`).click();
  const downloading = page.waitForEvent('download');
  await menuItem(page, 'Download').click();
  const download = await downloading;
  expect((await readFile(await download.path())).equals(tiny)).toBe(true);

  await page.getByLabel('Search files').clear();
  await button(page, '2').click();
  await button(page, 'Actions for run0.h5').click();
  await menuItem(page, 'Delete').click();
  await button(page, 'Delete').click();
  await expect(rows).toHaveCount(10);
  await expect(page.getByText('10 files')).toBeVisible();
});

test('an upload shows its progress, goes on across screens, and can be aborted', async ({
  page,
  account,
  server,
  open,
}) => {
  await open('/files');
  await expect(button(page, 'Upload file')).toBeVisible();
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: 50_000,
  });
  const buffer = Buffer.concat([tiny], 5_000_000);
  await page
    .getByLabel('Files to upload')
    .setInputFiles({ name: 'large.h5', mimeType: '', buffer });
  await expect(page.getByText(/^[1-9]\d?% of 4.77 MB$/)).toBeVisible();

  await page.getByRole('link', { name: 'Dashboard' }).click();
  await page.getByRole('link', { name: 'Manage files' }).click();
  await button(page, 'Abort upload').click();
  await expect(button(page, 'Upload file')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect.poll(() => readdir(join(server.dataDir, 'scratch'))).toEqual([]);
  expect((await succeed(account.get(`${account.workspace}/files/`))).count).toBe(0);
});
