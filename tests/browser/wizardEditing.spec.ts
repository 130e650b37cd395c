import { expect, expectAccessible, openScreen, signIn, test } from '../support/browser.ts';
import { keepEditing } from '../support/browserShell.ts';
import { PASSWORD, register, succeed } from '../support/serverClient.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';
import { enter, retype } from '../support/typing.ts';
import { button, choose, jsonFile, openInput, pasteInto } from '../support/wizardPage.ts';

const load = (page, content, name) =>
  page.getByLabel('Input file').setInputFiles(jsonFile(Buffer.from(JSON.stringify(content)), name));

async function startAndRead(page, account) {
  await button(page, 'Start').click();
  await expect(page.getByRole('heading', { name: 'Simulations' })).toBeVisible();
  const [{ id }] = (await succeed(account.get(`${account.workspace}/simulations/`))).results;
  return waitFor(account, id);
}

test('an edit of a step table changes the cells that were edited, and no others', async ({
  page,
  account,
  open,
}) => {
  const { input } = await presetPayload(account, { steps_num: 3, kinetics_mode: 3 });
  const { signals } = input.steps[0];
  await openInput(page, open);
  await load(page, { ...input, steps: undefined }, 'shot-7.json');
  await load(
    page,
    [
      { step: 0, signals },
      { step: 10, signals, ech1: [2, 0.2, 0.3, 2], inj1: [1, 0, 0.5, 2] },
      { step: 20, signals },
    ],
    'steps.json',
  );
  await button(page, 'Expand all').click();
  const heating = page.getByRole('region', { name: /^Heating/ });
  const table = page.getByRole('table', { name: 'Signals' });
  const coil = (number, step) => table.getByLabel(new RegExp(`^${number}\\. .* at step ${step}$`));

  await enter(heating.getByLabel('Power (MW) at step 10'), '5');
  await button(heating, 'Add step').click();
  await enter(page.getByLabel('Step number'), '4');
  await expect(heating.getByLabel('Power (MW) at step 4')).toHaveValue('');
  await heating.getByText('INJ1', { exact: true }).click();
  await heating.getByLabel('Select step 10').check();
  await button(heating, 'Remove all 1 selected step').click();

  await test.step('an error has a badge, and is named as the table names it', async () => {
    await enter(coil(3, 20), '1,5');
    await expect(page.getByRole('button', { name: 'Signals 1 to fix' })).toBeVisible();
    const circuit = (await coil(3, 20).getAttribute('aria-label'))!.match(/^3\. (.*) at/)![1];
    await button(page, 'Next').click();
    await expect(page.getByText(`Signals, step 20, ${circuit} - `)).toBeVisible();
    await page.goBack();
    await expect(coil(3, 20)).toHaveValue('1,5');
  });

  await pasteInto(coil(2, 20), '7\t8,5\r\n');
  await expect(page.getByText('Row 1, column 2: “8,5” is not a number')).toBeVisible();
  await pasteInto(coil(2, 20), `${signals[1]}\t${signals[2]}\r\n`);
  await pasteInto(table.getByLabel('Number of step 0'), '40\t1\t2\r\n30\t3\t4\r\n');
  await retype(coil(1, 10), '');
  await button(page, 'Next').click();
  await expect(page.getByText('Valid', { exact: true })).toBeVisible();
  await expect(page.getByText('Based on preset')).toHaveCount(0);
  await page.getByLabel('Name').pressSequentially('Shot 7');

  const run = await startAndRead(page, account);
  expect(run).toMatchObject({
    name: 'Shot 7',
    status: { name: 'done' },
    preset: { name: 'shot-7.json' },
  });
  const later = signals.slice(2).map((value) => expect.closeTo(value, 4));
  expect(run.input.steps).toEqual([
    { step: 0, signals },
    { step: 4, ech1: null },
    { step: 10, signals: signals.with(0, null), ech1: [5, 0.2, 0.3, 2] },
    { step: 20, signals },
    { step: 30, signals: [3, 4, ...later] },
    { step: 40, signals: [1, 2, ...later] },
  ]);
});

test('a draft survives Back, a reload, another workspace and an ended sign-in', async ({
  page,
  account,
  server,
  open,
}) => {
  await succeed(account.post('/workspaces/', { name: 'Elsewhere' }));
  await openInput(page, open);
  const steps = page.getByLabel('steps_num');
  await retype(steps, '7');
  await page.goBack();
  await expect(page.getByRole('img', { name: 'Cross-section of ISTTOK' })).toBeVisible();
  await page.goForward();
  await expect(steps).toHaveValue('7');

  await retype(steps, '8');
  await page.reload();
  await expect(steps).toHaveValue('8');
  await expectAccessible(page);

  await test.step('also the text of the JSON editor, while it cannot be read', async () => {
    await page.getByRole('tab', { name: 'JSON Editor' }).click();
    const editor = page.getByRole('textbox', { name: 'Input JSON' });
    await editor.getByText('8', { exact: true }).first().dblclick();
    await page.keyboard.type('9x');
    await page.reload();
    await expect(editor).toContainText('"steps_num": 9x');
    await editor.getByText('9', { exact: true }).first().dblclick();
    await page.keyboard.type('9');
    await page.getByRole('tab', { name: 'UI Editor' }).click();
  });

  const [own] = await succeed(account.get('/workspaces/')).then((all) =>
    all.filter(({ id }) => id === account.workspaceId),
  );
  const switchTo = async (name) => {
    await page.getByRole('combobox', { name: 'Workspace' }).click();
    await page.getByRole('option', { name }).click();
  };
  await switchTo('Elsewhere');
  await expect(page.getByText('The machine’s cross-section appears here.')).toBeVisible();
  await switchTo(own.name);
  await expect(steps).toHaveValue('9');

  await enter(steps, '2');
  await button(page, 'Next').click();
  await page.context().clearCookies();
  await button(page, 'Start').click();
  await page.getByLabel('E-mail').fill(account.user.email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  expect((await startAndRead(page, account)).input.steps_num).toBe(2);

  await test.step('a run that has started leaves no draft, and nobody else sees one', async () => {
    await openInput(page, open);
    await enter(steps, '3');
    const colleague = await register(server.url);
    await account.admit(colleague, 'EDITOR');
    await signIn(page.context(), colleague);
    await openScreen(page, account, '/simulations/new');
    await expect(page.getByText('The machine’s cross-section appears here.')).toBeVisible();
    await expect(button(page, 'Drafts')).toHaveCount(0);
  });
});

test('two tabs keep a draft each, and nothing drops an edit without asking', async ({
  page,
  account,
  open,
}) => {
  await openInput(page, open);
  await enter(page.getByLabel('steps_num'), '11');
  await page.reload();
  const second = await page.context().newPage();
  await openScreen(second, account, '/simulations/new');
  await enter(second.getByLabel('steps_num'), '22');
  await second.reload();
  await page.reload();
  await expect(page.getByLabel('steps_num')).toHaveValue('11');
  await expect(second.getByLabel('steps_num')).toHaveValue('22');
  await second.close();

  await button(page, 'Back').click();
  await choose(page, 'Digital Replica', 'TCV');
  await button(page.getByRole('dialog'), 'Cancel').click();
  await button(page, 'Next').click();
  await expect(page.getByLabel('steps_num')).toHaveValue('11');
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^New simulation on ISTTOK/ }).click();
  await expect(page.getByLabel('steps_num')).toHaveValue('22');
});

test('a re-run keeps its input on another grid, and runs are renamed, found and deleted', async ({
  page,
  account,
  open,
}) => {
  const first = await waitFor(
    account,
    await startRun(account, await presetPayload(account, { steps_num: 2 })),
  );
  await open('/simulations');
  const act = async (run, action) => {
    await button(page, `Actions for ${run}`).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await act('Run 1', 'Re-run');
  await button(page, 'Back').click();
  await page.getByRole('combobox', { name: 'Simulator', exact: true }).click();
  await page.getByRole('option', { name: /fine/i }).click();
  await button(page, 'Next').click();
  await button(page, 'Next').click();
  expect(await startAndRead(page, account)).toMatchObject({
    simulator: { key: 'SPX_FINE' },
    parent_id: first.id,
    input: first.input,
  });

  await act('Run 1', 'Rename');
  await retype(page.getByRole('dialog').getByLabel('Name'), 'Coarse grid');
  await page.keyboard.press('Escape');
  await keepEditing(page);
  await button(page, 'Rename').click();
  // The dialog holds the keyboard until it closes, and then hands it back to the menu's button.
  await expect(button(page, 'Actions for Coarse grid')).toBeFocused();
  await page.getByLabel('Search simulations').pressSequentially('coarse');
  await expect(button(page, 'Run 2')).toHaveCount(0);
  await page.reload();
  await expectAccessible(page);
  await act('Coarse grid', 'Delete');
  await page.getByLabel('Also delete ISTTOK-Coarse-grid.h5').check();
  await button(page, 'Delete').click();
  await expect(page.getByText('Nothing found')).toBeVisible();
  const files = await succeed(account.get(`${account.workspace}/files/`));
  expect(files.results.map((file) => file.original_name)).toEqual(['ISTTOK-Run-2.h5']);
});

test('the fields of H-mode are greyed out until they are used, and reach the run', async ({
  page,
  account,
  open,
}) => {
  await openInput(page, open);
  await button(page, 'Expand all').click();
  const field = (name) => page.getByLabel(new RegExp(` ${name}$`));
  await expect(field('pedestal_mode')).toBeDisabled();
  await field('h_mode').selectOption('2');
  await expect(field('lh_time')).toBeEnabled();
  await expect(field('lh_factor')).toBeDisabled();
  await expect(field('pedestal_te')).toBeDisabled();
  await field('pedestal_mode').selectOption('1');
  await expect(page.getByText('pedestal_te is required for a prescribed pedestal')).toBeVisible();
  await enter(field('pedestal_te'), '500');
  await enter(field('lh_time'), '0.001');
  await enter(field('steps_num'), '2');
  await button(page, 'Next').click();
  const { input, status } = await startAndRead(page, account);
  expect(status.name).toBe('done');
  expect(input).toMatchObject({ h_mode: 2, pedestal_te: 500 });
});

test('the targets of the feedback are edited in their table, and reach the run', async ({
  page,
  account,
  open,
}) => {
  const { input } = await presetPayload(account, { steps_num: 3 });
  const targets = { r_target: 0.46, z_target: 0, a_target: 0.08 };
  await openInput(page, open);
  await load(page, { ...input, steps: [{ ...input.steps[0], ...targets }] }, 'designed.json');
  await button(page, 'Expand all').click();
  await enter(
    page.getByRole('table', { name: 'Feedback Targets' }).getByLabel(/^Elongation.* at step 0$/),
    '1.05',
  );
  await button(page, 'Next').click();
  const run = await startAndRead(page, account);
  expect([run.status.name, run.warnings]).toEqual(['done', []]);
  expect(run.input.steps[0]).toMatchObject({ ...targets, kappa_target: 1.05 });
});
