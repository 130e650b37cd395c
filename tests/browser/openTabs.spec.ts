import { expect, openScreen, signIn, test } from '../support/browser.ts';
import {
  keepEditing,
  button,
  chooseFromWorkspaceMenu,
  menuItem,
  signInWithForm,
  workspaceSelector,
} from '../support/browserShell.ts';
import { PASSWORD, register, succeed } from '../support/serverClient.ts';

test("two tabs see each other's changes to a workspace, and neither undoes them", async ({
  page,
  account,
  open,
}) => {
  await open();
  const second = await page.context().newPage();
  await openScreen(second, account);

  await chooseFromWorkspaceMenu(page, 'Public access');
  await chooseFromWorkspaceMenu(second, 'Public access');
  await second.getByRole('radio', { name: 'Public' }).check();
  await expect(page.getByRole('radio', { name: 'Public' })).toBeChecked();

  for (const tab of [page, second]) {
    await button(tab, 'Close').click();
    await chooseFromWorkspaceMenu(tab, 'Workspace details');
  }
  await page.getByRole('textbox', { name: 'Description' }).pressSequentially('Shots of May');
  await second.getByRole('textbox', { name: 'Name' }).clear();
  await second.getByRole('textbox', { name: 'Name' }).pressSequentially('Campaign');
  await second.getByRole('radio').nth(3).click();
  await button(second, 'Save').click();
  await expect(second.getByRole('dialog')).toBeHidden();
  const { preferences } = await succeed(account.get(account.workspace));
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await succeed(account.get(account.workspace))).toMatchObject({
    name: 'Campaign',
    description: 'Shots of May',
    preferences,
  });
});

test('a tab follows a sign-in made in another, and never acts as a user whom it does not show', async ({
  page,
  account,
  open,
}) => {
  const colleague = await register(account.url, { first_name: 'Guest' });
  await open();
  const second = await page.context().newPage();
  await openScreen(second, account);
  await button(second, 'User menu').click();
  await menuItem(second, 'Log Out').click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await signInWithForm(second, colleague.user.email, PASSWORD);
  await expect(workspaceSelector(page)).toHaveText('Guest User workspace');
  await expect(button(page, 'User menu')).toHaveText('GU');
  await second.close();

  // The cookie now changes with no word to the tab, whose polling is held back.
  await page.route('**/api/workspaces/', (route) =>
    route.request().method() === 'GET' ? undefined : route.continue(),
  );
  await chooseFromWorkspaceMenu(page, 'Create new workspace');
  await page.getByRole('textbox', { name: 'Name' }).pressSequentially('Meant for Guest');
  await succeed(account.post('/auth/login/', { email: account.user.email, password: PASSWORD }));
  await signIn(page.context(), account);
  await button(page, 'Create').click();
  await expect(
    page.getByText(`This browser is now signed in as ${account.user.email}.`),
  ).toBeVisible();
  expect(await succeed(account.get('/workspaces/'))).toHaveLength(1);
});

test('each dialog asks before Escape discards what was typed', async ({ page, open }) => {
  await open('/files');
  const fromUserMenu = (item: string) =>
    button(page, 'User menu')
      .click()
      .then(() => menuItem(page, item).click());
  const dialogs: [() => Promise<void>, string][] = [
    [() => chooseFromWorkspaceMenu(page, 'Create new workspace'), 'Description'],
    [() => chooseFromWorkspaceMenu(page, 'Workspace details'), 'Description'],
    [() => chooseFromWorkspaceMenu(page, 'API keys'), 'Alias'],
    [() => fromUserMenu('Change password'), 'New password'],
    [() => button(page, 'Feedback').click(), 'Message'],
    [() => button(page, 'Upload file').click(), 'Description'],
  ];
  for (const [openDialog, label] of dialogs) {
    await openDialog();
    const field = page.getByRole('dialog').getByLabel(label, { exact: true });
    await field.pressSequentially('typed');
    await page.keyboard.press('Escape');
    await keepEditing(page);
    await expect(field).toHaveValue('typed');
    await page.keyboard.press('Escape');
    await button(page, 'Discard').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
});
