import { expect, openScreen, test } from '../support/browser.ts';
import {
  card,
  chooseFromMenu,
  downloaded,
  goToTime,
  MAPPED_ONLY,
  pictureOf,
  setPreferences,
  typeInto,
} from '../support/graphsPage.ts';
import { dischargeFile } from '../support/hdf5.ts';
import { register } from '../support/serverClient.ts';

test('a preset made in one tab outlives a graph hidden in another', async ({
  page,
  account,
  open,
  newPage,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  const path = `/research/graphs#${(await account.upload(dischargeFile())).id}`;
  const other = await newPage(account);
  await Promise.all([open(path), openScreen(other, account, path)]);
  await pictureOf(card(other, 'Plasma current'));
  const stored = async () => JSON.parse((await account.get('/me/preferences/')).body.preferences);

  await chooseFromMenu(page, 'Poloidal flux map', 'Hide graph');
  await chooseFromMenu(page, 'Plasma current', 'Download custom image');
  await page.getByRole('button', { name: 'Create' }).click();
  await typeInto(page.getByLabel('Preset name'), 'Poster');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await stored()).graphSaverPresets).toHaveLength(2);

  await chooseFromMenu(other, 'Plasma current', 'Hide graph');
  await expect.poll(stored).toMatchObject({
    graphLayoutSettings: { alwaysHideUnmapped: true, hiddenGraphs: ['MEP', 'IP'] },
    graphSaverPresets: [{ title: 'preset' }, { title: 'Poster' }],
  });
  await expect(card(other, 'Poloidal flux map')).toHaveCount(0);
});

test('a link shows two users the same comparison of two files of one name', async ({
  page,
  account,
  server,
  open,
  newPage,
}) => {
  const long = await account.upload(dischargeFile());
  const short = await account.upload(dischargeFile({ duration: 0.5, frames: 4, scale: 1.1 }));
  const colleague = await register(server.url);
  await account.admit(colleague, 'VIEWER');
  await setPreferences(account, MAPPED_ONLY);
  await setPreferences(colleague, {
    ...MAPPED_ONLY,
    graphSettings: { linkZoom: false, linkCursor: false },
  });
  await open(`/research/graphs?files=${long.id},${short.id}&reference=${long.id}`);
  const current = card(page, 'Plasma current');
  await expect(current).toContainText(/shot\.h5 \(2\): RMS difference .* from 0 s to 0\.5 s/);
  await current.getByRole('group', { name: /^Plot of/ }).press('+');
  // Both files cover the whole of the zoomed window, so the card no longer names a range.
  await expect(current).toContainText(/RMS difference [\d.]+ kA$/);
  const map = card(page, 'Poloidal flux map');
  await goToTime(map, 0.9);
  await expect(map).toContainText('shot.h5 (2): no data at 0.9 s; its times run from 0 s to 0.5 s');
  await expect(map).not.toContainText('RMS');
  await expect(page).toHaveURL(/time=0\.9&span=/);

  const theirs = await newPage(colleague);
  await theirs.goto(page.url());
  const [remark] = /RMS difference.*/.exec(await current.innerText())!;
  await expect(card(theirs, 'Plasma current')).toContainText(remark);
  await expect(card(theirs, 'Poloidal flux map')).toContainText('no data at 0.9 s');

  // At 0.25 s the reference has a frame, and the other file is halfway between two of its own.
  await goToTime(map, 0.25);
  const table = await downloaded(page, () =>
    chooseFromMenu(page, 'Electron temperature', 'Download CSV'),
  );
  const [file, , time, , difference, ...origin] = table.toString().split('\n')[1].split(',');
  expect([file, time, ...origin]).toEqual([
    'shot.h5 (2)',
    '0.25',
    'shot.h5 (1)',
    'interpolated in time',
  ]);
  expect(Number(difference)).toBeCloseTo(1.1 * 2050 - 1550, 6);

  await typeInto(map.getByRole('textbox'), '0,4');
  await page.keyboard.press('Tab');
  await expect(map.getByRole('textbox')).toHaveValue('0,4');
  await expect(map.getByRole('textbox')).toHaveAttribute('title', /point for decimals/);
});
