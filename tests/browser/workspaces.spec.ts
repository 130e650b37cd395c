import { expect, expectAccessible, test } from '../support/browser.ts';
import {
  button,
  chooseFromWorkspaceMenu,
  menuItem,
  workspaceSelector,
} from '../support/browserShell.ts';
import { hdf5File } from '../support/hdf5.ts';
import { Client, register, succeed } from '../support/serverClient.ts';

test('workspaces are created, switched, remembered and deleted', async ({
  page,
  account,
  open,
}) => {
  const first = `/app/${account.workspaceId}`;
  await open('/no/such/screen');
  await expect(page).toHaveURL(new RegExp(`${first}/?$`));

  await chooseFromWorkspaceMenu(page, 'Create new workspace');
  await button(page, 'Create').click();
  await expect(page.getByText('Name is required')).toBeVisible();
  await page.getByLabel('Name').fill(' Test User workspace ');
  await button(page, 'Create').click();
  await expect(page.getByText('Workspace name must be unique to your account')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Name').fill('Second');
  await page.getByRole('radio', { name: 'magnet' }).click();
  await button(page, 'Create').click();
  await expect(page.getByRole('heading', { name: "You're at the Second" })).toBeVisible();
  const [, second] = await succeed(account.get('/workspaces/'));
  expect(second).toMatchObject({ description: null, preferences: '{"icon":"magnet"}' });

  await page.goto('/app/unknown/files');
  await expect(page).toHaveURL(`/app/${second.id}/files`);
  await workspaceSelector(page).click();
  await page.getByPlaceholder('Search workspaces').fill('TEST');
  await expect(
    page.getByRole('group', { name: 'your 2 workspaces' }).getByRole('option'),
  ).toHaveText(['Test User workspace']);
  await expect(page.getByRole('group', { name: '0 shared with you' })).toContainText(
    'Nothing found',
  );
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`${first}/files`);
  await expect
    .poll(() => page.evaluate(() => localStorage.lastWorkspace))
    .toBe(account.workspaceId);

  for (const name of ['Test User workspace', 'Second']) {
    await expect(workspaceSelector(page)).toHaveText(name);
    await chooseFromWorkspaceMenu(page, 'Delete');
    await button(page, 'Delete workspace').click();
  }
  await expect(page.getByRole('heading', { name: 'No workspaces found' })).toBeVisible();
  await button(page, 'Create new workspace').click();
  await page.getByLabel('Name').fill('Third');
  await page.keyboard.press('Enter');
  await expect(workspaceSelector(page)).toHaveText('Third');
});

test('an API key is shown once, works, and is deleted', async ({ page, account, open }) => {
  await open();
  await chooseFromWorkspaceMenu(page, 'API keys');
  await button(page, 'Create key').click();
  await expect(page.getByText('Alias is required')).toBeVisible();
  await page.getByLabel('Alias').fill('Laptop');
  await button(page, 'Create key').click();
  const key = await page.getByRole('textbox', { name: 'Secret key' }).inputValue();
  await expect(page.getByRole('textbox', { name: 'Workspace id' })).toHaveValue(
    account.workspaceId,
  );
  await expectAccessible(page);
  await button(page, 'Copy Secret key').click();
  await expect(async () => {
    await page.getByLabel('Alias').clear();
    await page.getByLabel('Alias').press('ControlOrMeta+v');
    expect(await page.getByLabel('Alias').inputValue()).toBe(key);
  }).toPass();
  const status = async () =>
    (await new Client(account.url, { 'x-api-key': key }).get(account.workspace)).status;
  expect(await status()).toBe(200);

  await page.getByLabel('Alias').clear();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Workspace menu')).toBeFocused();
  await chooseFromWorkspaceMenu(page, 'API keys');
  await button(page, 'Delete Laptop').click();
  expect(await page.content()).not.toContain(key);
  await button(page, 'Delete').click();
  await expect(page.getByText('no keys yet')).toBeVisible();
  expect(await status()).toBe(403);
});

test('names with markup, quotes and other scripts stay text', async ({ page, account, open }) => {
  const hostile = `<img src=x onerror=alert(1)> "Ψ" '放电' &amp; $&`;
  const other = await register(account.url, { first_name: hostile, organization: hostile });
  await Promise.all([account.admit(other, 'VIEWER'), other.admit(account, 'VIEWER')]);
  await succeed(account.patch(account.workspace, { name: hostile, description: hostile }));
  await succeed(account.post(`${account.workspace}/api_keys/`, { alias: hostile }));
  await account.upload(hdf5File({ value: [1] }), `${hostile}.h5`, { description: hostile });
  const dialog = page.getByRole('dialog');
  async function expectAsText(place, times: number) {
    await expect
      .poll(async () => (await place.textContent()).split(hostile).length - 1)
      .toBe(times);
    await expect(page.locator('img[src=x]')).toHaveCount(0);
  }

  await open();
  await expectAsText(page.getByRole('main'), 4);
  await workspaceSelector(page).click();
  await expectAsText(page.getByRole('listbox'), 3);
  await expectAccessible(page);
  for (const [item, times] of [
    ['Collaborators', 2],
    ['API keys', 1],
    ['Delete', 1],
  ] as const) {
    await chooseFromWorkspaceMenu(page, item);
    await expectAsText(dialog, times);
    if (item === 'Collaborators') await expectAccessible(page);
    await button(page, 'Close').click();
  }

  await page.getByRole('link', { name: 'Manage files' }).click();
  await expectAsText(page.getByRole('table'), 2);
  await button(page, `Actions for ${hostile}.h5`).click();
  await menuItem(page, 'Details').click();
  await expectAsText(dialog, 2);
  await expectAccessible(page);
});
