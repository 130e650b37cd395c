import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from '../support/browser.ts';
import { button, menuItem } from '../support/browserShell.ts';
import { readColumns } from '../support/geqdskReader.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';
import { uploadSolovev } from '../support/solovev.ts';

async function openExport(page: Page) {
  await button(page, /^Actions for/).click();
  await menuItem(page, 'Export').click();
  return page.getByRole('dialog', { name: 'Export' });
}

test('an equilibrium is exported at the nearest time, and a refusal shows in the dialog', async ({
  page,
  account,
  open,
}) => {
  await uploadSolovev(account, {
    graphs: 'MEP IP PBP MCE PSI_AXIS PSI_BOUNDARY F PRESSURE',
    fields: { shot_number: '4101' },
    alter: ({ IP }) => (IP.data[0] = NaN),
  });
  await open('/files');
  const dialog = await openExport(page);
  const time = dialog.getByRole('textbox', { name: 'Time' });
  await expect(dialog.getByRole('status')).toContainText('the equilibrium at 0.2 s, in COCOS 1');
  await expect(dialog.getByRole('status')).toContainText(
    'Worked out from the rest of the file: p′, FF′, q',
  );
  await expectAccessible(page);

  await time.fill('0.11');
  await time.blur();
  await expect(dialog.getByRole('alert')).toContainText('Map Plasma current (IP)');

  await dialog.getByText('IMAS netCDF').click();
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Only the output of a simulation');

  await dialog.getByText('G-EQDSK', { exact: true }).click();
  await dialog.getByRole('combobox', { name: 'COCOS' }).selectOption('13');
  await time.fill('0.27');
  const downloading = page.waitForEvent('download');
  await time.press('Enter');
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('g004101.00300');
  expect(readColumns(await readFile(await download.path())).title).toMatch(
    /COCOS=13 +#4101 +300ms/,
  );
  await expect(dialog).toBeHidden();
});

test('a run is exported as IMAS from its own menu', async ({ page, account, open }) => {
  const run = await waitFor(account, await startRun(account, await presetPayload(account)));
  await open('/simulations');
  const dialog = await openExport(page);
  await dialog.getByText('IMAS netCDF').click();
  const downloading = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Export' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^ISTTOK.*\.nc$/);
  const again = await account.upload(await download.path(), 'again.nc');
  expect([run.status.name, again.convention?.stated_cocos]).toEqual(['done', 17]);
});
