import { expect, expectAccessible, test } from '../support/browser.ts';
import {
  button,
  chooseFromWorkspaceMenu,
  menuItem,
  signInWithForm,
  workspaceSelector,
} from '../support/browserShell.ts';
import { PASSWORD, register, succeed } from '../support/serverClient.ts';

const READ_ONLY = { name: 'You have read-only access to this workspace.' };
const WRITE = { name: 'You have write access to this workspace.' };

test('two people go through an invite, a change of role, leaving and public access', async ({
  page: owner,
  account,
  open,
  newPage,
}) => {
  const colleague = await register(account.url, { first_name: 'Guest' });
  const guest = await newPage();
  const shared = `${account.url}/app/${account.workspaceId}`;
  const recents = async () =>
    JSON.parse((await succeed(colleague.get('/me/preferences/'))).preferences)
      ?.recentPublicWorkspaces;

  await test.step('invite', async () => {
    await open();
    await chooseFromWorkspaceMenu(owner, 'Collaborators');
    await button(owner, 'Create invite link').click();
    const link = await owner.getByRole('textbox', { name: 'Viewer invite link' }).inputValue();
    await button(owner, 'Close').click();

    await guest.goto(link);
    await guest.getByRole('link', { name: 'Sign in and join' }).click();
    await signInWithForm(guest, colleague.user.email, PASSWORD);
    await expect(guest).toHaveURL(shared);
    await expect(guest.getByRole('note', READ_ONLY)).toBeVisible();
    await guest.getByRole('link', { name: 'Manage files' }).click();
    await expect(button(guest, 'Upload file')).toBeDisabled();
    await button(guest, 'Workspace menu').click();
    await expect(guest.getByRole('menuitem', { disabled: true })).toHaveText([
      'Workspace details',
      'Collaborators',
      'Public access',
      'Delete',
    ]);
    await guest.keyboard.press('Escape');

    await owner.goto(link);
    await expect(owner.getByText('expired or has already been used')).toBeVisible();
  });

  await test.step('change of role', async () => {
    await open();
    await chooseFromWorkspaceMenu(owner, 'Collaborators');
    await expect(button(owner, 'Owner')).toBeDisabled();
    await button(owner, 'Viewer').click();
    await menuItem(owner, /Change role to Editor/).click();
    await expect(button(owner, 'Editor')).toBeVisible();
    await button(owner, 'Close').click();
    await expect(
      guest.getByText('Your role in “Test User workspace” is now Editor.'),
    ).toBeVisible();
    await expect(guest.getByRole('note', WRITE)).toBeVisible();
    await expect(button(guest, 'Upload file')).toBeEnabled();
  });

  await test.step('leaving', async () => {
    await chooseFromWorkspaceMenu(guest, 'Leave');
    await expectAccessible(guest);
    await button(guest, 'Leave').click();
    await expect(workspaceSelector(guest)).toHaveText('Guest User workspace');
    expect(await succeed(account.get(`${account.workspace}/collaborators/`))).toHaveLength(1);
  });

  await test.step('public access', async () => {
    await chooseFromWorkspaceMenu(owner, 'Public access');
    await owner.getByRole('radio', { name: 'Public' }).check();
    await expect(owner.getByRole('textbox', { name: 'Public link' })).toHaveValue(shared);
    await expectAccessible(owner);

    const stranger = await newPage();
    await stranger.goto(shared);
    await expect(stranger.getByRole('note', READ_ONLY)).toBeVisible();
    await expect(button(stranger, 'Sign in')).toBeVisible();

    await guest.goto(shared);
    await workspaceSelector(guest).click();
    await expect(guest.getByRole('group', { name: '1 public workspace' })).toContainText(
      'Test User workspace',
    );
    await expect.poll(recents).toHaveLength(1);
    await chooseFromWorkspaceMenu(guest, 'Leave');
    await expect(workspaceSelector(guest)).toHaveText('Guest User workspace');
    await expect.poll(recents).toEqual([]);

    await guest.goto(shared);
    await expect.poll(recents).toHaveLength(1);
    await owner.getByRole('radio', { name: 'Private' }).check();
    await expect(owner.getByRole('textbox', { name: 'Public link' })).toBeHidden();
    // Neither page is reloaded: its next request tells it.
    await expect(workspaceSelector(guest)).toHaveText('Guest User workspace');
    await expect(stranger.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await expect.poll(recents).toEqual([]);
  });
});

test('a collaborator who is removed lands in their own workspace, and is told why', async ({
  page,
  account,
  open,
  newPage,
}) => {
  const colleague = await register(account.url, { first_name: 'Guest' });
  await account.admit(colleague, 'EDITOR');
  const guest = await newPage(colleague);
  await guest.goto(`${account.url}/app/${account.workspaceId}/scenarios`);
  await expect(guest.getByText('No scenarios in this workspace')).toBeVisible();

  await open();
  await chooseFromWorkspaceMenu(page, 'Collaborators');
  await button(page, 'Remove Guest User from workspace').click();
  await button(page, 'Remove').click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await guest.getByRole('link', { name: 'Files', exact: true }).click();
  await expect(guest).toHaveURL(`${account.url}/app/${colleague.workspaceId}/files`);
  const notice = guest.getByText('You have been removed from the workspace “Test User workspace”.');
  await expect(notice).toBeVisible();
  await guest.reload();
  await expect(notice).toBeVisible();
  await expectAccessible(guest);
  await button(guest, 'Dismiss').click();
  await expect.poll(() => succeed(colleague.get('/me/lost_workspaces/'))).toEqual([]);
});

test('an owner hands a workspace over, and can then leave it', async ({ page, account, open }) => {
  const colleague = await register(account.url, { first_name: 'Guest' });
  await account.admit(colleague, 'VIEWER');
  await open();
  await chooseFromWorkspaceMenu(page, 'Collaborators');
  await button(page, 'Viewer').click();
  await menuItem(page, /Make owner/).click();
  await button(page, 'Hand over').click();
  await expect(page.getByRole('note', WRITE)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await succeed(colleague.get(account.workspace))).role).toBe('OWNER');
  await chooseFromWorkspaceMenu(page, 'Leave');
  await button(page, 'Leave').click();
  await expect(page.getByRole('heading', { name: 'No workspaces found' })).toBeVisible();
  await expect(page.getByText('is not open to you')).toBeHidden();
});

test('a choice of access shows at once, and springs back only if it is refused', async ({
  page,
  open,
}) => {
  await open();
  await chooseFromWorkspaceMenu(page, 'Public access');
  const refusal = { status: 400, json: { errors: [{ detail: 'Not now.' }] } };
  await page.route('**/workspaces/*/', (route) =>
    route.request().method() === 'PATCH' ? route.fulfill(refusal) : route.continue(),
  );
  // Read as the click ends, before any timer can put the radio right.
  await page.evaluate(() =>
    addEventListener('click', ({ target }) => Object.assign(window, { held: target.checked })),
  );
  await page.getByRole('radio', { name: 'Public' }).click();
  expect(await page.evaluate('window.held')).toBe(true);

  await expect(page.getByRole('alert')).toContainText('Not now.');
  await expect(page.getByRole('radio', { name: 'Private' })).toBeChecked();
});
