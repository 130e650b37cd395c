import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { keepEditing } from '../support/browserShell.ts';
import {
  card,
  chooseFromMenu,
  downloaded,
  goToTime,
  LOWEST_BAND,
  MAPPED_ONLY,
  pictureOf,
  setPreferences,
  typeInto,
} from '../support/graphsPage.ts';
import { discharge, dischargeFile, hdf5File, linspace } from '../support/hdf5.ts';
import { centroid, isColoured, isNear, Picture } from '../support/pictures.ts';
import { succeed } from '../support/serverClient.ts';

const MAP = 'Poloidal flux map';
const SIGNATURES = { png: /^.PNG/s, jpeg: /^ÿØÿ/, webp: /^RIFF....WEBP/s, svg: /<svg / };

/** Has the browser decode an image, in a blank page. */
async function decode(page, bytes: Buffer, format: string): Promise<Picture> {
  const blank = await page.context().newPage();
  const address = await blank.evaluate(
    async (source) => {
      const image = Object.assign(new Image(), { src: source });
      await image.decode();
      const canvas = Object.assign(document.createElement('canvas'), {
        width: image.width,
        height: image.height,
      });
      canvas.getContext('2d')!.drawImage(image, 0, 0);
      return canvas.toDataURL();
    },
    `data:image/${format.replace('svg', 'svg+xml')};base64,${bytes.toString('base64')}`,
  );
  await blank.close();
  return new Picture(Buffer.from(address.split(',')[1], 'base64'));
}

async function save(page, format: string): Promise<Buffer> {
  await page.getByRole('combobox', { name: 'Format' }).click();
  await page.getByRole('option', { name: format }).click();
  return downloaded(page, () =>
    page.getByRole('button', { name: 'Download', exact: true }).click(),
  );
}

test('a public visitor exports the frame on show in every format', async ({ page, account }) => {
  const file = await account.upload(dischargeFile());
  await succeed(account.patch(`${account.workspace}/`, { access: 'READONLY' }));
  await openScreen(page, account, `/research/graphs#${file.id}`);
  await pictureOf(card(page, MAP));
  await goToTime(card(page, MAP), 1);
  await chooseFromMenu(page, MAP, 'Download custom image');
  await expect(page.getByRole('img', { name: `Preview of ${MAP}` })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('textbox', { name: 'Width' }).fill('500');
  await page.getByRole('textbox', { name: 'Height' }).fill('600');
  await page.getByRole('tab', { name: 'Title' }).click();
  await page.getByLabel('Title text').fill('<b>Shot</b> & $\\psi_N$');

  const [r, z] = discharge().axis(1);
  for (const [format, signature] of Object.entries(SIGNATURES)) {
    const bytes = await save(page, format);
    expect(bytes.subarray(0, 100).toString('latin1')).toMatch(signature);
    const picture = await decode(page, bytes, format);
    expect([picture.width, picture.height]).toEqual([500, 600]);
    expect(picture.placeInMap(LOWEST_BAND), format).toEqual([
      expect.closeTo((r - 1) / 1.6, 1.7),
      expect.closeTo((z + 1.2) / 2.4, 1.7),
    ]);
    if (format !== 'svg') continue;
    expect(bytes.toString()).toMatch(/<text.*&#60;b&#62;Shot&#60;\/b&#62; &#38; ψ<tspan/);
    expect(bytes.toString()).not.toMatch(/<image|<b>/);
  }

  await page.getByLabel('Title text').fill('$\\frac{\\partial\\psi}{\\partial t}$');
  const typeset = (await save(page, 'svg')).toString();
  expect(typeset).toContain('<path');
  expect(typeset).not.toMatch(/>[^<]*\\frac[^<]*<\/(text|tspan)/);
});

test('Copy image puts a PNG on the clipboard, whatever the format', async ({
  page,
  account,
  open,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  await chooseFromMenu(page, MAP, 'Download custom image');
  const wanted = new Picture(await save(page, 'png'));
  await save(page, 'svg');
  await page.getByRole('button', { name: 'Copy image' }).click();

  const paste = () =>
    page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      if (!item?.types.includes('image/png')) return [];
      return [...new Uint8Array(await (await item.getType('image/png')).arrayBuffer())];
    });
  await expect.poll(async () => (await paste()).length).toBeGreaterThan(0);
  const copied = new Picture(Buffer.from(await paste()));
  expect([copied.width, copied.height]).toEqual([1000, 800]);
  expect(copied.placeInMap(LOWEST_BAND)).toEqual(wanted.placeInMap(LOWEST_BAND));
});

test('presets are kept, and a wide image is drawn in tiles or refused', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  await chooseFromMenu(page, 'Plasma current', 'Download custom image');
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Cannot delete the last preset.')).toBeVisible();
  await page.getByRole('button', { name: 'Create' }).click();
  await page.getByLabel('Preset name').fill('Poster');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Width' }).fill('10000');
  await page.getByRole('textbox', { name: 'Height' }).fill('300');

  const picture = new Picture(await save(page, 'png'));
  expect([picture.width, picture.height]).toEqual([10_000, 300]);
  const columns = new Set(picture.where(isColoured).map(([x]) => x));
  for (let x = 200; x < 9900; x++)
    if (!columns.has(x)) throw new Error(`The line has a gap at ${x}.`);

  await page.getByRole('textbox', { name: 'Scale' }).fill('4');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('40');
  await expect(page.getByRole('button', { name: 'Download', exact: true })).toBeDisabled();
  await expect
    .poll(async () => (await account.get('/me/preferences/')).body.preferences)
    .toMatch(/"Poster".*"width":10000/);
});

test('the layered view shows the machine to scale, picks, plays and revolves', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  await open(`/research/graphs#${(await account.upload(dischargeFile())).id}`);
  await page.getByRole('button', { name: 'Layered View' }).click();
  const dialog = page.getByRole('dialog', { name: `${MAP} - Layered View` });
  const canvas = dialog.locator('canvas');
  const pixels = async (hex) => (await Picture.ofScreen(canvas)).where(isNear(hex, 20));
  const BOUNDARY = '#c2255c';
  const COILS = '#b87333';
  const spanOf = (points, axis) =>
    Math.max(...points.map((point) => point[axis])) -
    Math.min(...points.map((point) => point[axis]));

  await dialog.getByRole('checkbox', { name: 'Contours' }).uncheck();
  let boundary;
  await expect(async () => {
    boundary = await pixels(BOUNDARY);
    expect(boundary.length).toBeGreaterThan(500);
    expect(spanOf(boundary, 1) / spanOf(boundary, 0)).toBeCloseTo(1.6, 1.5);
    // The view is fitted anew as the parts of the machine arrive.
    expect(await pixels(BOUNDARY)).toEqual(boundary);
  }).toPass();
  const [x, y] = centroid(boundary);
  // A pointer that comes before the picture does finds nothing, so it comes again.
  const expectUnderPointer = (position, text) =>
    expect(async () => {
      await canvas.hover({ position: { x: 1, y: 1 }, force: true });
      await canvas.hover({ position, force: true });
      await expect(dialog.getByText(text)).toBeVisible({ timeout: 3000 });
    }).toPass();
  await expectUnderPointer({ x, y }, 'Magnetic axis, R 1.8 m, Z −0.1 m');
  await expectAccessible(page);

  await goToTime(dialog, 1);
  const pixelsAMetre = spanOf(boundary, 0);
  await expect
    .poll(async () => (y - centroid(await pixels(BOUNDARY))[1]) / pixelsAMetre)
    .toBeCloseTo(0.3, 1.5);

  await dialog.getByRole('checkbox', { name: 'Contours' }).check();
  await dialog.getByLabel('Levels in normalised flux').fill('0.25');
  await page.keyboard.press('Enter');
  await expect(dialog.getByText('ψN', { exact: true })).toBeVisible();
  await expectUnderPointer({ x: x + 0.25 * pixelsAMetre, y: y - 0.3 * pixelsAMetre }, /ψN = 0\.25/);

  expect((await pixels(COILS)).length).toBeGreaterThan(100);
  await dialog.getByRole('switch', { name: /^3D/ }).check();
  const copper = async () =>
    (await Picture.ofScreen(canvas)).where(
      ([red, green, blue]) => red > 1.3 * green && green > 1.5 * blue,
    ).length;
  await expect.poll(copper).toBeGreaterThan(20_000);
  await dialog.getByRole('checkbox', { name: 'Coils' }).uncheck();
  await expect.poll(copper).toBeLessThan(2000);
});

test('an export takes only finished entries, and states its time', async ({
  page,
  account,
  open,
}) => {
  const { tree } = discharge();
  await setPreferences(account, MAPPED_ONLY);
  const file = await account.upload(hdf5File({ ...tree, psi: { ...tree.psi, units: undefined } }));
  await open(`/research/graphs?files=${file.id}&time=0.5`);
  await chooseFromMenu(page, MAP, 'Download custom image');
  const field = (name) => page.getByRole('textbox', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name });
  await typeInto(field('Height'), '500');
  await page.getByRole('switch', { name: 'Lock aspect ratio' }).check();
  await typeInto(field('Width'), '1600');
  await page.keyboard.press('Tab');
  await expect(field('Height')).toHaveValue('800');

  await typeInto(field('Width'), '150');
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  await expect(field('Width')).toBeFocused();
  await expect(page.getByText('The height would be 75 px')).toBeVisible();
  await tab('Canvas').click();
  await expect(field('Width')).toHaveValue('150');
  await field('Width').press('Escape');

  await tab('Canvas').click();
  await typeInto(field('Font color'), '#1234567');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Enter a color such as')).toBeVisible();
  await page.keyboard.press('8');
  const first = (await save(page, 'svg')).toString();
  expect(first).toMatch(/<svg [^>]*width="1600" height="800"/);
  for (const part of [`${MAP} at 0.5 s`, ', assumed', '#123456']) expect(first).toContain(part);

  await tab('Axes').click();
  await page.getByRole('switch', { name: /^Say “assumed”/ }).uncheck();
  await tab('Title').click();
  await typeInto(field('Title text'), 'Flux');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await keepEditing(page);
  const second = (await save(page, 'svg')).toString();
  expect(second).toContain('(0.5 s)');
  expect(second).not.toContain('assumed');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('the layered view of a spectrogram has its own axes, and fills the view', async ({
  page,
  account,
  open,
}) => {
  const time = linspace(0, 1, 40);
  const frequency = linspace(0, 500, 30);
  const power = frequency.flatMap((f) => time.map((t) => Math.hypot(t - 0.5, f / 500 - 0.5)));
  const file = await account.upload(
    hdf5File({
      t: { data: time, units: 's' },
      f: { data: frequency, units: 'kHz' },
      power: { data: power, shape: [30, 40] },
    }),
  );
  const sources = { y: '/power', extra_dimension1: '/t', extra_dimension2: '/f' };
  const mapping = Object.entries(sources).map(([variable, source]) => ({ variable, source }));
  await succeed(
    account.post(`${account.workspace}/graphs/`, {
      name: 'Spectrogram',
      type: '2D',
      file_id: file.id,
      mapping,
    }),
  );
  await open(`/research/graphs#${file.id}`);
  await page.getByRole('button', { name: 'Layered View' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('t (s)')).toBeVisible();
  await expect(dialog.getByText('f (10⁵ s⁻¹)')).toBeVisible();
  await expect(dialog.getByRole('switch')).toHaveCount(0);
  const shareOfWidth = async () => {
    const picture = await Picture.ofScreen(dialog.locator('canvas'));
    return new Set(picture.where(isColoured).map(([x]) => x)).size / picture.width;
  };
  await expect.poll(shareOfWidth).toBeGreaterThan(0.8);
});
