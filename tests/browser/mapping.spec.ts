import type { Page } from '@playwright/test';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { keepEditing } from '../support/browserShell.ts';
import { card, chooseFromMenu, typeInto } from '../support/graphsPage.ts';
import { hdf5File, linspace, type Tree } from '../support/hdf5.ts';
import { register, succeed } from '../support/serverClient.ts';

const times = linspace(0, 1, 50);

/** Nothing in it is named as the catalogue would know it. */
const shot = (amperes: string, factor: number): Tree => ({
  'daq/time': { data: times, units: 's' },
  'daq/rogowski': { data: times.map((t) => factor * Math.sin(3 * t)), units: amperes },
  'daq/short': { data: [1, 2, 3], units: 'A' },
  'daq/sxr': {
    data: linspace(0, 5, 6).flatMap((row) => times.map((t) => row + Math.cos(6 * t))),
    shape: [6, 50],
    units: 'mW',
  },
});

const source = (page: Page, path: string) =>
  page.getByRole('treeitem', { name: path, exact: true });

test('maps a graph by hand, is refused a mismatch, and carries it to the next shot', async ({
  page,
  account,
  open,
}) => {
  const first = await account.upload(hdf5File(shot('kA', 900), 'first.h5'));
  const next = await account.upload(hdf5File(shot('MA', 0.5), 'next.h5'));
  await open(`/research/graphs#${first.id}`);
  await card(page, 'Plasma current').getByRole('button', { name: 'Open Mapping' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Use /daq/rogowski' })).toBeVisible();

  await source(page, '/daq').click();
  await expect(source(page, '/daq/sxr')).toContainText('6 × 50 · mW');
  await source(page, '/daq/rogowski').click();
  await expect(dialog.getByLabel('Source of Time')).toContainText('/daq/time');
  await expect(dialog.getByLabel('Unit of Plasma current').first()).toHaveValue('kA');
  await expect(dialog.getByRole('img', { name: 'Preview of Plasma current' })).toBeVisible();
  await expectAccessible(page);

  await source(page, '/daq/short').click();
  await expect(
    dialog.getByText(/Plasma current .* has 3 values, but Time .* has 50/),
  ).toBeVisible();
  await dialog.getByRole('button', { name: 'Save Mapping' }).click();
  const toast = page.getByRole('alert').filter({ hasText: 'Error saving mapping' });
  await expect(toast.getByRole('listitem')).toContainText('has 50');

  await dialog.getByPlaceholder('Search the file').fill('rogo');
  await expect(dialog.getByText('1 found')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('Source of Plasma current')).toContainText('/daq/rogowski');
  await dialog.getByRole('button', { name: 'Apply to other files' }).click();
  await dialog.getByLabel('next.h5').check();
  await dialog.getByRole('button', { name: 'Apply to 1 file' }).click();
  await expect(dialog.getByText('Applied.')).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'Plasma current').locator('canvas').first()).toBeVisible();

  const { data } = await succeed(account.get(`${account.workspace}/files/${next.id}/graphs/IP/`));
  expect(data.y.at(-1)).toBeCloseTo(0.5e6 * Math.sin(3), 6);
});

test('adds rows of an array as a graph, and deletes it', async ({ page, account, open }) => {
  const file = await account.upload(hdf5File(shot('kA', 900)));
  await open(`/research/graphs#${file.id}`);
  await page.getByRole('button', { name: 'New graph' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByPlaceholder('Search the file').fill('sxr');
  await source(page, '/daq/sxr').click();
  await expect(dialog.getByLabel('Axis 0 (6)')).toHaveValue('series');
  await dialog.getByLabel('Rows to draw').fill('1, 3-4');
  await dialog.getByLabel('Name', { exact: true }).fill('Soft X-rays');
  await dialog.getByRole('button', { name: 'Add graph' }).click();
  await expect(card(page, 'Soft X-rays').locator('canvas').first()).toBeVisible();

  const [graph] = await succeed(account.get(`${account.workspace}/graphs/`));
  const served = await succeed(
    account.get(`${account.workspace}/files/${file.id}/graphs/${graph.id}/`),
  );
  expect(served).toMatchObject({ series_names: ['sxr 1', 'sxr 3', 'sxr 4'], units: { y: 'W' } });

  await page.getByRole('button', { name: 'Menu of Soft X-rays' }).click();
  await page.getByRole('menuitem', { name: 'Delete graph' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(card(page, 'Soft X-rays')).toBeHidden();
  expect(await succeed(account.get(`${account.workspace}/graphs/`))).toEqual([]);
});

test('no edit of a new graph undoes another, and none is saved half typed', async ({
  page,
  account,
  open,
}) => {
  const square = { data: linspace(1, 16, 16), shape: [4, 4] };
  const file = await account.upload(
    hdf5File({ clock: linspace(0, 3, 4), first: square, second: square, spread: square }),
  );
  await open(`/research/graphs#${file.id}`);
  await page.getByRole('button', { name: 'New graph' }).click();
  const dialog = page.getByRole('dialog', { name: 'New graph' });
  const variable = (name) => dialog.getByLabel(`Source of ${name}`);
  const pick = async (name, path) => {
    await variable(name).click();
    await source(page, path).click();
    await expect(variable(name)).toContainText(path);
  };
  const timeUnit = dialog.getByRole('combobox', { name: 'Unit of Time' });

  await pick('Time', '/clock');
  await typeInto(timeUnit, 'ms');
  await page.keyboard.press('Tab');
  await pick('Values', '/first');
  for (const [type, row] of [
    ['1D', 'Coordinate'],
    ['0D', 'Error bars'],
  ]) {
    await dialog.getByLabel('Type').selectOption(type);
    await expect(variable(row)).toBeVisible();
    await expect(variable('Time')).toContainText('/clock');
    await expect(timeUnit).toHaveValue('ms');
  }
  await expect(variable('Coordinate')).toHaveCount(0);
  await dialog.getByLabel('Axis 1 (4)').selectOption('x');
  await expect(dialog.getByLabel('Axis 0 (4)')).toHaveValue('series');

  const rows = dialog.getByLabel('Rows to draw');
  await typeInto(rows, '0:2');
  await dialog.getByRole('button', { name: 'Add graph' }).click();
  await expect(dialog.getByText('List rows as in 0, 2, 5-8')).toBeVisible();
  await expect(rows).toBeFocused();
  await typeInto(rows, '1-2');
  await pick('Error bars', '/spread');
  await expect(dialog.getByLabel('Axis 1 (4)')).toHaveValue('x');
  await dialog.getByRole('button', { name: 'Add signal' }).click();
  await pick('Values', '/second');

  await page.keyboard.press('Escape');
  await keepEditing(page);
  await dialog.getByRole('button', { name: 'Add graph' }).click();
  await expect(card(page, 'first').locator('canvas')).toBeVisible();
  const [graph] = await succeed(account.get(`${account.workspace}/graphs/`));
  const served = await succeed(
    account.get(`${account.workspace}/files/${file.id}/graphs/${graph.id}/`),
  );
  expect(served.series_names.slice(0, 3)).toEqual(['first 1', 'first 2', 'second 0']);
  expect(served.data).toEqual({
    x: [0, 0.001, 0.002, 0.003],
    y: [5, 6, 7, 8],
    y_err: [5, 6, 7, 8],
  });
});

test("a custom graph is edited, and another user's open editor asks before it undoes that", async ({
  page,
  account,
  server,
  open,
  newPage,
}) => {
  const file = await account.upload(hdf5File(shot('kA', 900)));
  const mapping = [
    { variable: 'x', source: '/daq/time' },
    { variable: 'y', source: '/daq/sxr' },
  ];
  const { id } = await succeed(
    account.post(`${account.workspace}/graphs/`, {
      name: 'Rays',
      type: '0D',
      file_id: file.id,
      mapping,
    }),
  );
  const other = await account.upload(hdf5File(shot('kA', 900), 'other.h5'));
  const ofOther = [mapping[0], { variable: 'y', source: '/daq/rogowski', source_unit: 'W' }];
  await succeed(account.post(`${account.workspace}/files/${other.id}/graphs/${id}/map/`, ofOther));
  const served = () => succeed(account.get(`${account.workspace}/files/${file.id}/graphs/${id}/`));
  const colleague = await register(server.url);
  await account.admit(colleague, 'EDITOR');
  const theirs = await newPage(colleague);
  await Promise.all([
    open(`/research/graphs#${file.id}`),
    openScreen(theirs, account, `/research/graphs#${file.id}`),
  ]);
  await chooseFromMenu(theirs, 'Rays', 'Data mapping');
  await typeInto(theirs.getByLabel('Rows to draw'), '2');
  await theirs.keyboard.press('Enter');

  await chooseFromMenu(page, 'Rays', 'Edit graph');
  const dialog = page.getByRole('dialog', { name: 'Edit graph' });
  await typeInto(dialog.getByLabel('Name', { exact: true }), 'Diode signal');
  await typeInto(dialog.getByRole('combobox', { name: 'Unit of Values' }), 'mV');
  await dialog.getByLabel('Type').selectOption('1D');
  await expect(dialog.getByLabel('Source of Coordinate')).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save graph' }).click();
  await expect(page.getByText('does not fit the mapping of other.h5')).toBeVisible();
  await page.getByRole('button', { name: 'Save and unmap' }).click();
  await expect(card(page, 'Diode signal').getByRole('slider', { name: 'Time' })).toBeVisible();
  const edited = await served();
  expect(edited).toMatchObject({ shape: [50, 6], units: { y: 'V' } });

  await theirs.getByRole('button', { name: 'Save Mapping' }).click();
  await theirs
    .getByRole('dialog', { name: 'Replace the newer mapping?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await expect(theirs.getByLabel('Rows to draw')).toHaveValue('2');
  await theirs.getByLabel('Rows to draw').press('Escape');
  await theirs.getByRole('button', { name: 'Discard' }).click();
  await expect(theirs.getByRole('dialog')).toHaveCount(0);
  expect(await served()).toEqual(edited);
});
