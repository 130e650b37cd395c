import { expect, openScreen, test } from '../support/browser.ts';
import { forceDrawingPath } from '../support/drawingPaths.ts';
import {
  card,
  goToTime,
  LOWEST_BAND,
  MAPPED_ONLY,
  pictureOf,
  setPreferences,
} from '../support/graphsPage.ts';
import { dischargeFile, hdf5File, linspace } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';

const GRAPHS = ['Poloidal flux map', 'Plasma current', 'Electron temperature'];

const isBlue = ([red, , blue]) => blue - red > 20;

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

for (const ratio of [1, 2]) {
  test.describe(`at pixel ratio ${ratio}`, () => {
    test.use({ deviceScaleFactor: ratio });

    test('a picture that was patched many times is the one that a graphics card draws whole', async ({
      page,
      account,
      open,
    }) => {
      await forceDrawingPath(page, 'patches');
      await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { plotGrid: true } });
      await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
      const [map, current] = GRAPHS.map((name) => card(page, name));
      for (const name of GRAPHS) await pictureOf(card(page, name));
      for (const key of ['+', '+', 'ArrowLeft', '+', 'ArrowLeft'])
        await current.getByRole('group').press(key);
      for (const time of [1, 0.2, 0.5]) await goToTime(map, time);
      await expect(page).toHaveURL(/time=0\.5&span=/);

      const whole = await page.context().newPage();
      await forceDrawingPath(whole, 'bitmaps');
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

    for (const path of ['patches', 'bitmaps'] as const) {
      test.describe(`as ${path}`, () => {
        test.beforeEach(({ page }) => forceDrawingPath(page, path));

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
          await setPreferences(account, {
            ...MAPPED_ONLY,
            graphSettings: { legend: false, lineWidth: 4 },
          });
          await open(`/research/graphs#${file.id}`);

          const picture = await pictureOf(card(page, 'Spike'));
          const line = picture.where(isBlue);
          const xs = line.map(([x]) => x);
          const left = Math.min(...xs);
          const right = Math.max(...xs) + 1;
          // The line's colour has no red, so a pixel's red tells how much of it is covered.
          const heightAt = (fraction) =>
            line
              .filter(([x]) => x === Math.floor(left + fraction * (right - left)))
              .reduce((height, [x, y]) => height + 1 - picture.at(x, y)[0] / 255, 0) / ratio;
          expect(heightAt(0.25)).toBeGreaterThan((0.6 * picture.height) / ratio);
          expect([0.1, 0.27, 0.58, 0.62, 0.78, 0.82].map(heightAt)).toEqual(
            [4, 4, 4, 0, 0, 4].map((height) => expect.closeTo(height, 0.7)),
          );
        });

        test('error bars span the value plus and minus its error', async ({
          page,
          account,
          open,
        }) => {
          const profile = (data) => ({ data, shape: [1, 3], units: 'eV', scales: ['time', 'rho'] });
          const file = await account.upload(
            hdf5File({
              time: { data: [0], units: 's' },
              rho: [0, 0.5, 1],
              te: profile([1000, 2000, 3000]),
              te_err: profile([0, 500, 0]),
            }),
          );
          await setPreferences(account, {
            ...MAPPED_ONLY,
            graphSettings: { legend: false, lineMarkers: false },
          });
          await open(`/research/graphs#${file.id}`);

          const picture = await pictureOf(card(page, 'Electron temperature'));
          const ink = picture.where(isBlue);
          const span = (pixels, axis) =>
            pixels.map((pixel) => pixel[axis]).toSorted((a, b) => a - b);
          const xs = span(ink, 0);
          const ys = span(ink, 1);
          const bar = span(
            ink.filter(([x]) => Math.abs(x - (xs[0] + xs.at(-1)) / 2) < 2),
            1,
          );
          // The bar is 1,000 eV long, on a line that rises by 2,000 eV.
          expect((bar.at(-1) - bar[0]) / (ys.at(-1) - ys[0])).toBeCloseTo(0.5, 1.4);
        });
      });
    }
  });
}

test('a 3D graph has a slider for time and one for its slices', async ({ page, account, open }) => {
  const times = 2;
  const slices = 3;
  const side = 11;
  // A bowl whose lowest point moves right with the slice and up with the time.
  const centre = (time, slice) => [2 + 3 * slice, 3 + 4 * time];
  const data = Array.from({ length: times * slices * side ** 2 }, (_, i) => {
    const frame = Math.floor(i / side ** 2);
    const [x, y] = centre(Math.floor(frame / slices), frame % slices);
    return Math.hypot((i % side) - x, (Math.floor(i / side) % side) - y);
  });
  const file = await account.upload(
    hdf5File({ bowl: { data, shape: [times, slices, side, side] } }),
  );
  const { type, mapping } = await succeed(
    account.get(`${account.workspace}/files/${file.id}/draft/?source=/bowl`),
  );
  await succeed(
    account.post(`${account.workspace}/graphs/`, { name: 'Bowl', type, file_id: file.id, mapping }),
  );
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${file.id}`);

  const bowl = card(page, 'Bowl');
  const expectLowestAt = (time, slice) =>
    expect
      .poll(async () => (await pictureOf(bowl)).placeInMap(LOWEST_BAND))
      .toEqual(centre(time, slice).map((node) => expect.closeTo(node / (side - 1), 1.7)));
  await expectLowestAt(0, 0);
  await bowl.getByRole('textbox', { name: 'Slice value' }).fill('2');
  await page.keyboard.press('Enter');
  await expectLowestAt(0, 2);
  await goToTime(bowl, 1);
  await expectLowestAt(1, 2);
  await expect(page).toHaveURL(/slice\.[^=]+=2/);
  await expect(page).toHaveURL(/time[^=]*=1/);
  await page.reload();
  await expectLowestAt(1, 2);
});
