import { readFileSync } from 'node:fs';
import { expect, test } from '../support/browser.ts';
import {
  card,
  cardNames,
  chooseFromMenu,
  downloaded,
  MAPPED_ONLY,
  pictureOf,
  setPreferences,
} from '../support/graphsPage.ts';
import { isColoured } from '../support/pictures.ts';
import { sharedPath } from '../support/shared.ts';

const SAMPLE = 'public/nsfsim_example.hdf5';

test('the NSFsim sample draws itself with its own values, and plays through its frames', async ({
  page,
  account,
  open,
}) => {
  const { facts } = JSON.parse(readFileSync(sharedPath('samples/expected.json'), 'utf8')).files[
    SAMPLE
  ];
  const stored = (name) =>
    facts
      .find(({ dataset }) => dataset === `/NSFS/OUTPUT/${name}/data`)
      .values.map(({ value }) => value);
  await setPreferences(account, { ...MAPPED_ONLY, graphSettings: { legend: false } });
  await open(`/research/graphs#${(await account.upload(sharedPath(`samples/${SAMPLE}`))).id}`);
  const map = card(page, 'Poloidal flux map');
  await pictureOf(map);

  async function column(graph) {
    const table = await downloaded(page, () => chooseFromMenu(page, graph, 'Download CSV'));
    return table
      .toString()
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => Number(line.split(',').at(-1)));
  }
  const current = await column('Plasma current');
  expect([current[0], current[94]]).toEqual(stored('IP'));
  expect((await column('Electron temperature'))[0]).toBe(stored('ETEMP')[0]);
  const flux = await column('Poloidal flux map');
  expect([flux[32 * 65 + 16], flux[16 * 65 + 32]]).toEqual(
    stored('PSIRZ').map((value) => expect.closeTo(1e-5 * value, 6)),
  );

  // Each frame is a picture of its own, so playing shows 95 different ones. The still picture is
  // not among them, because it is drawn from exact values and they come from the overview.
  await map.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    const still = canvas.toDataURL();
    const seen = new Set();
    (function look() {
      seen.add(canvas.toDataURL());
      seen.delete(still);
      requestAnimationFrame(look);
    })();
    Object.assign(window, { seen });
  });
  await map.getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => page.evaluate('window.seen.size'), { timeout: 60_000 }).toBe(95);
  // A further pass finds no other picture.
  await page.waitForTimeout(4000);
  expect(await page.evaluate('window.seen.size')).toBe(95);
  await page.getByRole('button', { name: 'Pause all playing graphs' }).click();

  // The plasma is limited throughout, so the file's X-points are empty.
  const names = (await cardNames(page)).filter((name) => !name.endsWith(' X-point'));
  expect(names.length).toBeGreaterThan(30);
  for (const name of names)
    expect((await pictureOf(card(page, name))).where(isColoured).length, name).toBeGreaterThan(30);
});
