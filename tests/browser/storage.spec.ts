import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { dropFiles } from '../support/browserShell.ts';
import { hdf5File } from '../support/hdf5.ts';
import { register } from '../support/serverClient.ts';
import { startBuiltServer } from '../support/serverProcess.ts';

test('the Files page shows the use of the quota, and refuses a file that would pass it', async ({
  newPage,
}) => {
  // A file may have anything after its end, so this one is made exactly 1 MB.
  const file = Buffer.concat([await readFile(hdf5File({ value: [1] }))], 2 ** 20);
  const server = await startBuiltServer({ SEPARATRIX_QUOTA_BYTES: `${2 * file.length}` });
  try {
    const account = await register(server.url);
    await account.upload(file);
    const page = await newPage(account);
    await openScreen(page, account, '/files');
    const meter = page.getByRole('group', { name: 'Storage' });
    await expect(meter).toHaveText('1 MB of 2 MB used');
    await meter.focus();
    await expect(page.getByRole('tooltip')).toContainText('This workspace holds 1 MB.');

    await dropFiles(page, { 'second.h5': file });
    await expect(meter).toHaveText('2 MB of 2 MB used');
    await expect(page.getByText('Your storage quota is used up')).toBeVisible();
    await dropFiles(page, { 'third.h5': file });
    await expect(
      page.getByText('The file needs 1 MB, but nothing is left of the storage quota.'),
    ).toBeVisible();
    await expectAccessible(page);
  } finally {
    await server.stop();
  }
});
