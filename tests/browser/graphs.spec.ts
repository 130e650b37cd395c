import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.ts';
import { expect, expectAccessible, openScreen, signIn, test } from '../support/browser.ts';
import {
  card,
  goToTime,
  LOWEST_BAND,
  MAPPED_ONLY,
  pictureOf,
  SERIES,
  setPreferences,
} from '../support/graphsPage.ts';
import { discharge, dischargeFile, hdf5File, linspace } from '../support/hdf5.ts';
import { centroid, isColoured, isNear } from '../support/pictures.ts';
import { PASSWORD, succeed } from '../support/serverClient.ts';

const shot = discharge();

async function axisIn(map) {
  const [across, up] = (await pictureOf(map)).placeInMap(LOWEST_BAND);
  return [1 + 1.6 * across, -1.2 + 2.4 * up];
}
const near = (point) => point.map((value) => expect.closeTo(value, 1.5));

test('a new user uploads a file, and its graphs show its values and play', async ({ page }) => {
  await page.goto('/register');
  await page.getByLabel('First name').fill('Test');
  await page.getByLabel('Last name').fill('User');
  await page.getByLabel(/^E-?mail/).fill('first-run@example.org');
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation').getByRole('link', { name: 'Files' }).click();
  await expect(page.getByText('No files yet')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(dischargeFile());
  await page.getByRole('link', { name: 'shot.h5' }).click();

  const map = card(page, 'Poloidal flux map');
  const { width, height } = (await pictureOf(map)).mapArea();
  expect(width / height).toBeCloseTo(1.6 / 2.4, 1.5);
  expect(await axisIn(map)).toEqual(near(shot.axis(0)));
  await goToTime(map, 0.99);
  await expect(map.getByRole('textbox')).toHaveValue('1');
  await expect.poll(() => axisIn(map)).toEqual(near(shot.axis(1)));

  // The current is half a sine wave. The legend's sample of the line lies above the plot.
  const current = card(page, 'Plasma current');
  const line = (await pictureOf(current)).where(isNear(SERIES[0])).filter(([, y]) => y > 20);
  const xs = line.map(([x]) => x);
  const ys = line.map(([, y]) => y);
  const left = Math.min(...xs);
  const right = Math.max(...xs);
  const peak = Math.min(...ys);
  const foot = Math.max(...ys);
  for (const fraction of [0.15, 0.3, 0.5, 0.8]) {
    const [, y] = centroid(
      line.filter(([x]) => x === Math.round(left + fraction * (right - left))),
    );
    expect((foot - y) / (foot - peak)).toBeCloseTo(Math.sin(Math.PI * fraction), 1.3);
  }
  await current.locator('canvas').hover({ position: { x: (left + right) / 2, y: peak + 5 } });
  await expect(current.getByRole('tooltip')).toContainText(/0\.5 s.*1\.2 MA/);

  await map.getByRole('button', { name: 'Play' }).click();
  await expect(page.getByText(/^[1-9]\d* playing/)).toBeVisible();
  await expect.poll(async () => (await axisIn(map))[1], { intervals: [50] }).toBeLessThan(0.1);
  await page.getByRole('button', { name: 'Pause all playing graphs' }).click();
  await expect(page.getByText('0 playing')).toBeVisible();
  await expect(async () => {
    const time = await map.getByRole('textbox').inputValue();
    expect(await axisIn(map)).toEqual(near(shot.axis(Number(time))));
    expect(await card(page, 'Electron temperature').getByRole('textbox').inputValue()).toBe(time);
  }).toPass();
  await expect(current.locator('[data-time-cursor]')).toBeVisible();
  await expectAccessible(page);
});

test('zooming time is shared, and the address reproduces the view', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  const current = card(page, 'Plasma current');
  await pictureOf(current);
  const { x, y, width, height } = (await current.locator('canvas').boundingBox())!;
  await page.mouse.move(x + 0.3 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.5 * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await goToTime(card(page, 'Poloidal flux map'), 0.5);
  await expect(page).toHaveURL(/time=0\.5&span=0\.2\d*,0\.4\d*/);

  await page.reload();
  await expect.poll(() => axisIn(card(page, 'Poloidal flux map'))).toEqual(near(shot.axis(0.5)));
  const voltage = card(page, 'Loop voltage');
  await pictureOf(voltage);
  await expect(voltage.getByRole('button', { name: 'Reset zoom' })).toBeVisible();
  await voltage.locator('canvas').dblclick();
  await expect(page).not.toHaveURL(/span=/);

  await page.getByRole('switch', { name: 'Link time cursor' }).uncheck();
  await goToTime(card(page, 'Poloidal flux map'), 1);
  await expect(card(page, 'Electron temperature').getByRole('textbox')).toHaveValue('0.5');
});

test('none of 100 cards is blank after scrolling', async ({ page, account, open }) => {
  const names = Array.from({ length: 100 }, (_, i) => `signal_${i}`);
  const time = linspace(0, 1, 200);
  const grid = linspace(1, 2, 9);
  const isMap = (i) => i % 4 === 0;
  const signals = names.map((name, i) => [
    name,
    isMap(i)
      ? {
          data: time.flatMap(() => grid.flatMap((z) => grid.map((r) => r * i + z))),
          shape: [200, 9, 9],
          scales: ['time', 'z', 'r'],
        }
      : { data: time.map((t) => Math.sin(i * t)), scales: ['time'] },
  ]);
  const axes = {
    time: { data: time, units: 's' },
    r: { data: grid, units: 'm' },
    z: { data: grid, units: 'm' },
  };
  const file = await account.upload(hdf5File({ ...axes, ...Object.fromEntries(signals) }));
  for (const [i, name] of names.entries()) {
    const sources = {
      x: '/time',
      y: `/${name}`,
      ...(isMap(i) && { extra_dimension1: '/r', extra_dimension2: '/z' }),
    };
    const mapping = Object.entries(sources).map(([variable, source]) => ({ variable, source }));
    await succeed(
      account.post(`${account.workspace}/graphs/`, {
        name,
        type: isMap(i) ? '2D' : '0D',
        file_id: file.id,
        mapping,
      }),
    );
  }
  await setPreferences(account, {
    graphLayoutSettings: { alwaysHideUnmapped: true, columns: 4 },
    graphSettings: { legend: false },
  });
  await open(`/research/graphs#${file.id}`);

  // This scrolls down the page, and back to cards whose data has been released.
  for (const name of [...names, names[0]]) {
    const graph = page.locator('section', { has: page.locator(`h2[title=${name}]`) });
    expect((await pictureOf(graph)).where(isColoured).length, name).toBeGreaterThan(100);
  }

  const customize = page.getByRole('button', { name: 'Customize Graphs' });
  await page.evaluate(() => scrollTo(0, 500));
  await expect(customize).toHaveCount(2);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(customize).toHaveCount(1);
});

test('drawing goes on after the WebGL context is lost', async ({ page, account, open }) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  const map = card(page, 'Poloidal flux map');
  await pictureOf(map);
  const worker = page.workers().find((each) => each.url().includes('/plot'))!;
  await worker.evaluate(() => {
    const { prototype } = WebGLRenderingContext;
    const { drawArrays } = prototype;
    prototype.drawArrays = function () {
      prototype.drawArrays = drawArrays;
      this.getExtension('WEBGL_lose_context')!.loseContext();
      Object.assign(self, { wasLost: this.isContextLost() });
    };
  });
  await goToTime(map, 1);
  await expect.poll(() => axisIn(map)).toEqual(near(shot.axis(1)));
  expect(await worker.evaluate('self.wasLost')).toBe(true);
});

test('a browser without WebGL is told so', async ({ account }) => {
  const browser = await chromium.launch({
    ...launchOptions(),
    args: ['--disable-gpu', '--disable-software-rasterizer', '--disable-3d-apis'],
  });
  const page = await browser.newPage();
  await signIn(page.context(), account);
  await openScreen(page, account, `/research/graphs#${(await account.upload(dischargeFile())).id}`);
  await expect(card(page, 'Plasma current')).toContainText('Graphs need WebGL');
  await openScreen(page, account, '/replica-builder');
  await expect(page.getByText('WebGL is not available')).toBeVisible();
  await browser.close();
});

test('a failed load is retried, and a refused file is named', async ({ page, account, open }) => {
  await setPreferences(account, MAPPED_ONLY);
  const file = await account.upload(dischargeFile());
  await page.context().route('**/graphs/IP/arrays/**', (route) => route.abort());
  await page
    .context()
    .route('**/graphs/MEP/arrays/**', (route) =>
      route.fulfill({ status: 400, json: { errors: [{ detail: 'A chunk is damaged.' }] } }),
    );
  await open(`/research/graphs#${file.id}`);
  const map = card(page, 'Poloidal flux map');
  await expect(map).toContainText('Failed to load any graph data.');
  await expect(card(page, 'Plasma current')).toContainText(
    /Failed to get data.*retrying\.\.\. #\d/,
  );

  await page.context().unrouteAll();
  await map.getByRole('button', { name: 'Failed to load 1 file(s)' }).click();
  await expect.poll(() => axisIn(map)).toEqual(near(shot.axis(0)));
  expect(
    (await pictureOf(card(page, 'Plasma current'))).where(isNear(SERIES[0])).length,
  ).toBeGreaterThan(300);
});
