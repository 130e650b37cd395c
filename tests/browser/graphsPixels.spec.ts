import { expect, openScreen, test } from '../support/browser.ts';
import {
  card,
  goToTime,
  MAPPED_ONLY,
  pictureOf,
  SERIES,
  setPreferences,
} from '../support/graphsPage.ts';
import { dischargeFile, hdf5File, linspace } from '../support/hdf5.ts';
import { isNear } from '../support/pictures.ts';
import { succeed } from '../support/serverClient.ts';

const GRAPHS = ['Poloidal flux map', 'Plasma current', 'Electron temperature'];

/** The plot worker is told that a graphics card does the drawing. */
async function pretendGraphicsCard(page) {
  await page.route('**/assets/plot-*.js', async (route) => {
    const response = await route.fetch();
    const disguise = `{ const { prototype: gl } = WebGLRenderingContext, get = gl.getParameter;
      gl.getParameter = function (name) { return name === 0x9246 ? 'A card' : get.call(this, name); }; }`;
    await route.fulfill({ response, body: disguise + (await response.text()) });
  });
}

function countDifferences(a, b) {
  let count = 0;
  for (let y = 0; y < a.height; y++) {
    for (let x = 0; x < a.width; x++) {
      const other = b.at(x, y);
      if (a.at(x, y).some((channel, i) => Math.abs(channel - other[i]) > 40)) count++;
    }
  }
  return count;
}

test('a picture that was patched many times is the one that a graphics card draws whole', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { plotGrid: true } });
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  const [map, current] = GRAPHS.map((name) => card(page, name));
  for (const name of GRAPHS) await pictureOf(card(page, name));
  for (const key of ['+', '+', 'ArrowLeft', '+', 'ArrowLeft'])
    await current.getByRole('group').press(key);
  for (const time of [1, 0.2, 0.5]) await goToTime(map, time);
  await expect(page).toHaveURL(/time=0\.5&span=/);

  const whole = await page.context().newPage();
  await pretendGraphicsCard(whole);
  await openScreen(whole, account, `/research/graphs${new URL(page.url()).search}`);
  for (const name of GRAPHS) {
    const wanted = await pictureOf(card(whole, name));
    const isBitmap = (canvas) => canvas.getContext('2d') === null;
    expect(await card(whole, name).locator('canvas').evaluate(isBitmap)).toBe(true);
    expect(await card(page, name).locator('canvas').evaluate(isBitmap)).toBe(false);
    await expect
      .poll(async () => countDifferences(await pictureOf(card(page, name)), wanted), name)
      .toBe(0);
  }
});

test('a dense trace keeps its line width, its one-sample spike and its gap', async ({
  page,
  account,
  open,
}) => {
  const time = linspace(0, 1, 100_001);
  const data = time.map((t, i) => (i === 25_000 ? 1 : t > 0.6 && t < 0.8 ? NaN : 0));
  const file = await account.upload(
    hdf5File({ time: { data: time, units: 's' }, spike: { data, scales: ['time'] } }),
  );
  const mapping = [
    { variable: 'x', source: '/time' },
    { variable: 'y', source: '/spike' },
  ];
  await succeed(
    account.post(`${account.workspace}/graphs/`, {
      name: 'Spike',
      type: '0D',
      file_id: file.id,
      mapping,
    }),
  );
  await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { legend: false, lineWidth: 4 } });
  await open(`/research/graphs#${file.id}`);

  const picture = await pictureOf(card(page, 'Spike'));
  const line = picture
    .where(isNear(SERIES[0], 100))
    .filter(([x, y]) => picture.at(x, y)[2] - picture.at(x, y)[0] > 60);
  const xs = line.map(([x]) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs) + 1];
  const heightAt = (fraction) =>
    line.filter(([x]) => x === Math.floor(left + fraction * (right - left))).length;
  expect(heightAt(0.25)).toBeGreaterThan(0.6 * picture.height);
  expect([0.1, 0.27, 0.58, 0.62, 0.78, 0.82].map(heightAt)).toEqual([4, 4, 4, 0, 0, 4]);
});
