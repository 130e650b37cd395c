import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import {
  card,
  cardNames,
  chooseFromMenu,
  downloaded,
  goToTime,
  LOWEST_BAND,
  MAPPED_ONLY,
  pictureOf,
  SERIES,
  setPreferences,
  unmappedLine,
} from '../support/graphsPage.ts';
import { discharge, dischargeFile } from '../support/hdf5.ts';
import { isColoured, isNear } from '../support/pictures.ts';
import { register } from '../support/serverClient.ts';

const drawerOf = (page) => page.getByRole('dialog', { name: 'Customize Graphs' });
const count = async (graph, matches) => (await pictureOf(graph)).where(matches).length;

test('a viewer customises the page through every tab, and it is remembered', async ({
  account,
  server,
  newPage,
}) => {
  await account.upload(dischargeFile());
  const viewer = await register(server.url);
  await account.admit(viewer, 'VIEWER');
  const page = await newPage(viewer);
  await page.setViewportSize({ width: 1600, height: 900 });
  await openScreen(page, account, '/research/graphs');
  const drawer = drawerOf(page);
  const map = card(page, 'Poloidal flux map');

  await test.step('Files', async () => {
    await page.getByRole('button', { name: 'Select File(s)' }).click();
    await drawer.getByRole('button', { name: 'Pin the drawer' }).click();
    await drawer.getByRole('checkbox', { name: 'shot.h5', exact: true }).check();
    await expect(page).toHaveURL(/files=[\w-]+/);
    expect(await count(map, isNear(LOWEST_BAND))).toBeGreaterThan(100);
    await expect(page.getByRole('button', { name: 'Open Mapping' })).toHaveCount(0);
    await unmappedLine(page).click();
    await expect(page.getByRole('button', { name: 'Open Mapping' }).first()).toBeDisabled();
    await expectAccessible(page);
  });

  await test.step('Graphs', async () => {
    await drawer.getByRole('tab', { name: 'Graphs' }).click();
    const [, total, unmapped] = /(\d+) graphs total, (\d+) unmapped/
      .exec(await drawer.innerText())!
      .map(Number);
    await expect.poll(() => cardNames(page)).toHaveLength(total);
    await drawer.getByRole('switch', { name: 'Always hide unmapped graphs' }).check();
    await expect.poll(() => cardNames(page)).toHaveLength(total - unmapped);
    await drawer.getByRole('checkbox', { name: '[0D] Loop voltage' }).uncheck();
    await expect(card(page, 'Loop voltage')).toHaveCount(0);
    await drawer.getByRole('button', { name: 'Locate Coil currents' }).click();
    await expect(card(page, 'Coil currents')).toBeInViewport();
    await expectAccessible(page);
  });

  await test.step('Layout', async () => {
    await drawer.getByRole('tab', { name: 'Layout' }).click();
    await drawer.getByRole('radiogroup', { name: 'Maximum columns' }).getByText('3').click();
    await drawer.getByText('1/1').click();
    await drawer.getByRole('switch', { name: 'Show frame times' }).check();
    await page.getByRole('button', { name: 'Play', exact: true }).first().click();
    await expect(page.getByRole('timer')).toHaveText(/\d frames\/s.*drawn in \d/);
    await page.getByRole('button', { name: 'Pause all playing graphs' }).click();
    const tops = () =>
      page
        .locator('section')
        .evaluateAll((cards) =>
          cards.slice(0, 4).map((each) => each.offsetTop - cards[0].offsetTop),
        );
    await expect(async () => {
      const { width } = (await map.boundingBox())!;
      expect(await tops()).toEqual([0, 0, 0, expect.closeTo(width + 16, -2.2)]);
    }).toPass();
  });

  await test.step('Style', async () => {
    await drawer.getByRole('tab', { name: 'Style' }).click();
    await drawer.getByText('Viridis').click();
    await expect.poll(() => count(map, isNear('#460a5d'))).toBeGreaterThan(100);
    const filled = await count(map, isColoured);
    await drawer.getByText('Single color', { exact: true }).click();
    await expect.poll(() => count(map, isColoured)).toBeLessThan(filled / 2);
    expect(await count(map, isNear(SERIES[0]))).toBeGreaterThan(200);
    const thin = await count(card(page, 'Plasma current'), isNear(SERIES[0]));
    await drawer.getByRole('slider', { name: 'Series line width' }).press('End');
    await expect
      .poll(() => count(card(page, 'Plasma current'), isNear(SERIES[0])))
      .toBeGreaterThan(3 * thin);
    await expectAccessible(page);
  });

  await expect
    .poll(async () => (await viewer.get('/me/preferences/')).body.preferences)
    .toContain('"lineWidth":10');
  await openScreen(page, account, '/research/graphs');
  await expect(drawer.getByRole('tab', { name: 'Style', selected: true })).toBeVisible();
  expect(await count(map, isNear(SERIES[0]))).toBeGreaterThan(200);
  await expect(card(page, 'Loop voltage')).toHaveCount(0);
});

test('cards are reordered, hidden and filtered', async ({ page, account, open }) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  await pictureOf(card(page, 'Plasma current'));
  const [first, second, third] = await cardNames(page);
  const centreOfHeader = async (name) => {
    const { x, y, width } = (await card(page, name).boundingBox())!;
    return [x + width / 2, y + 18] as const;
  };
  const from = await centreOfHeader(first);
  const to = await centreOfHeader(second);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await expect(page.getByText(`At the place of ${second}.`)).toBeAttached();
  await page.mouse.up();
  await expect
    .poll(async () => (await cardNames(page)).slice(0, 3))
    .toEqual([second, first, third]);

  await expect
    .poll(async () => (await account.get('/me/preferences/')).body.preferences)
    .toContain('"graphOrder":{');
  await page.reload();
  await chooseFromMenu(page, first, 'Hide graph');
  await expect.poll(async () => (await cardNames(page)).slice(0, 2)).toEqual([second, third]);

  await page.getByRole('radiogroup', { name: 'Dimension' }).getByText('1D').click();
  await expect(card(page, 'Plasma current')).toHaveCount(0);
  expect(await cardNames(page)).toEqual(
    expect.arrayContaining(['Electron temperature', 'Plasma boundary', 'Magnetic axis']),
  );
});

test('two files on different time bases show their known difference', async ({
  page,
  account,
  open,
}) => {
  // The second has the opposite sign, a tenth more current, a later clock and more samples.
  const reference = await account.upload(dischargeFile({ samples: 401 }, 'experiment.h5'));
  const other = await account.upload(
    dischargeFile({ samples: 1001, scale: -1.1, timeShift: 2 }, 'simulation.h5'),
  );
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${reference.id},${other.id}`);
  const current = card(page, 'Plasma current');
  for (const colour of SERIES) expect(await count(current, isNear(colour))).toBeGreaterThan(100);

  await page.getByRole('button', { name: 'Customize Graphs' }).click();
  await drawerOf(page).getByRole('tab', { name: 'Files' }).click();
  await page.getByRole('combobox', { name: 'Reference file' }).click();
  await page.getByRole('option', { name: 'experiment.h5' }).click();
  await expect(current).toContainText('no overlap with the reference');
  await page.getByLabel('Time shift of simulation.h5').pressSequentially('-2');
  await page.getByLabel('Flip the sign of simulation.h5').check();
  await page.keyboard.press('Escape');

  // The mean of (0.4 + 0.8 sin πt)² over the discharge is 0.48 + 1.28/π.
  const rms = 100 * Math.sqrt(0.48 + 1.28 / Math.PI);
  await expect(current).toContainText(`simulation.h5: RMS difference ${rms.toFixed(1)}`);
  const table = (
    await downloaded(page, () => chooseFromMenu(page, 'Plasma current', 'Download CSV'))
  ).toString();
  const rows = table
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').slice(2).map(Number));
  expect(rows.length).toBeGreaterThan(400);
  for (const [time, difference] of rows)
    expect(difference).toBeCloseTo(0.1 * discharge().ip(time), -1.5);
});

test('a pinned frame stays while the slider moves on, and an axis can be logarithmic', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  const profile = card(page, 'Electron temperature');
  await pictureOf(profile);
  await profile.getByRole('button', { name: 'Pin this frame' }).click();
  await goToTime(profile, 1);
  const table = (
    await downloaded(page, () => chooseFromMenu(page, 'Electron temperature', 'Download CSV'))
  ).toString();
  expect(table).toMatch(/,0,0,1050\n/);
  expect(table).toMatch(/,1,0,3050\n/);

  // At ρ = 0.7 the temperature is a quarter of the peak: low on a linear axis, high on a logarithmic one.
  const heightAtEdge = async () => {
    const picture = await pictureOf(profile);
    const column = picture
      .where(isNear(SERIES[0]))
      .filter(([x, y]) => y > 20 && x === Math.round(0.7 * picture.width));
    return 1 - Math.min(...column.map(([, y]) => y)) / picture.height;
  };
  await expect.poll(heightAtEdge).toBeLessThan(0.5);
  await chooseFromMenu(page, 'Electron temperature', 'Log scale on Y axis');
  await expect.poll(heightAtEdge).toBeGreaterThan(0.6);
});
