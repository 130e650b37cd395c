import { csvParse } from 'd3-dsv';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { button, menuItem } from '../support/browserShell.ts';
import { downloaded } from '../support/graphsPage.ts';
import { addScenario, shortScenario, startSweep, waitForSweep } from '../support/scenarios.ts';
import { register, succeed } from '../support/serverClient.ts';
import { enter } from '../support/typing.ts';
import { jsonFile } from '../support/wizardPage.ts';

const DESIGNING = { timeout: 90_000 };

test.use({ actionTimeout: 60_000 });

const handle = (page, name) => page.getByRole('slider', { name, exact: true });
const cell = (page, name) => page.getByRole('textbox', { name, exact: true });
const status = (page, name) => page.getByRole('status', { name });
const stored = async (account, id) =>
  (await succeed(account.get(`${account.workspace}/scenarios/${id}/`))).content;

async function drag(page, mark, right, down, beforeRelease = async () => {}) {
  await mark.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await mark.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
  await beforeRelease();
  await page.mouse.up();
}

test('a new user designs a DIII-D discharge, flies it, and sweeps its heating', async ({
  page,
  account,
  open,
}) => {
  test.setTimeout(600_000);
  await open('/scenarios');
  await button(page, 'New Scenario').click();
  await button(page, 'Create').click();
  await expect(page.getByText(/^Diverted, q95/)).toBeVisible(DESIGNING);
  await drag(page, handle(page, 'Elongation from 0.7 to 3 s'), 0, 5);
  await drag(page, handle(page, 'Plasma current from 1 to 3 s'), 0, 7);
  const kappa = Number(await cell(page, 'Elongation at 3 s').inputValue());
  const ip = 1e6 * Number(await cell(page, 'Plasma current at 3 s').inputValue());
  expect([kappa < 1.7, kappa > 1.5, ip < 1.1e6, ip > 8e5]).toEqual([true, true, true, true]);

  await expect(status(page, 'Design')).toContainText('The coils can hold it', DESIGNING);
  await button(page, 'Simulate').click();
  await expect(status(page, 'Last run')).toContainText('Success', { timeout: 180_000 });
  const [{ file }] = (await succeed(account.get(`${account.workspace}/simulations/`))).results;
  for (const [graph, target] of [
    ['IP', ip],
    ['KAPPA', kappa],
  ]) {
    const flatTop = `${account.workspace}/files/${file.id}/graphs/${graph}/?x_min=1.05&x_max=2.95`;
    const [reached, asked] = await Promise.all(
      [0, 1].map(
        async (series) => (await succeed(account.get(`${flatTop}&series=${series}`))).data.y,
      ),
    );
    expect(new Set(asked)).toEqual(new Set([target]));
    expect(Math.max(...reached.map((value) => Math.abs(value / target - 1)))).toBeLessThan(0.02);
  }

  await button(page, 'Sweep').click();
  await enter(cell(page, 'From (MW)'), '0.5');
  await enter(cell(page, 'To'), '5');
  await enter(cell(page, 'Count'), '10');
  await button(page, 'Start 10 runs').click();
  await expect(status(page, 'Progress')).toHaveText('10 of 10 done', { timeout: 420_000 });
  await expect(
    page.getByRole('img', { name: 'τE against Electron heating' }).locator('rect'),
  ).toHaveCount(10);
  const rows = csvParse(
    (await downloaded(page, () => page.getByRole('link', { name: 'CSV' }).click())).toString(),
  );
  expect(rows.map((row) => row['set p_electrons (W)'] / 5e5)).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
  ]);
  for (const [k, row] of rows.slice(1).entries())
    expect(Number(row['tau_e (s)'])).toBeLessThan(Number(rows[k]['tau_e (s)']));
  await expect(
    page
      .getByRole('cell', {
        name: String(Number(Number(rows[0]['tau_e (s)']).toPrecision(4))),
        exact: true,
      })
      .first(),
  ).toBeVisible();
});

test('a strike point is dragged along the limiter, typed, and freed', async ({
  page,
  account,
  open,
}) => {
  test.setTimeout(300_000);
  const { id } = await addScenario(account);
  await open(`/scenarios/${id}`);
  const strike = handle(page, 'Outer strike point');
  const radius = cell(page, 'Outer strike point R at 0 s');
  await expect(strike).toHaveAttribute('aria-valuetext', /free$/, DESIGNING);
  const free = Number(await strike.getAttribute('aria-valuenow'));
  await drag(page, strike, 4, -3);
  await expect(cell(page, 'Outer strike point Z at 0 s')).toHaveValue('-1.245');
  expect(Number(await radius.inputValue())).toBeGreaterThan(free + 0.01);

  await enter(radius, '1.49');
  await strike.press('ArrowLeft');
  await expect(radius).toHaveValue('1.48');
  await expect(status(page, 'Design')).toContainText('The coils can hold it', DESIGNING);
  await expect(page.getByText('Strike-point error (% of a)')).toBeVisible();
  await expectAccessible(page);

  await enter(radius, '1.74');
  await expect(status(page, 'Design')).toContainText('outer strike point misses', DESIGNING);
  await strike.press('Delete');
  await expect(radius).toBeHidden();
  await expect(strike).toBeFocused();
  await expect(status(page, 'Saving')).toHaveText('Saved');
  expect(await stored(account, id)).toEqual(shortScenario());
});

test('a drag is one undo and Escape takes it back, and edits outlive an outage and a reload', async ({
  page,
  account,
  open,
}) => {
  const { id } = await addScenario(account);
  await open(`/scenarios/${id}`);
  const elongation = cell(page, 'Elongation at 0 s');
  const top = handle(page, 'Top of the plasma');
  await drag(page, top, 0, 20, () => page.keyboard.press('Escape'));
  await expect(button(page, 'Undo')).toBeDisabled();
  await drag(page, top, 0, 20);
  await expect(elongation).not.toHaveValue('1.7');
  await page.keyboard.press('Control+z');
  await expect(elongation).toHaveValue('1.7');
  await handle(page, 'Electron heating at 0.1 s').press('ArrowUp');
  await expect(cell(page, 'Electron heating at 0.1 s')).toHaveValue('2.01');

  await enter(elongation, '17');
  await expect(page.getByText('kappa must be at most 4')).toBeVisible();
  await elongation.press('Escape');
  await cell(page, 'Time of the point at 0.1 s').fill('0.15');
  await page.keyboard.press('Tab');
  await expect(cell(page, 'Plasma current at 0.15 s')).toBeFocused();
  await expect(status(page, 'Saving')).toHaveText('Saved');

  await page.route('**/api/**/scenarios/*/', (route) =>
    route.request().method() === 'PUT' ? route.abort() : route.continue(),
  );
  await enter(cell(page, 'Plasma current at 0 s'), '0.9');
  await expect(page.getByText('Your edits are not saved yet')).toBeVisible();
  await page.reload();
  await expect(cell(page, 'Plasma current at 0 s')).toHaveValue('0.9');
  await page.unrouteAll();
  await expect(status(page, 'Saving')).toHaveText('Saved');
  expect((await stored(account, id)).points).toMatchObject([
    { ip: 9e5 },
    { time: 0.15, p_electrons: 2.01e6 },
    {},
  ]);

  await cell(page, 'Density at 0 s').fill('2.5');
  await page.getByRole('link', { name: 'Back to Scenarios' }).click();
  await expect.poll(async () => (await stored(account, id)).points[0].ne_avg).toBe(2.5e19);
});

test('two editors see each other’s edits, a conflict becomes a copy, and a viewer only looks', async ({
  page,
  account,
  open,
  newPage,
}) => {
  const { id } = await addScenario(account);
  const colleague = await register(account.url);
  await account.admit(colleague, 'EDITOR');
  const other = await newPage(colleague);
  await open(`/scenarios/${id}`);
  await openScreen(other, account, `/scenarios/${id}`);
  await enter(cell(page, 'Density at 0 s'), '2');
  await enter(cell(other, 'Elongation at 0 s'), '1.6');
  await expect(cell(other, 'Density at 0 s')).toHaveValue('2');
  await expect(cell(page, 'Elongation at 0 s')).toHaveValue('1.6');

  await other.context().setOffline(true);
  await enter(cell(other, 'Plasma current at 0 s'), '0.8');
  await enter(cell(page, 'Plasma current at 0 s'), '0.9');
  await expect.poll(async () => (await stored(account, id)).points[0].ip).toBe(9e5);
  await other.context().setOffline(false);
  await expect(other.getByText('Yours are kept as “Short (conflicting edits)”')).toBeVisible();
  await expect(cell(other, 'Plasma current at 0 s')).toHaveValue('0.9');
  const copy = (await succeed(account.get(`${account.workspace}/scenarios/`))).find(
    (one) => one.id !== id,
  );
  expect((await stored(account, copy.id)).points[0].ip).toBe(8e5);

  await succeed(
    account.patch(`${account.workspace}/collaborators/${colleague.user.id}/`, { role: 'VIEWER' }),
  );
  await other.reload();
  await expect(status(other, 'Design')).toContainText('The coils can hold it', DESIGNING);
  await expect(cell(other, 'Density at 0 s')).not.toBeEditable();
  await expect(other.getByRole('slider')).toHaveCount(0);
  await expect(button(other, 'Simulate')).toBeDisabled();

  await succeed(account.delete(`${account.workspace}/scenarios/${id}/`));
  await button(page, 'Save it as a new scenario').click();
  await expect(page.getByRole('heading', { name: 'Short (restored)' })).toBeVisible();
});

test('an imported scenario that cannot be met offers a current that can, and goes to the wizard and to a file', async ({
  page,
  open,
}) => {
  test.setTimeout(180_000);
  const scenario = shortScenario({ twin: 'drawn.json' });
  scenario.points[0].ip = 3.5e6;
  await open('/scenarios');
  await button(page, 'New Scenario').click();
  await page.getByText('Scenario file').click();
  const choose = (content) =>
    page
      .locator('input[type=file]')
      .setInputFiles(jsonFile(Buffer.from(JSON.stringify(content)), 'Too much.json'));
  await choose({ ...scenario, b_tor: '2' });
  await expect(page.getByText('b_tor must be a number')).toBeVisible();
  await choose(scenario);
  await expect(page.getByText('The file is for drawn.json')).toBeVisible();
  await page.getByLabel('Twin').selectOption('d3d2024');
  await button(page, 'Create').click();

  await expect(status(page, 'Design')).toContainText('It cannot be met', DESIGNING);
  await expect(button(page, 'Simulate')).toBeDisabled();
  await button(page, 'Use that current').click(DESIGNING);
  await expect(status(page, 'Design')).toContainText('The coils can hold it', DESIGNING);
  await button(page, 'Actions for Too much').click();
  const exported = JSON.parse(
    (await downloaded(page, () => menuItem(page, 'Export').click())).toString(),
  );
  expect(exported.points[0].ip).toBe(
    1e6 * Number(await cell(page, 'Plasma current at 0 s').inputValue()),
  );

  await button(page, 'Actions for Too much').click();
  await menuItem(page, 'Open the design in the wizard').click();
  await button(page, 'Next').click();
  await button(page, 'Start').click();
  await expect(page.getByRole('row', { name: /Run 1.*Too much.*Success/ })).toBeVisible(DESIGNING);

  await button(page, 'Actions for Run 1').click();
  await menuItem(page, 'Sweep').click();
  await enter(cell(page, 'Count'), '2');
  await button(page, 'Start 2 runs').click();
  await button(page, 'Run for graphs').last().click(DESIGNING);
  await page.getByRole('link', { name: 'Open Graphs' }).first().click(DESIGNING);
  await expect(page).toHaveURL(/research\/graphs/);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
]) {
  test(`the designer and a sweep are accessible and fit, ${colorScheme} and ${width} px wide`, async ({
    page,
    account,
    open,
  }) => {
    test.setTimeout(180_000);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const { id } = await addScenario(account, shortScenario(), 'long_'.repeat(20));
    const parameters = [
      { name: 'p_electrons', values: [1e6, 2e6] },
      { name: 'kappa', values: [1.7, 3.9] },
    ];
    const sweepId = await startSweep(account, { scenario: shortScenario(), parameters });
    await waitForSweep(account, sweepId);
    for (const [path, text] of [
      [`/scenarios/${id}`, 'The coils can hold it'],
      [`/scenarios/sweeps/${sweepId}?run=2`, '2 of 4 done, 2 failed'],
      ['/scenarios', 'Sweep: Electron heating, Elongation'],
    ]) {
      await open(path);
      await expect(page.getByText(text)).toBeVisible(DESIGNING);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
  });
}
