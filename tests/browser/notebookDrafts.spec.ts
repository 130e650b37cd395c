import { expect, expectAccessible, openScreen } from '../support/browser.ts';
import {
  addNotebook,
  interceptSaves,
  notebookIn,
  storedSources,
  test,
} from '../support/browserNotebook.ts';
import { button, menuItem, signInWithForm, workspaceSelector } from '../support/browserShell.ts';
import { PASSWORD, register, succeed } from '../support/serverClient.ts';

test.beforeEach(({ page }) => void page.on('dialog', (dialog) => void dialog.accept()));

test('unsaved work outlives a reload, Back and a switch of workspace, and is saved once it can be', async ({
  page,
  account,
  open,
}) => {
  const id = await addNotebook(account, 'a');
  await succeed(account.post('/workspaces/', { name: 'Second' }));
  const notebook = notebookIn(page);
  const network = await interceptSaves(page);
  await page.goto('/help');
  await open('/jupyter');
  await expect(notebook.sources).toHaveText(['a']);
  network.fault = 'unreachable';

  await notebook.append(0, ' reloaded');
  await notebook.drafted('a reloaded');
  await page.reload();
  await expect(notebook.sources).toHaveText(['a reloaded']);

  await notebook.append(0, ' back');
  await notebook.drafted('a reloaded back');
  await page.goBack();
  await page.goForward();
  await expect(notebook.sources).toHaveText(['a reloaded back']);

  await notebook.append(0, ' switched');
  await workspaceSelector(page).click();
  await page.getByRole('option', { name: 'Second' }).click();
  await expect(workspaceSelector(page)).toHaveText('Second');
  await page.goBack();
  await expect(notebook.sources).toHaveText(['a reloaded back switched']);
  await expect(
    page.getByText('Your changes are kept in this browser. Saving will be tried again.'),
  ).toBeVisible();
  await expectAccessible(page);

  await test.step("a second tab does not take the first one's draft", async () => {
    const second = await page.context().newPage();
    await openScreen(second, account, '/jupyter');
    await expect(notebookIn(second).sources).toHaveText(['a']);
    await notebookIn(second).append(0, '\nsecond tab');
    await button(second, 'Save').click();
    await notebookIn(second).saved();
    await second.close();
  });

  network.fault = undefined;
  await notebook.saved();
  expect(await storedSources(account, id)).toEqual(['a reloaded back switched\nsecond tab']);
});

test('work typed as a sign-in ends waits for its author, and no other user sees it', async ({
  page,
  account,
  open,
}) => {
  const colleague = await register(account.url);
  await account.admit(colleague, 'EDITOR');
  const id = await addNotebook(account, 'a');
  const notebook = notebookIn(page);
  const network = await interceptSaves(page);
  await open('/jupyter');
  await expect(notebook.sources).toHaveText(['a']);
  network.fault = 'unreachable';
  await notebook.append(0, ' private');
  await succeed(account.post('/auth/logout/'));
  network.fault = undefined;
  await expect(page.getByText('Your sign-in has ended.')).toBeVisible();

  await signInWithForm(page, colleague.user.email, PASSWORD);
  await expect(notebook.sources).toHaveText(['a']);
  await button(page, /^Notebook:/).click();
  await expect(menuItem(page, 'Analysis.ipynb')).toHaveCount(1);
  await expect(menuItem(page, 'Discard unsaved changes')).toBeDisabled();
  await button(page, 'User menu').click();
  await menuItem(page, 'Log Out').click();

  await signInWithForm(page, account.user.email, PASSWORD);
  await expect(notebook.sources).toHaveText(['a private']);
  await notebook.saved();
  colleague.workspaceId = account.workspaceId;
  expect(await storedSources(colleague, id)).toEqual(['a private']);
});

test("a new notebook is added once though its first save's answer is lost over a reload", async ({
  page,
  account,
  open,
}) => {
  const notebook = notebookIn(page);
  const network = await interceptSaves(page);
  await open('/jupyter?new=blank');
  network.fault = 'answer lost';
  await notebook.append(1, 'x = 1');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => network.failed, { intervals: [10] }).toBeGreaterThan(0);
  network.fault = 'unreachable';
  await page.keyboard.type('2');
  await notebook.drafted('x = 12');
  await page.reload();
  network.fault = undefined;
  await notebook.saved();
  const listed = await succeed(account.get(`${account.workspace}/notebooks/`));
  expect(listed).toMatchObject([{ name: 'Untitled.ipynb' }]);
  expect((await storedSources(account, listed[0].id))[1]).toBe('x = 12');
});

test("a viewer's own changes last until they discard them", async ({ page, account, open }) => {
  const author = await register(account.url);
  await author.admit(account, 'VIEWER');
  await addNotebook(author, 'a');
  account.workspaceId = author.workspaceId;
  const notebook = notebookIn(page);
  await open('/jupyter');
  await notebook.append(0, ' mine');
  await button(page, /^Notebook:/).click();
  await menuItem(page, 'New notebook').click();
  await expect(notebook.sources).toHaveCount(2);
  await button(page, /^Notebook:/).click();
  await expect(page.getByText('Unsaved in this browser')).toBeVisible();
  await menuItem(page, 'Analysis.ipynb').first().click();
  await expect(notebook.sources).toHaveText(['a mine']);

  await button(page, /^Notebook:/).click();
  await menuItem(page, 'Discard unsaved changes').click();
  await button(page, 'Discard').click();
  await expect(notebook.sources).toHaveText(['a']);
  await page.reload();
  await expect(notebook.sources).toHaveText(['a']);
});
