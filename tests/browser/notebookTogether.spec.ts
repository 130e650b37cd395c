import { expect } from '../support/browser.ts';
import {
  addNotebook,
  interceptSaves,
  notebookIn,
  storedSources,
  test as base,
} from '../support/browserNotebook.ts';
import { button } from '../support/browserShell.ts';
import { register, succeed } from '../support/serverClient.ts';

/** Two editors, each in a browser of their own, with one notebook open. */
const test = base.extend({
  async pair({ page, account, open, newPage }, provide) {
    const colleague = await register(account.url);
    await account.admit(colleague, 'EDITOR');
    const id = await addNotebook(account, 'a = 0', 'b = 0', 'c = 0');
    const other = await newPage(colleague);
    await open('/jupyter');
    await other.goto(`${account.url}/app/${account.workspaceId}/jupyter?notebook=${id}`);
    const [mine, theirs] = [page, other].map(notebookIn);
    for (const { sources } of [mine, theirs]) await expect(sources).toHaveCount(3);

    /** Waits until the server and both screens hold the same cells, and answers them. */
    async function agreed() {
      await expect(async () => {
        const stored = await storedSources(account, id);
        expect([await mine.texts(), await theirs.texts()]).toEqual([stored, stored]);
      }).toPass({ timeout: 60_000 });
      return storedSources(account, id);
    }
    await provide({ id, other, mine, theirs, agreed });
  },
});

test("nothing that a colleague does to a cell takes it from under the typist's cursor", async ({
  page,
  account,
  pair,
}) => {
  const { id, other, mine, theirs, agreed } = pair;
  const save = async (index: number) => {
    await button(page, 'Save').click();
    await mine.saved();
    // The typist's own save meets the change, and their cell is then at this place.
    await other.keyboard.type('.');
    await other.keyboard.press('ControlOrMeta+s');
    await theirs.saved();
    await expect(theirs.cell(index).getByRole('textbox')).toBeFocused();
  };
  const choose = (text: string) => mine.sources.filter({ hasText: text }).click();
  await theirs.append(1, ' # moved up');

  await choose('b = 0');
  await button(page, 'Move cell up').click();
  await save(0);
  await other.keyboard.type(' moved down');
  await button(page, 'Move cell down').click();
  await button(page, 'Move cell down').click();
  await save(2);
  await other.keyboard.type(' made raw');
  await page.getByLabel('Cell type').selectOption('Raw');
  await save(2);
  await other.keyboard.type(' deleted');
  await choose('b = 0');
  await button(page, 'Delete cell').click();
  await save(2);
  await other.keyboard.type(' done');
  expect(await agreed()).toEqual([
    'a = 0',
    'c = 0',
    'b = 0 # moved up. moved down. made raw. deleted. done',
  ]);

  await test.step('a deleted notebook comes back only by the Save button', async () => {
    const list = () => succeed(account.get(`${account.workspace}/notebooks/`));
    await theirs.ready();
    await succeed(account.delete(`${account.workspace}/notebooks/${id}/`));
    await button(other, 'Run all cells').click();
    await expect(theirs.cell(1).locator('.jp-InputPrompt')).toHaveText('[2]:');
    await expect(other.getByText('Someone has deleted this notebook.')).toBeVisible();
    await theirs.append(0, '1');
    await expect(other.getByText('Your changes are kept in this browser.')).toBeVisible();
    await other.getByRole('link', { name: 'Files', exact: true }).click();
    await other.goBack();
    await expect(page.getByText('Deleted', { exact: true })).toBeVisible();
    expect(await list()).toEqual([]);
    await button(other, 'Save').click();
    await theirs.saved();
    expect((await storedSources(account, (await list())[0].id))[0]).toBe('a = 01');
  });
});

test('two people who type in one cell through several saves keep one cell, with both sentences whole', async ({
  page,
  pair,
}) => {
  const { other, mine, theirs, agreed } = pair;
  const sentences = [
    ' # the plasma current rises until the flat top begins',
    ' # while its density follows a little later each time',
  ];
  await mine.append(1, '');
  await theirs.append(1, '');
  // Both have begun before either is saved. From then on the autosaves meet as they may.
  const networks = await Promise.all([page, other].map(interceptSaves));
  for (const network of networks) network.fault = 'unreachable';
  await Promise.all(
    [page, other].map(({ keyboard }, index) => keyboard.type(sentences[index].slice(0, 9))),
  );
  for (const network of networks) network.fault = undefined;
  await Promise.all(
    [page, other].map(({ keyboard }, index) =>
      keyboard.type(sentences[index].slice(9), { delay: 300 }),
    ),
  );

  const cells = await agreed();
  expect(cells).toEqual(['a = 0', expect.any(String), 'c = 0']);
  expect(cells[1].split('\n').toSorted()).toEqual(sentences.map((sentence) => `b = 0${sentence}`));
  const warnings = await Promise.all(
    [page, other].map((each) => each.getByText('changed the same line in cell 2').count()),
  );
  expect(warnings).toContain(1);

  await test.step("a colleague's outputs arrive, and undo takes back only one's own typing", async () => {
    await theirs.append(2, '\nprint("from afar")');
    await other.keyboard.press('ControlOrMeta+Enter');
    await expect(mine.output(2)).toHaveText('from afar', { timeout: 90_000 });
    await mine.append(2, '#');
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+z');
    expect((await agreed())[2]).toBe('c = 0\nprint("from afar")');
  });
});

test('a save whose answer is lost doubles nothing, even if a colleague saves next', async ({
  page,
  account,
  pair,
}) => {
  const { id, other, mine, theirs, agreed } = pair;
  const network = await interceptSaves(page);
  network.fault = 'answer lost';
  await mine.append(0, '1');
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => network.failed, { intervals: [10] }).toBeGreaterThan(0);
  network.fault = 'unreachable';
  await page.keyboard.type('23');
  await theirs.append(2, '4');
  await other.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => storedSources(account, id)).toEqual(['a = 01', 'b = 0', 'c = 04']);
  network.fault = undefined;
  expect(await agreed()).toEqual(['a = 0123', 'b = 0', 'c = 04']);
});
