import type { Route } from '@playwright/test';
import { extractText, getDocumentProxy } from 'unpdf';
import { expect, expectAccessible, test } from '../support/browser.ts';
import {
  card,
  chooseFromMenu,
  downloaded,
  goToTime,
  LOWEST_BAND,
  pictureOf,
  setPreferences,
} from '../support/graphsPage.ts';
import { discharge, dischargeFile } from '../support/hdf5.ts';
import { playMovie } from '../support/movies.ts';
import { centroid, isColoured, isNear, Picture } from '../support/pictures.ts';

const MAP = 'Poloidal flux map';

async function enter(page, values: Record<string, number>) {
  for (const [name, value] of Object.entries(values)) {
    const field = page.getByRole('dialog').getByRole('textbox', { name, exact: true });
    await field.fill(String(value));
    await field.press('Enter');
  }
}

const start = (page) => page.getByRole('button', { name: 'Download', exact: true }).click();

async function choose(page, format: string | RegExp) {
  await page.getByRole('combobox', { name: 'Format' }).click();
  await page.getByRole('option', { name: format }).first().click();
}

async function save(page, format: string | RegExp): Promise<Buffer> {
  await choose(page, format);
  return downloaded(page, () => start(page));
}

/** The blue core of the flux map, whose middle is the magnetic axis [m], and its area in pixels. */
function coreOf(frame: Picture, { left, top, width, height }) {
  const pixels = frame
    .where(([red, green, blue]) => red < 60 && green < 128 && blue > 110)
    .filter(([x, y]) => x > left && x < left + width && y > top && y < top + height);
  const [x, y] = centroid(pixels);
  const axis = [1 + (1.6 * (x + 0.5 - left)) / width, 1.2 - (2.4 * (y + 0.5 - top)) / height];
  return { axis, area: pixels.length };
}

/** Expects the frames to show the flux at these times, in a plot that stands still. */
function expectFlux(frames: Picture[], times: number[]) {
  const area = frames[0].mapArea();
  for (const [index, frame] of frames.entries()) {
    // The axis rises 15 mm from one frame of the file to the next.
    const near = discharge()
      .axis(times[index])
      .map((value) => expect.closeTo(value, 1.9));
    expect(coreOf(frame, area).axis, `at ${times[index]} s`).toEqual(near);
    for (const [side, pixels] of Object.entries(frame.mapArea()))
      expect(Math.abs(pixels - area[side]), side).toBeLessThanOrEqual(2);
  }
}

test('a movie of each container holds the frames that were chosen', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(dischargeFile());
  await open(`/research/graphs#${file.id}`);
  await pictureOf(card(page, MAP));
  await chooseFromMenu(page, MAP, 'Download movie');
  await expect(page.getByRole('img', { name: 'Preview of the movie' })).toBeVisible();
  await expectAccessible(page);
  await enter(page, { Width: 480, Height: 600, From: 0.7, To: 0.3 });
  await expect(page.getByRole('alert')).toContainText('needs at least two frames');

  await enter(page, { From: 0.3, To: 0.6 });
  const mp4 = await save(page, /^MP4/);
  expect(mp4.toString('latin1', 4, 8)).toBe('ftyp');
  const every = await playMovie(page, mp4, 10, [0, 1, 3, 6]);
  expect(every.duration).toBeCloseTo(0.7, 2);
  expect([every.frames[0].width, every.frames[0].height]).toEqual([480, 600]);
  expectFlux(every.frames, [0.3, 0.35, 0.45, 0.6]);

  await page.getByRole('switch', { name: 'Show every frame once' }).click();
  await enter(page, { From: 0, To: 1, Speed: 1, 'Frame rate': 4 });
  const webm = await save(page, /^WebM/);
  expect(webm.toString('latin1', 0, 64)).toContain('webm');
  const realTime = await playMovie(page, webm, 4, [0, 1, 4]);
  expect(realTime.duration).toBeCloseTo(1.25, 2);
  expectFlux(realTime.frames, [0, 0.25, 1]);
  // The flux is deepest at the end, so with one range of colours only the end has the lowest band.
  const area = realTime.frames[0].mapArea();
  const inMap = ([x]) => x < area.left + area.width;
  const lowest = realTime.frames.map(
    (frame) => frame.where(isNear(LOWEST_BAND, 20)).filter(inMap).length,
  );
  expect(lowest[0]).toBeLessThan(lowest[2] / 10);
});

test('a movie stops at a file that fails to load, can be cancelled, and needs HTTPS', async ({
  page,
  account,
  open,
}) => {
  const file = await account.upload(dischargeFile({ frames: 600, nr: 65, nz: 65 }));
  await open(`/research/graphs#${file.id}`);
  await pictureOf(card(page, MAP));
  const saved: string[] = [];
  page.on('download', (download) => saved.push(download.suggestedFilename()));
  await chooseFromMenu(page, MAP, 'Download movie');
  await expect(page.getByRole('img', { name: 'Preview of the movie' })).toBeVisible();

  // Frames come in windows of 124, and the page and the preview have needed neither of these.
  const startOf = (url: URL) => Number(url.searchParams.get('start'));
  const early = (url: URL) => startOf(url) > 0 && startOf(url) < 200;
  const late: string[] = [];
  page.context().on('request', (request) => {
    if (startOf(new URL(request.url())) > 350) late.push(request.url());
  });
  await page.context().route(early, (route) => route.fulfill({ status: 404, json: {} }));
  await choose(page, /^MP4/);
  await start(page);
  await expect(page.getByRole('alert')).toContainText('shot.h5: ');

  // The second attempt is held at that window, so it cannot end before it is cancelled.
  const held: Route[] = [];
  await page.context().route(early, (route) => void held.push(route));
  await start(page);
  await expect.poll(() => held.length).toBe(1);
  await expect(page.getByRole('progressbar', { name: 'Progress of the movie' })).toBeAttached();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);

  await enter(page, { Width: 320, Height: 240, To: 0.01 });
  await held[0].continue();
  await save(page, /^WebM/);
  expect(saved).toEqual([`${MAP}.webm`]);
  expect(late).toEqual([]);

  await page.keyboard.press('Escape');
  await page.evaluate(() => Object.defineProperty(window, 'isSecureContext', { value: false }));
  await chooseFromMenu(page, MAP, 'Download movie');
  await expect(page.getByRole('alert')).toContainText('over HTTPS or from localhost');
  await expect(page.getByRole('button', { name: 'Download', exact: true })).toBeDisabled();
});

test('chosen cards make one lettered figure in each format', async ({ page, account, open }) => {
  const name = 'v∥ & <ψ> $x$ (Ж).h5';
  const file = await account.upload(dischargeFile({}, name));
  await open(`/research/graphs#${file.id}`);
  await pictureOf(card(page, MAP));
  await goToTime(card(page, MAP), 1);
  await page.getByRole('button', { name: 'Figure', exact: true }).click();
  const ticked = page.getByRole('dialog').getByRole('checkbox', { checked: true });
  await expect(ticked).toHaveCount(4);
  for (let left = 4; left > 0; left--) await ticked.first().click();
  await expect(page.getByRole('alert')).toHaveText('Choose at least one panel.');
  for (const graph of [MAP, 'Electron temperature'])
    await page.getByRole('checkbox', { name: graph, exact: true }).check();
  await enter(page, { Columns: 1, Width: 480, Height: 800 });
  await expect(page.getByRole('img', { name: 'Preview of the figure' })).toBeVisible();
  await expectAccessible(page);
  const texts = [`(a) ${MAP} at 1 s`, '(b) Electron temperature at 1 s', name];

  const svg = (await save(page, 'svg')).toString();
  const parsed = await page.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, 'image/svg+xml');
    return [...root.querySelectorAll('text')].map(({ textContent }) => textContent);
  }, svg);
  expect(parsed).toEqual(expect.arrayContaining(texts));
  expect(svg).toContain(`fill="${LOWEST_BAND}"`);
  expect(svg).not.toContain('<image');

  const bytes = await save(page, 'pdf');
  expect(bytes.toString('latin1')).not.toContain('/Subtype /Image');
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  expect((await pdf.getPage(1)).view).toEqual([0, 0, 360, 600]);
  const { text } = await extractText(pdf, { mergePages: true });
  for (const each of [...texts, 'ρ']) expect(text).toContain(each);

  await choose(page, 'png');
  await enter(page, { Scale: 1 });
  const png = new Picture(await downloaded(page, () => start(page)));
  expect([png.width, png.height]).toEqual([480, 800]);
  const [, y] = centroid(png.where(isNear(LOWEST_BAND)));
  expect(y).toBeLessThan(400);
  expect(png.where(isNear('#0072b2')).filter(([, down]) => down > 400).length).toBeGreaterThan(200);
});

test('the wall leaves as a movie and as a figure, with a panel for each file', async ({
  page,
  account,
  open,
}) => {
  const first = await account.upload(dischargeFile({ frames: 3 }, 'first.h5'));
  const second = await account.upload(dischargeFile({ frames: 2, duration: 0.5 }, 'second.h5'));
  await setPreferences(account, { graphSettings: { boundaryOnMaps: true } });
  await open(`/research/graphs?files=${first.id},${second.id}&wall=MEP&columns=2&each=file`);
  await expect(page.getByRole('button', { name: 'Next frame' })).toBeVisible();
  const openExport = async (name: string) => {
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    await page.getByRole('menuitem', { name }).click();
  };

  await openExport('Download movie');
  await enter(page, { Width: 640, Height: 480 });
  const { frames } = await playMovie(page, await save(page, /^WebM/), 10, [0, 2]);
  const inPanels = (frame: Picture) =>
    [170, 430].map(
      (middle) =>
        frame.where(isColoured).filter(([x]) => Math.abs(x - middle) < 30).length > 10_000,
    );
  // The second discharge has ended by the last frame.
  expect(frames.map(inPanels)).toEqual([
    [true, true],
    [true, false],
  ]);

  await page.keyboard.press('Escape');
  await openExport('Download figure');
  const svg = (await save(page, 'svg')).toString();
  expect(svg).toContain('(a) first.h5 at 0 s');
  expect(svg).toContain('(b) second.h5 at 0 s');
  expect(svg.match(/stroke="#ffffff"/g), 'a boundary over each map').toHaveLength(2);
});
