import { expect } from './browser.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const jsonFile = (buffer: Buffer, name = 'input.json') => ({
  name,
  mimeType: 'application/json',
  buffer,
});

export async function choose(page, label, option) {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function openInput(page, open) {
  await open('/simulations/new');
  await choose(page, 'Digital Replica', 'ISTTOK');
  await choose(page, 'Simulation', 'Discharge evolution');
  await expect(page.getByRole('img', { name: 'Cross-section of ISTTOK' })).toBeVisible();
  await button(page, 'Next').click();
  await expect(page.getByLabel('steps_num')).toBeVisible();
}

export const pasteInto = (cell, text) =>
  cell.evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', pasted);
    input.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
