import type { Locator, Page } from '@playwright/test';
import { expect, expectAccessible, test } from '../support/browser.ts';
import {
  card,
  chooseFromMenu,
  goToTime,
  MAPPED_ONLY,
  setPreferences,
} from '../support/graphsPage.ts';
import { hdf5File, linspace } from '../support/hdf5.ts';
import { Picture } from '../support/pictures.ts';

const FRAMES = 21;
const [r, z] = [linspace(1, 2.5, 31), linspace(-1.2, 1.2, 41)];

/** A hill that grows with time, to `height` at the last frame. */
const hill = (height, units) => ({
  data: Float32Array.from({ length: FRAMES * z.length * r.length }, (_, i) => {
    const frame = Math.floor(i / (r.length * z.length));
    const distance = Math.hypot(r[i % r.length] - 1.7, z[Math.floor(i / r.length) % z.length] / 2);
    return (height * (frame + 20) * Math.exp(-8 * distance ** 2)) / (FRAMES + 19);
  }),
  shape: [FRAMES, z.length, r.length],
  units,
  scales: ['time', 'z', 'r'],
});

const ring = (along, units = 'm') => ({
  data: Float64Array.from({ length: FRAMES * 33 }, (_, i) => along(((i % 33) * Math.PI) / 16)),
  shape: [FRAMES, 33],
  units,
});

const shot = (height, more = {}) =>
  hdf5File({
    time: { data: linspace(0, 2, FRAMES), units: 's' },
    r: { data: r, units: 'm' },
    z: { data: z, units: 'm' },
    ip: { data: linspace(0, 1e6, FRAMES), units: 'A', scales: ['time'] },
    psi: hill(height, 'Wb/rad'),
    rbdry: ring((angle) => 1.7 + 0.6 * Math.cos(angle)),
    zbdry: ring((angle) => Math.sin(angle)),
    ...more,
  });

const wall = (page: Page): Locator => page.getByRole('main', { name: 'Wall' });
const panels = (page: Page): Locator => wall(page).getByRole('region');
const timeField = (within: Locator): Locator => within.getByRole('textbox', { name: 'Time value' });

async function panelPicture(panel: Locator): Promise<Picture> {
  await expect(panel).toHaveAttribute('aria-busy', 'false');
  return Picture.ofCanvas(panel.locator('canvas'));
}

test('the keys step and set a loop, and play keeps to the loop at its speed', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(shot(1));
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${file.id}`);
  const map = card(page, 'Poloidal flux map');
  await goToTime(map, 0.5);
  await map.getByRole('group').focus();
  for (const key of ['.', '[', '>', ',', ']']) await page.keyboard.press(key);
  await expect(timeField(map)).toHaveValue('1.5');
  await expect(page.getByRole('button', { name: 'Loop 0.6 to 1.5' })).toBeVisible();
  await page.getByRole('button', { name: 'Speed: Every frame' }).click();
  await page.getByRole('menuitemradio', { name: 'Real time', exact: true }).click();
  await expect(page).toHaveURL(/speed=1&loop=0\.6\d*,1\.5/);

  await page.reload();
  await expect(page.getByRole('button', { name: 'Speed: Real time' })).toBeVisible();
  await map.getByRole('button', { name: 'Play' }).click();
  const seen = new Set<number>();
  await expect
    .poll(async () => seen.add(Number(await timeField(map).inputValue())).size, { intervals: [70] })
    .toBeGreaterThan(5);
  expect([...seen].filter((time) => time < 0.6 || time > 1.5)).toEqual([]);
});

test('the wall fills the window, plays, and follows Escape, Back and a reload', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(shot(1));
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${file.id}&wall=MEP,IP,gone&columns=2&time=1`);
  await expect(panels(page)).toHaveCount(2);
  await expect(wall(page).getByText('1 of the cards is not mapped')).toBeVisible();
  await expect(page.locator('section[id^=graph-]')).toHaveCount(0);
  await expect(async () => {
    const [left, right] = await Promise.all([0, 1].map((i) => panels(page).nth(i).boundingBox()));
    expect([left.x, left.y, right.y, right.x + right.width]).toEqual([0, 0, 0, 1440]);
  }).toPass();

  await expect(timeField(wall(page))).toHaveValue('1');
  await page.keyboard.press('ArrowRight');
  await expect(timeField(wall(page))).toHaveValue('1.1');
  await page.keyboard.press('Space');
  await expect(timeField(wall(page))).not.toHaveValue('1.1');
  await page.keyboard.press('End');
  await expect(timeField(wall(page))).toHaveValue('2');

  // The first Escape closes only the menu.
  await wall(page).getByRole('button', { name: 'Cards' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Plasma boundary', exact: true }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(panels(page)).toHaveCount(3);
  await wall(page).focus();
  await page.keyboard.press('Escape');
  await expect(timeField(card(page, 'Poloidal flux map'))).toHaveValue('2');
  await expect(page).not.toHaveURL(/wall=/);
  await page.goBack();
  await expect(panels(page)).toHaveCount(3);
  await page.reload();
  await expect(panels(page)).toHaveCount(3);
});

test('a card stays tall, and can be enlarged', async ({ page, account, open }) => {
  const file = await account.upload(shot(1));
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${file.id}`);
  const map = card(page, 'Poloidal flux map');
  const heightOf = async (name) => (await card(page, name).boundingBox()).height;
  await chooseFromMenu(page, 'Poloidal flux map', 'Tall card');
  await expect
    .poll(async () => (await account.get('/me/preferences/')).body.preferences)
    .toContain('MEP');
  await page.reload();
  await expect(map).toBeVisible();
  expect(await heightOf('Poloidal flux map')).toBeGreaterThan(
    2 * (await heightOf('Plasma current')),
  );

  await chooseFromMenu(page, 'Poloidal flux map', 'Enlarge');
  await expect
    .poll(async () => (await panelPicture(panels(page))).mapArea().height)
    .toBeGreaterThan(700);
  await page.goBack();
  await expect(wall(page)).toBeHidden();
  await expect(map).toBeInViewport();
});

test('small multiples have one colour range and one zoom, and show the boundary', async ({
  page,
  account,
  open,
}) => {
  const files = [await account.upload(shot(1)), await account.upload(shot(4))];
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${files.map(({ id }) => id).join()}&time=2`);
  await chooseFromMenu(page, 'Poloidal flux map', 'Panel for each file');
  await expect(panels(page)).toHaveCount(2);
  const count = async (index, isWanted) =>
    (await panelPicture(panels(page).nth(index))).where(isWanted).length;
  const isRed = ([red, green, blue]) => red > 150 && green < 60 && blue < 60;
  const isBlack = ([red, green, blue]) => red + green + blue < 90;
  // The lower hill reaches a quarter of the range, and its panel has no bar of its own.
  await expect.poll(() => count(1, isRed)).toBeGreaterThan(500);
  await expect.poll(() => count(0, isRed)).toBe(0);
  const choose = async (name) => {
    await wall(page).getByRole('button', { name: 'Panels' }).click();
    await page.getByRole('menuitemcheckbox', { name }).click();
    await expect(page.getByRole('menu')).toBeHidden();
  };
  await choose('Share color ranges');
  await expect.poll(() => count(0, isRed)).toBeGreaterThan(500);
  await choose('Share color ranges');

  expect(await count(0, isBlack)).toBeLessThan(50);
  await choose('Plasma boundary on maps');
  await expect.poll(() => count(0, isBlack)).toBeGreaterThan(500);

  const before = await count(1, isRed);
  await panels(page).first().getByRole('group').press('+');
  await expect.poll(() => count(1, isRed)).toBeGreaterThan(1.3 * before);

  await choose('Panels at several times');
  await expect(panels(page)).toHaveCount(12);
  const times = wall(page).getByRole('textbox', { name: 'Times' });
  await times.fill('0,5');
  await times.press('Enter');
  await expect(wall(page).getByRole('alert')).toContainText('decimal points');
  await times.fill('0.5, 1.5');
  await times.press('Enter');
  await expect(panels(page)).toHaveCount(4);
  await expect(page).toHaveURL(/each=file&times=0.5,1.5/);

  // The reference has no panel of its own, and the other file's shows their difference.
  await open(
    `/research/graphs?files=${files.map(({ id }) => id).join()}&reference=${files[0].id}&wall=MEP&each=file`,
  );
  await expect(panels(page).getByRole('img', { name: /RMS difference/ })).toBeVisible();
  await expect(panels(page)).toHaveCount(1);
});

test('"Plot all" makes a card for each map of a group, once', async ({ page, account, open }) => {
  const maps = { alpha: hill(2, 'eV'), beta: hill(3, 'eV') };
  const file = await account.upload(shot(1, maps));
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs?files=${file.id}`);
  const dialog = page.getByRole('dialog', { name: 'Plot all maps' });
  async function plotAll() {
    await page.getByRole('button', { name: 'Plot all', exact: true }).click();
    await dialog.getByRole('button', { name: 'Plot all in /', exact: true }).click();
  }
  await plotAll();
  await expect(dialog).toContainText('Made 2 cards. Skipped 1 map that already had one.');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(card(page, 'alpha')).toBeAttached();
  await plotAll();
  await expect(dialog).toContainText('Made 0 cards. Skipped 3 maps');
  await dialog.getByRole('button', { name: 'Show on the wall' }).click();
  await expect(panels(page)).toHaveCount(3);
  await expect(panels(page).and(page.locator('[aria-busy=false]'))).toHaveCount(3);
  await expectAccessible(page);
});
