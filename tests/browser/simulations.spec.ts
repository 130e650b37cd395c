import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { card, pictureOf } from '../support/graphsPage.ts';
import { isColoured, Picture } from '../support/pictures.ts';
import { register, succeed } from '../support/serverClient.ts';
import {
  endlessPayload,
  hasSteps,
  presetPayload,
  startRun,
  waitFor,
} from '../support/simulations.ts';
import { enter } from '../support/typing.ts';
import { button, jsonFile, openInput, pasteInto } from '../support/wizardPage.ts';

test('a run goes from the wizard to its graphs, and is run again with a change', async ({
  page,
  account,
  open,
}) => {
  await openInput(page, open);
  await enter(page.getByLabel('steps_num'), '0');
  await expect(page.getByText('steps_num must be at least 1')).toBeVisible();
  await expect(page.getByLabel('rho_initial')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Next').click();
  await expect(page.getByText('steps_num - steps_num must be at least 1')).toBeVisible();
  await button(page, 'Start').click();
  await expect(page.getByText('Error starting simulation')).toBeVisible();
  await button(page, 'Back').click();

  await test.step('the two editors stay in step', async () => {
    await page.getByLabel('steps_num').fill('12');
    await page.getByRole('tab', { name: 'JSON Editor' }).click();
    const editor = page.getByRole('textbox', { name: 'Input JSON' });
    await expect(editor).toContainText('"steps_num": 12,');
    await editor.getByText('12', { exact: true }).dblclick();
    await page.keyboard.type('2x');
    await page.getByRole('tab', { name: 'UI Editor' }).click();
    await expect(
      page.getByText(/Failed to parse JSON \. Please check the input format\. Line \d+/),
    ).toBeVisible();
    await editor.press('Backspace');
    await page.keyboard.type('0');
    await page.getByRole('tab', { name: 'UI Editor' }).click();
    await expect(page.getByLabel('steps_num')).toHaveValue('20');
  });

  await button(page, 'Next').click();
  await expect(page.getByText('Valid', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Start').click();
  await page.getByRole('link', { name: 'Open Graphs' }).click();
  expect(
    (await pictureOf(card(page, 'Poloidal flux map'))).where(isColoured).length,
  ).toBeGreaterThan(10_000);

  await page.getByRole('navigation').getByRole('link', { name: 'Simulations' }).click();
  await button(page, 'Run 1').click();
  await expect(page.getByRole('dialog')).toContainText(
    /20 of 20 steps.*mapped graphs.*"steps_num": 20/s,
  );
  await expectAccessible(page);
  await page.context().grantPermissions(['clipboard-read']);
  await button(page, 'Copy input').click();
  await expect(async () => {
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).steps_num).toBe(
      20,
    );
  }).toPass();
  await button(page, 'Re-run with modifications').click();
  await expect(page.getByRole('heading', { name: 'Re-run Simulation' })).toBeVisible();
  await button(page, 'Expand all').click();
  await page.getByLabel(/^Plasma current \(A\)/).fill('4.8e3');
  await button(page, 'Next').click();
  await button(page, 'Start').click();
  await expect(page.getByRole('link', { name: 'Open Graphs' })).toHaveCount(2);

  const [second, first] = (await succeed(account.get(`${account.workspace}/simulations/`))).results;
  expect(second.parent_id).toBe(first.id);
  const { data } = await succeed(
    account.get(`${account.workspace}/files/${second.file.id}/graphs/IP/`),
  );
  expect([data.y.length, data.y[0]]).toEqual([20, expect.closeTo(4800)]);
});

test('a Windows file of 30,000 steps is edited through its table', async ({
  page,
  account,
  open,
}) => {
  const { input } = await presetPayload(account, { steps_num: 2 });
  const steps = Array.from({ length: 30_000 }, (_, step) => ({
    step,
    signals: input.steps[0].signals,
  }));
  const text = JSON.stringify({ ...input, steps }, null, 1).replaceAll('\n', '\r\n');
  await openInput(page, open);
  await page.getByLabel('Input file').setInputFiles(jsonFile(Buffer.from(`\uFEFF{}`, 'utf16le')));
  await expect(page.getByText(/Failed to parse JSON file.*not UTF-8/)).toBeVisible();
  await page.getByLabel('Input file').setInputFiles(jsonFile(Buffer.from(`\uFEFF${text}`)));
  await expect(page.getByText('30,000 steps')).toBeVisible();
  const table = page.getByRole('table', { name: 'Signals' });
  expect(await table.getByRole('row').count()).toBeLessThan(25);

  await page.getByLabel('find step').fill('25000');
  const cell = (coil, step) => table.getByLabel(new RegExp(`^${coil}\\. .* at step ${step}$`));
  await enter(cell(1, 25_000), '1,5');
  await expect(table.getByRole('img', { name: /Use a point for decimals/ })).toBeVisible();
  await page.keyboard.press('Alt+ArrowDown');
  await page.keyboard.press('Alt+ArrowRight');
  await expect(cell(2, 25_001)).toBeFocused();

  await pasteInto(cell(1, 25_000), steps.map(({ step }) => `${step},5\r\n`).join(''));
  await expect(page.getByText(/Decimal commas are not read/)).toBeVisible();
  await pasteInto(cell(1, 25_000), steps.map(({ step }) => `${step}.5\r\n`).join(''));
  await expect(cell(1, 25_001)).toHaveValue('25001.5');

  await table.getByLabel('Select step 25000').check();
  await button(page, 'Invert selection').click();
  await button(page, 'Remove 29999 selected steps').click();
  await expect(
    page.getByText('At least one step (number 0) and one signals array are required'),
  ).toBeVisible();
  await button(page, 'Add step').click();
  await page.getByLabel('Step number').fill('25000');
  await expect(page.getByText('Step with this number already exists')).toBeVisible();
  await page.getByLabel('Step number').fill('0');
  await page.keyboard.press('Enter');
  await expect(cell(1, 0)).toHaveValue('25000.5');
  await button(page, 'Show plot').click();
  await expect
    .poll(async () => (await Picture.ofCanvas(page.locator('canvas'))).where(isColoured).length)
    .toBeGreaterThan(500);
});

test('a long run is cancelled, and a viewer may only look', async ({
  page,
  account,
  server,
  open,
  newPage,
}) => {
  await waitFor(account, await startRun(account, await endlessPayload(account)), hasSteps);
  const viewer = await register(server.url);
  await account.admit(viewer, 'VIEWER');
  const theirs = await newPage(viewer);
  await openScreen(theirs, account, '/simulations/new');
  await expect(button(theirs, 'New Simulation')).toBeDisabled();
  await expect(theirs.getByRole('progressbar', { name: /of 30000 steps/ })).toBeVisible();

  await page.clock.install();
  await page.addInitScript(() => {
    const askedAt = [] as number[];
    const send = fetch;
    const note = (url: string, options) => {
      if (url.includes('/simulations/?page')) askedAt.push(Date.now());
      return send(url, options);
    };
    Object.assign(window, { askedAt, fetch: note });
  });
  await open('/simulations');
  await test.step('the list is asked again after 10 s, and no sooner', async () => {
    await expect(button(page, 'Run 1')).toBeVisible();
    const askedAt = () => page.evaluate(() => Reflect.get(window, 'askedAt'));
    await expect
      .poll(
        async () => {
          await page.clock.fastForward(2000);
          return (await askedAt()).length;
        },
        { intervals: [50] },
      )
      .toBeGreaterThan(1);
    const [first, second] = await askedAt();
    expect(second - first).toBeGreaterThanOrEqual(10_000);
  });
  await button(page, 'Run 1').click();
  await expect(page.getByText('The file will appear here as soon as')).toBeVisible();
  await button(page, 'Cancel run').click();
  await expect(page.getByRole('dialog')).toContainText(/Cancelled.*mapped graphs/s);
});

test('an empty workspace runs an example and ends on its graphs', async ({ page, open }) => {
  await open('/');
  await button(page, 'Run an example').click();
  await page.waitForURL(/research\/graphs/, { timeout: 90_000 });
  expect((await pictureOf(card(page, 'Plasma current'))).where(isColoured).length).toBeGreaterThan(
    300,
  );
  await page.getByRole('navigation').getByRole('link', { name: 'Dashboard' }).click();
  await expect(page.getByRole('region', { name: 'Recent runs' })).toContainText(
    /DIII-D · Heated ramp.*Success/,
  );
});
