import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { card, pictureOf } from '../support/graphsPage.ts';
import { Picture } from '../support/pictures.ts';
import { succeed } from '../support/serverClient.ts';
import { drawing, exported, FAULT, pixels, pointerOn, SEPARATRIX } from '../support/builderPage.ts';
import { button } from '../support/wizardPage.ts';

async function saveAs(page, name) {
  await button(page, 'Save to cloud').click();
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await button(page, 'Save').click();
}

test('a machine is drawn, mended, saved, solved and simulated', async ({ page, account, open }) => {
  await open('/replica-builder');
  await expect(drawing(page).locator('canvas')).toBeAttached();
  const pointer = await pointerOn(page);
  const box = (left, bottom, right, top) => [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  const limiter = box(220, 100, 560, 500);
  const vessel = box(190, 70, 590, 530);
  await pointer.draw('Limiter', ...limiter, limiter[0]);
  await pointer.draw('Vessel', ...vessel, vessel[0]);
  const coils = [
    box(80, 100, 130, 500),
    box(300, 560, 350, 600),
    box(300, 0, 350, 40),
    box(660, 420, 710, 470),
  ];
  for (const corners of [...coils, box(660, 390, 710, 440)])
    await pointer.draw('Coil', ...corners.slice(0, 3));

  await test.step('the overlap is shown and fixed', async () => {
    await expect(page.getByRole('tabpanel')).toContainText('Parallelograms cannot overlap.');
    await expect.poll(() => pixels(page, FAULT)).toBeGreaterThan(100);
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'Problems' }).click();
    await pointer.drag([685, 405], [685, 145]);
    await expect(page.getByText('No problems in 7 shapes')).toBeVisible();
    await expect.poll(() => pixels(page, FAULT)).toBe(0);
  });

  await test.step('it survives a reload, and comes back from the cloud', async () => {
    await saveAs(page, 'Small <machine>');
    await expect(page.getByText('Saved “Small <machine>”.')).toBeVisible();
    const { shapes } = await exported(page);
    await page.reload();
    await expect(page.getByPlaceholder('Find among 7 shapes')).toBeVisible();
    await button(page, 'New Replica').click();
    await button(page, 'Load from cloud').click();
    await button(page, 'Small <machine>').click();
    expect((await exported(page)).shapes).toEqual(shapes);
  });

  await test.step('its equilibrium is drawn', async () => {
    await button(page, 'Solve equilibrium').click();
    await button(page, 'Fit it into the limiter').click();
    await expect(
      page.getByRole('region', { name: 'Coil currents' }).getByRole('button'),
    ).toHaveCount(5);
    await expect.poll(() => pixels(page, SEPARATRIX)).toBeGreaterThan(500);
    await expectAccessible(page);
  });

  await button(page, 'Use in simulations').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Small machine');
  await expect(dialog).toContainText('Vessel 1Resistivity not entered.');
  await dialog.getByRole('button', { name: 'Use all suggested values' }).click();
  await button(page, 'Create twin').click();
  await expect(page.getByRole('img', { name: 'Cross-section of Small machine' })).toBeVisible({
    timeout: 90_000,
  });
  await page.getByRole('combobox', { name: 'Simulation', exact: true }).click();
  await page.getByRole('option', { name: 'Discharge evolution' }).click();
  await button(page, 'Next').click();
  await page.getByLabel('steps_num').fill('10');
  await button(page, 'Next').click();
  await button(page, 'Start').click();
  await page.getByRole('link', { name: 'Open Graphs' }).click();

  await pictureOf(card(page, 'Poloidal flux map'));
  await button(page, 'Layered View').first().click();
  await dialog.getByRole('checkbox', { name: 'Contours' }).uncheck();
  // The drawn coils span 80 to 710 mm across and 0 to 600 mm upwards.
  async function coilAspect() {
    const found = (await Picture.ofScreen(dialog.locator('canvas'))).where(
      ([red, green, blue]) => red > green + 15 && green > blue + 15,
    );
    const span = (axis) =>
      found.reduce((most, pixel) => Math.max(most, pixel[axis]), 0) -
      found.reduce((least, pixel) => Math.min(least, pixel[axis]), Infinity);
    return span(0) / span(1);
  }
  await expect.poll(coilAspect).toBeCloseTo(630 / 600, 1.7);
  const [file] = (await succeed(account.get(`${account.workspace}/files/`))).results;
  const { data } = await succeed(account.get(`${account.workspace}/files/${file.id}/graphs/TCC/`));
  for (const [r, z] of [...coils.flat(), [660, 130]])
    expect(data.y[0]).toContainEqual([
      expect.closeTo(r / 1000, 2.7),
      expect.closeTo(z / 1000, 2.7),
    ]);
});

test('a twin opens as a drawing, a bad import leaves it alone, and New can be undone', async ({
  page,
  open,
}) => {
  await open('/replica-builder');
  await button(page, 'Open twin').click();
  await page.getByRole('button', { name: /^ITER/ }).click();
  await expect(button(page, 'Reset zoom')).toHaveText(/^\d%$/);
  const file = await exported(page);

  const damaged = structuredClone(file);
  damaged.shapes[2].points[0].x = '1,5';
  await page.getByLabel('Replica file').setInputFiles({
    name: 'bad.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(damaged)),
  });
  await expect(page.getByText(/Shape 3 \(.*\): point 1, x must be of type number/)).toBeVisible();
  await button(page, 'New Replica').click();
  await expect(page.getByText('Pick an element above')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  expect((await exported(page)).shapes).toEqual(file.shapes);
});

test('a reload right after an edit keeps it', async ({ page, open }) => {
  await open('/replica-builder');
  for (let count = 1; count <= 3; count++) {
    await expect(drawing(page).locator('canvas')).toBeAttached();
    await (await pointerOn(page)).draw('Loop', [100 * count, 100]);
    await expect(page.getByRole('tabpanel')).toContainText(`Loop ${count}`);
    await page.reload();
    expect((await exported(page)).shapes).toHaveLength(count);
  }

  await button(page, 'Background image').click();
  await page.locator('input[accept^=image]').setInputFiles({
    name: 'sketch.png',
    mimeType: 'image/png',
    buffer: await drawing(page).screenshot(),
  });
  await expect(button(page, 'Remove image')).toBeVisible();
  await page.reload();
  await button(page, 'Background image').click();
  await expect(page.getByText('sketch.png')).toBeVisible();
});

test('two tabs that save at once keep both replicas', async ({ page, account, open, newPage }) => {
  const other = await newPage(account);
  await open('/replica-builder');
  await openScreen(other, account, '/replica-builder');
  // The first tab's save is held back until the second has saved over what it read.
  await page.route('**/replica_builder_persistence/', async (route) => {
    if (route.request().method() === 'PUT' && route.request().headers()['if-match'] === '"0"') {
      await saveAs(other, 'Second');
      await expect(other.getByText('Saved “Second”.')).toBeVisible();
    }
    await route.continue();
  });
  await saveAs(page, 'First');
  await expect(page.getByText('Saved “First”.')).toBeVisible();
  const { persistence } = await succeed(account.get('/me/replica_builder_persistence/'));
  expect(JSON.parse(persistence).map(({ name }) => name)).toEqual(['Second', 'First']);
});
