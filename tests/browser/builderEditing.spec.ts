import { writeReplica } from '../../src/model/replica/write.ts';
import { DEFAULT_PLASMA_SHAPE } from '../../src/model/replica/replica.ts';
import { smallMachine } from '../builder/support.ts';
import { expect, openScreen, test } from '../support/browser.ts';
import { drawing, exported, FAULT, pixels, pointerOn } from '../support/builderPage.ts';
import { succeed } from '../support/serverClient.ts';
import { enter, retype } from '../support/typing.ts';
import { button } from '../support/wizardPage.ts';

const isReady = (page) => expect(drawing(page).locator('canvas')).toBeAttached();

test('the inspector stores finished entries only, and undo works from anywhere', async ({
  page,
  open,
}) => {
  await open('/replica-builder');
  await isReady(page);
  const pointer = await pointerOn(page);
  await pointer.draw('Coil', [100, 100], [150, 100], [150, 150]);
  const resistance = page.getByLabel('Resistance');
  await enter(resistance, '2e-3');
  await retype(resistance, '1,5e-3');
  await button(page, 'Save to cloud').click();
  await expect(page.getByText('Use a point for decimals, not a comma')).toBeVisible();
  await expect(resistance).toBeFocused();
  await expect(resistance).toHaveValue('1,5e-3');
  await page.keyboard.press('Escape');
  await expect(resistance).toHaveValue('0.002');

  await enter(page.getByLabel('Circuit'), 'PF');
  await page.getByLabel('Wound the opposite way').check();
  await enter(page.getByLabel('Circuit'), 'Shaping');
  // The click that selects something else also finishes the entry, for the shape that it was typed for.
  await retype(page.getByLabel('Name'), 'Upper');
  await pointer.drag([500, 400], [500, 400]);
  const file = await exported(page);
  expect(file.shapes[0].metadata).toMatchObject({ name: 'Upper', resistance: 0.002 });
  expect(file.separatrix.circuits).toEqual([
    { name: 'Shaping', coils: [{ shape: 0, winding: -1 }] },
  ]);

  await pointer.draw('Limiter', [125, 50], [400, 50], [400, 300], [600, 500]);
  await page.keyboard.press('ControlOrMeta+z');
  await pointer.drag([125, 300], [125, 300]);
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByText('A conductor cannot reach into the limiter.')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('No problems in 1 shape')).toBeVisible();

  await button(page, 'Open twin').click();
  await page.getByRole('button', { name: /^DIII-D/ }).click();
  await expect(page.getByText('13 shapes overlap')).toBeVisible();
  expect(await pixels(page, FAULT)).toBe(0);
});

test("a second tab never overwrites the first tab's drawing", async ({ page, account, open }) => {
  await open('/replica-builder');
  const second = await page.context().newPage();
  await openScreen(second, account, '/replica-builder');
  await Promise.all([isReady(page), isReady(second)]);
  await (await pointerOn(page)).draw('Loop', [100, 100]);
  await page.reload();
  await drawing(second).hover();
  await second.mouse.wheel(0, 200);
  await expect(button(second, 'Reset zoom')).not.toHaveText('100%');
  await second.reload();
  expect((await exported(second)).shapes).toHaveLength(1);

  await isReady(second);
  await (await pointerOn(second)).draw('Loop', [200, 200]);
  await second.reload();
  await page.reload();
  expect((await exported(page)).shapes).toHaveLength(1);
  expect((await exported(second)).shapes).toHaveLength(2);
  await second.close();
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^Drawing of 2 shapes/ }).click();
  await expect(page.getByPlaceholder('Find among 2 shapes')).toBeVisible();
});

test('the drawing that the first release kept opens, and a cancelled twin is not made', async ({
  page,
  account,
  open,
}) => {
  await open('/files');
  const file = writeReplica({ shapes: smallMachine(), plasmaShape: DEFAULT_PLASMA_SHAPE });
  const view = { zoom: 0.5, leastZoom: 0.1, panX: 50, panY: 50, width: 800, height: 600 };
  const options = { grid: false, coordinates: true, inspector: true, snap: false };
  await page.evaluate(
    ([key, stored]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('keyval-store');
        opening.onupgradeneeded = () => opening.result.createObjectStore('keyval').put(stored, key);
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    [`replica-builder/${account.user.id}`, { file, view, options }],
  );
  await open('/replica-builder');
  await expect(button(page, 'Reset zoom')).toHaveText('50%');
  await page.reload();
  expect((await exported(page)).shapes).toEqual(file.shapes);

  const create = async (name) => {
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    const sent = page.waitForRequest('**/twins/');
    await button(page, 'Create twin').click();
    await sent;
  };
  await button(page, 'Use in simulations').click();
  await button(page, 'Use all suggested values').click();
  await create('Regretted');
  await button(page, 'Cancel').click();
  await button(page, 'Use in simulations').click();
  await create('Wanted');
  await expect(page.getByRole('img', { name: 'Cross-section of Wanted' })).toBeVisible({
    timeout: 90_000,
  });
  const twins = await succeed(account.get(`${account.workspace}/twins/`));
  expect(twins.filter(({ drawn }) => drawn).map(({ name }) => name)).toEqual(['Wanted']);
});
