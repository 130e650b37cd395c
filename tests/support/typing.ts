import type { Locator } from '@playwright/test';

/** Deletes a field's text and types another, key by key, without finishing the entry. */
export async function retype(field: Locator, text: string) {
  await field.press('End');
  for (let left = (await field.inputValue()).length; left > 0; left--)
    await field.press('Backspace');
  await field.pressSequentially(text);
}

/** The same, finished with Enter. */
export async function enter(field: Locator, text: string) {
  await retype(field, text);
  await field.press('Enter');
}
