import type { Page } from '@playwright/test';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { card, cardNames, chooseFromMenu, setPreferences } from '../support/graphsPage.ts';
import { hdf5File, linspace } from '../support/hdf5.ts';
import { register, succeed, type Account } from '../support/serverClient.ts';

const [CURRENT, VOLTAGE, Q95] = ['Plasma current', 'Loop voltage', 'Safety factor at 95% flux'];
const trace = (last: number, units: string) => ({
  data: linspace(0, last, 11),
  units,
  scales: ['time'],
});
const SHOT = hdf5File({
  time: { data: linspace(0, 1, 11), units: 's' },
  ip: trace(1e6, 'A'),
  vloop: trace(2, 'V'),
  q95: trace(4, '1'),
});

async function uploadShots(account: Account) {
  const ids: Record<string, string> = {};
  for (const shot_number of ['100', '99', '101'])
    ids[shot_number] = (await account.upload(SHOT, `${shot_number}.h5`, { shot_number })).id;
  return ids;
}

const bar = (page: Page) => page.getByRole('region', { name: 'Saved view', exact: true });
const shot = (page: Page) => bar(page).getByRole('combobox', { name: 'Shot' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const parameter = (page: Page, name: string) =>
  expect.poll(() => new URL(page.url()).searchParams.get(name));
const expectCards = (page: Page, names: string[]) =>
  expect.poll(() => cardNames(page)).toEqual(names);

async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('a view is saved, stepped through shots, updated, renamed and deleted', async ({
  page,
  account,
  open,
}) => {
  const ids = await uploadShots(account);
  await open(`/research/graphs?files=${ids[99]}&span=0.2,0.6&logY.IP=1&shift.${ids[99]}=0.1`);
  await chooseFromMenu(page, Q95, 'Hide graph');
  await choose(page, 'Views', 'Save as a new view');
  await page.getByRole('textbox', { name: 'Name' }).pressSequentially('Ramp-up plan');
  await page.getByRole('radio', { name: 'The workspace' }).check();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(bar(page)).toContainText('Ramp-up planShared');
  await expect(shot(page)).toHaveValue('99.h5');
  await expect(button(page, 'Update view')).toBeDisabled();

  await page.keyboard.press('n');
  await page.keyboard.press('n');
  await expect(shot(page)).toHaveValue('101.h5');
  await page.keyboard.press('n');
  await expect(page.getByText('There is no next shot.')).toBeVisible();
  await button(page, 'Previous shot (p)').click();
  await parameter(page, 'files').toBe(ids[100]);
  expect(page.url()).toMatch(/span=0.2,0.6&logY.IP=1$/);
  await expectAccessible(page);

  await chooseFromMenu(page, VOLTAGE, 'Hide graph');
  await page.reload();
  await expectCards(page, [CURRENT]);
  await button(page, 'Update view').click();
  await button(page, 'Update').click();
  await expect(button(page, 'Update view')).toBeDisabled();
  await expect
    .poll(() => succeed(account.get(`${account.workspace}/views/`)))
    .toMatchObject([{ layout: { cards: ['IP'] }, files: [{ id: ids[100] }], has_thumbnail: true }]);

  await page.getByRole('link', { name: 'Dashboard' }).click();
  const tiles = page.getByRole('region', { name: 'Saved views' });
  await expect(tiles.locator('img')).toHaveJSProperty('naturalWidth', 576);
  await expectAccessible(page);
  await choose(page, 'Actions for Ramp-up plan', 'Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Current');
  await page.keyboard.press('Enter');
  await choose(page, 'Actions for Current', 'Open on another shot');
  await page.getByRole('combobox', { name: 'Shot' }).pressSequentially('101');
  await page.getByRole('option', { name: '101.h5' }).click();
  await expect(shot(page)).toHaveValue('101.h5');
  await expectCards(page, [CURRENT]);
  await choose(page, 'Actions for Current', 'Go back to the saved view');
  await expect(shot(page)).toHaveValue('100.h5');

  await choose(page, 'Actions for Current', 'Delete');
  await button(page, 'Delete').click();
  await expectCards(page, [CURRENT, VOLTAGE]);
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(await succeed(account.get(`${account.workspace}/views/`))).toEqual([]);
});

test("a viewer and a visitor use a shared view, and it leaves a user's own layout alone", async ({
  account,
  server,
  newPage,
}) => {
  const ids = await uploadShots(account);
  const layout = { cards: ['Q95', 'IP'], tall_cards: ['IP'], columns: 3 };
  const body = { name: 'Overview', query: `files=${ids[99]}&span=0.2,0.6`, layout };
  const view = await succeed(account.post(`${account.workspace}/views/`, body));
  await succeed(account.patch(account.workspace, { access: 'READONLY' }));
  const viewer = await register(server.url);
  await account.admit(viewer, 'VIEWER');
  const own = { graphLayoutSettings: { hiddenGraphs: ['IP'], columns: 1 } };
  await setPreferences(viewer, own);

  const visitor = await newPage();
  await openScreen(visitor, account);
  await visitor.getByRole('link', { name: 'Overview' }).click();
  await expectCards(visitor, [Q95, CURRENT]);
  await visitor.keyboard.press('n');
  await expect(shot(visitor)).toHaveValue('100.h5');
  await expect(button(visitor, 'Update view')).toHaveCount(0);
  await button(visitor, 'Views').click();
  await expect(visitor.getByRole('menuitem', { name: 'Save as a new view' })).toBeDisabled();
  await visitor.close();

  const page = await newPage(viewer);
  await openScreen(page, account, `/research/graphs?files=${ids[101]}`);
  await page.getByText('2D', { exact: true }).click();
  await choose(page, 'Views', 'Overview');
  await expectCards(page, [Q95, CURRENT]);
  await expect(card(page, CURRENT)).toHaveAttribute('data-tall');
  await parameter(page, 'view').toBe(view.id);
  await chooseFromMenu(page, Q95, 'Hide graph');
  await choose(page, 'Views', 'Save as a new view');
  await expect(page.getByRole('radio', { name: 'The workspace' })).toBeDisabled();
  await page.getByRole('textbox', { name: 'Name' }).fill('Mine');
  await page.keyboard.press('Enter');
  await expect(bar(page)).toContainText('MinePersonal');
  await parameter(page, 'view').not.toBe(view.id);
  const personalLink = page.url();
  await button(page, 'Close view').click();
  await expect(page.getByRole('radio', { name: '2D' })).toBeChecked();
  await page.getByText('All', { exact: true }).click();
  await expectCards(page, [VOLTAGE, Q95]);
  await parameter(page, 'view').toBeNull();
  await page.reload();
  await expectCards(page, [VOLTAGE, Q95]);
  expect(JSON.parse((await succeed(viewer.get('/me/preferences/'))).preferences)).toEqual(own);

  const owner = await newPage(account);
  await owner.goto(personalLink);
  await expect(owner.getByRole('alert')).toContainText('the personal view of someone else');
  await expectCards(owner, [CURRENT, VOLTAGE, Q95]);
});

test('a view says what has been deleted, and keeps its zoom and wall for another shot', async ({
  page,
  account,
  open,
}) => {
  const ids = await uploadShots(account);
  const { workspace } = account;
  const { mapping } = await succeed(account.get(`${workspace}/files/${ids[99]}/graphs/IP/map/`));
  const graph = await succeed(
    account.post(`${workspace}/graphs/`, { name: 'Probe', type: '0D', file_id: ids[99], mapping }),
  );
  const query = `files=${ids[99]}&span=0.2,0.6&wall=IP`;
  const body = { name: 'Old', query, layout: { cards: ['IP', graph.id] } };
  await succeed(account.post(`${workspace}/views/`, body));
  await succeed(account.delete(`${workspace}/graphs/${graph.id}/`));
  await succeed(account.delete(`${workspace}/files/${ids[99]}/`));

  const note = 'The file “99.h5” and the graph “Probe” have been deleted.';
  await open();
  await expect(page.getByText(note)).toBeVisible();
  await page.getByRole('link', { name: 'Old' }).click();
  await expect(page.getByRole('alert')).toHaveText(`${note} Choose another shot above.`);
  await shot(page).click();
  await page.getByRole('option', { name: '100.h5' }).click();
  const wall = page.getByRole('main', { name: 'Wall' });
  await expect(wall.getByRole('heading', { level: 1 })).toHaveText(`${CURRENT} · 100.h5`);
  await page.keyboard.press('n');
  await expect(wall.getByRole('heading', { level: 1 })).toHaveText(`${CURRENT} · 101.h5`);
  await parameter(page, 'span').toBe('0.2,0.6');
});

test("a view keeps its formulas and their numbers from shot to shot, and leaves the user's own", async ({
  page,
  account,
  open,
}) => {
  const ids = await uploadShots(account);
  await open(`/research/graphs?files=${ids[99]}&formula=2*IP`);
  await chooseFromMenu(page, '2*IP', 'Read off numbers');
  await choose(page, 'Views', 'Save as a new view');
  await page.getByRole('textbox', { name: 'Name' }).fill('Doubled');
  await page.keyboard.press('Enter');
  await expect(bar(page)).toContainText('Doubled');

  await open(`/research/graphs?files=${ids[99]}&formula=4*IP`);
  await expect(card(page, '4*IP')).toBeVisible();
  await choose(page, 'Views', 'Doubled');
  await button(page, 'Next shot (n)').click();
  await expectCards(page, ['2*IP', CURRENT, VOLTAGE, Q95]);
  await expect(page.getByRole('table', { name: 'Statistics' })).toContainText('100.h51 MA');
  await open('/research/graphs');
  await expectCards(page, ['4*IP', CURRENT, VOLTAGE, Q95]);
});
