import { expect, type Page } from '@playwright/test';

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const menuItem = (page: Page, name: string | RegExp) =>
  page.getByRole('menuitem', { name, exact: true });
export const workspaceSelector = (page: Page) => page.getByRole('combobox', { name: 'Workspace' });

export async function chooseFromWorkspaceMenu(page: Page, name: string) {
  await button(page, 'Workspace menu').click();
  await menuItem(page, name).click();
}

/** The question holds the keyboard until it has closed. */
export async function keepEditing(page: Page) {
  await button(page, 'Keep editing').click();
  await expect(button(page, 'Keep editing')).toBeHidden();
}

export async function signInWithForm(page: Page, email: string, password: string) {
  await page.getByLabel('E-mail').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Sign in').click();
}

/** Drops files on the Files page, as dragging them from the desktop does. */
export async function dropFiles(page: Page, files: Record<string, Uint8Array>) {
  const encoded = Object.entries(files).map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString('base64'),
  ]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of entries) {
      transfer.items.add(
        new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name),
      );
    }
    return transfer;
  }, encoded);
  await page
    .getByRole('heading', { name: 'Files', exact: true })
    .dispatchEvent('drop', { dataTransfer });
}
