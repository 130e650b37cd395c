import { readFile } from 'node:fs/promises';
import { expect, expectAccessible } from '../support/browser.ts';
import { addNotebook, notebookIn, test } from '../support/browserNotebook.ts';
import { button, menuItem } from '../support/browserShell.ts';
import { hdf5File } from '../support/hdf5.ts';
import { notebookOf } from '../support/notebooks.ts';
import { succeed } from '../support/serverClient.ts';

const shot = hdf5File({
  time: { data: [0, 0.5, 1], units: 's' },
  ip: { data: [0.25, 1.234, 0.5], units: 'MA' },
});

test('a cell reads Ip from an uploaded file, and the saved notebook is there after a reload', async ({
  page,
  account,
  open,
}) => {
  await account.upload(shot, 'разряд "7".h5');
  const hosts = new Set<string>();
  page.context().on('request', (request) => hosts.add(new URL(request.url()).hostname));
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  const notebook = notebookIn(page);
  await open('/files');
  await button(page, /^Actions for/).click();
  expect(page.frames()).toHaveLength(1);
  await menuItem(page, 'Open in notebook').click();

  await expect(button(page, 'Notebook: разряд "7".ipynb')).toBeVisible();
  await addNotebook(account, 'saved later, by someone else');
  await page.reload();
  await notebook.ready();
  await button(page, 'Run cell').click();
  await expect(notebook.output(0)).toContainText('разряд "7".h5 has the graphs IP');
  await notebook.write(1, 'print(max(workspace.graph(file["original_name"], "IP")["y"]), "A")');
  await page.keyboard.press('Shift+Enter');
  await expect(notebook.output(1)).toHaveText('1234000.0 A');

  expect(logged.filter((line) => line.includes('Yjs'))).toEqual([]);

  await test.step('Python lives on behind another screen, and uploads what it fetched', async () => {
    await page.getByRole('link', { name: 'Files', exact: true }).click();
    await page.getByRole('link', { name: 'Jupyter' }).click();
    await notebook.write(
      2,
      'workspace.upload(workspace.fetch(file), "copy.h5", shot_number=8)["id"]',
    );
    await page.keyboard.press('Shift+Enter');
    await expect(notebook.output(2)).toContainText(/'[\w-]{36}'/);
    const [copy] = (await succeed(account.get(`${account.workspace}/files/?search=copy 8`)))
      .results;
    const { body } = await account.get(`${account.workspace}/files/${copy.id}/download/`);
    expect(body.equals(await readFile(shot))).toBe(true);
  });

  await button(page, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(button(page, 'Notebook: разряд "7".ipynb')).toBeVisible();
  await expect(notebook.output(1)).toHaveText('1234000.0 A');
  await expect(await notebook.run('print("workspace" in globals())')).toHaveText('False');
  expect([...hosts].filter(Boolean)).toEqual(['127.0.0.1']);
});

test('errors, rich output, Markdown, completion, packages and restart', async ({
  page,
  account,
  open,
  mirror,
}) => {
  const heading = { cell_type: 'markdown', source: '# Limit of $n_G$' };
  await addNotebook(account, '', heading, '1 / 0', 'print("never")');
  const notebook = notebookIn(page);
  await open('/jupyter');
  await expect(
    notebook.frame.getByRole('heading', { name: 'Limit of' }).locator('svg'),
  ).toBeVisible();

  await button(page, 'Run all cells').click();
  await notebook.ready();
  await expect(notebook.output(2)).toHaveText(
    /^Traceback.*"<cell 1>", line 1.*1 \/ 0.*ZeroDivisionError/s,
  );
  await expect(notebook.output(3)).toBeEmpty();
  await expectAccessible(page, { iframes: true });

  const rich = await notebook.run(`import asyncio
class Table:
    def _repr_html_(self): return "<table><tr><td>q95</td></tr></table>"
class Dot:
    def _repr_svg_(self): return '<svg width="9" height="9"><circle r="9"/></svg>'
await asyncio.sleep(0)
print("first", end="")
display(Dot())
Table()`);
  await expect(rich.locator('.jp-OutputArea-output')).toHaveText(['first', '', 'q95']);
  await expect(rich.locator('img')).toHaveJSProperty('naturalWidth', 9);

  await notebook.write(0, 'asyncio.wait_f');
  await expect(notebook.cell(0).locator('.jp-mod-completer-enabled')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(notebook.frame.locator('.jp-Completer-item')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(notebook.sources.first()).toHaveText('asyncio.wait_for');

  const useWheel = 'import greenwald\nround(greenwald.limit(15, 2), 3)';
  mirror.reachable = false;
  await expect(await notebook.run(useWheel)).toContainText(
    new RegExp(
      `greenwald could not be fetched from ${mirror.url}.*SEPARATRIX_PYTHON_PACKAGES_URL`,
      's',
    ),
  );
  mirror.reachable = true;
  await expect(await notebook.run(useWheel)).toHaveText(/1\.194$/);

  mirror.reachable = false;
  await notebook.write(0, 'while True: print("again")');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(notebook.output(0)).toContainText('output is too long');
  await button(page, 'Stop and restart Python').click();
  await expect(await notebook.run('Table')).toContainText("NameError: name 'Table' is not defined");
  await expect(await notebook.run('import numpy')).toContainText('numpy could not be fetched');
  mirror.reachable = true;
});

test('a notebook is uploaded, renamed, downloaded whole and deleted', async ({
  page,
  account,
  open,
}) => {
  const notebook = notebookIn(page);
  async function choose(item: string) {
    await button(page, /^Notebook:/).click();
    await menuItem(page, item).click();
  }
  async function upload(text: string) {
    const choosing = page.waitForEvent('filechooser');
    await choose('Upload');
    await (await choosing).setFiles({ name: 'old.ipynb', mimeType: '', buffer: Buffer.from(text) });
  }
  const picture = {
    cell_type: 'markdown',
    source: 'Ψ',
    attachments: { 'a.png': { 'image/png': 'AAAA' } },
  };
  const given = {
    ...notebookOf({ cell_type: 'raw', source: 'kept', metadata: { tags: ['x'] } }, picture),
    metadata: { lab: 1 },
  };

  await open('/jupyter');
  await expect(notebook.frame.getByRole('heading', { name: 'Getting started' })).toBeVisible();
  await upload('{"nbformat": 3}');
  await expect(page.getByRole('alert')).toContainText('has format 3');
  await upload(`\ufeff${JSON.stringify(given)}`);
  await expect(button(page, 'Notebook: old.ipynb')).toBeVisible();
  await choose('Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>new');
  await button(page, 'Rename').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  const downloading = page.waitForEvent('download');
  await choose('Download');
  expect(JSON.parse(await readFile(await (await downloading).path(), 'utf8'))).toEqual(given);
  const list = () => succeed(account.get(`${account.workspace}/notebooks/`));
  expect(await list()).toMatchObject([{ name: '<b>new.ipynb' }]);

  await choose('Delete');
  await button(page, 'Delete').click();
  await expect(button(page, 'Notebook: Getting started.ipynb')).toBeVisible();
  expect(await list()).toEqual([]);
});
