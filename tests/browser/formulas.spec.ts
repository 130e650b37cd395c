import type { Page } from '@playwright/test';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import {
  card,
  cardNames,
  chooseFromMenu,
  downloaded,
  goToTime,
  MAPPED_ONLY,
  pictureOf,
  setPreferences,
} from '../support/graphsPage.ts';
import { discharge, dischargeFile, hdf5File } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';

const shot = discharge();
const editor = (page: Page) => page.getByRole('textbox', { name: 'Formula' });
const show = (page: Page) => page.getByRole('button', { name: 'Show on this page' }).click();

async function tableOf(page: Page, name: string) {
  const bytes = await downloaded(page, () => chooseFromMenu(page, name, 'Download CSV'));
  const [heading, ...rows] = String(bytes).trim().split('\n');
  return { heading, rows: rows.map((row) => row.split(',').map(Number)) };
}

test('a formula is completed, corrected, shown for two files, and saved', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  const first = await account.upload(dischargeFile({}, 'first.h5'));
  const second = await account.upload(dischargeFile({ scale: 2 }, 'second.h5'));
  await open(`/research/graphs?files=${first.id},${second.id}`);
  await page.getByRole('button', { name: 'Formula', exact: true }).click();
  await editor(page).pressSequentially('IP + loop');
  await page.getByRole('option', { name: /^VLOOP/ }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('IP is in A, but VLOOP is in V')).toBeVisible();
  await expect(dialog.locator('.cm-lintRange-error')).toHaveText('IP + VLOOP');
  await expect(dialog.getByRole('button', { name: 'Show on this page' })).toBeDisabled();
  await expectAccessible(page);

  await editor(page).fill('IP * ');
  await editor(page).pressSequentially('"/vl');
  await expect(page.getByRole('option', { name: /"\/vloop"/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('option')).toHaveCount(0);
  await editor(page).pressSequentially('oop"');
  await expect(dialog.getByText('Trace over time, in W')).toBeVisible();
  await page.keyboard.press('Enter');

  const formula = 'IP * "/vloop"';
  await expect(page).toHaveURL(/formula=IP/);
  await page.reload();
  await pictureOf(card(page, formula));
  const { heading, rows } = await tableOf(page, formula);
  expect(heading).toContain('(W)');
  expect([rows[0].at(-1), rows[21].at(-1)]).toEqual([8e5, 16e5]);

  await chooseFromMenu(page, formula, 'Edit formula');
  await dialog.getByLabel('Name in the workspace').fill('Input power');
  await page.keyboard.press('Enter');
  await pictureOf(card(page, 'Input power'));
  await expect(page).not.toHaveURL(/formula=/);
  expect(await cardNames(page)).not.toContain(formula);
  const [stored] = await succeed(account.get(`${account.workspace}/graphs/`));
  expect(stored).toMatchObject({ name: 'Input power', computed: { formula } });

  await chooseFromMenu(page, 'Input power', 'Edit formula');
  await editor(page).fill('-IP * VLOOP');
  await dialog.getByRole('button', { name: 'Save to workspace' }).click();
  await expect(dialog).toBeHidden();
  expect((await tableOf(page, 'Input power')).rows[0].at(-1)).toBe(-8e5);
});

test('a visitor gets a spectrogram that follows the zoom, and stores nothing', async ({
  account,
  newPage,
}) => {
  const times = Float64Array.from({ length: 400_000 }, (_, i) => i / 4e5);
  const chirp = times.map((t) => Math.sin(2 * Math.PI * (1e4 * t + 6e4 * t * t)));
  const file = await account.upload(
    hdf5File({ time: { data: times, units: 's' }, vloop: { data: chirp, units: 'V' } }),
  );
  await succeed(account.patch(`${account.workspace}/`, { access: 'READONLY' }));
  const page = await newPage();
  await openScreen(page, account, `/research/graphs?files=${file.id}`);
  await chooseFromMenu(page, 'Loop voltage', 'Spectrogram');
  await page.getByLabel('Window').selectOption('256');
  await expect(editor(page)).toHaveText('spectrogram(VLOOP, 256, 0.5)');
  await expect(page.getByRole('button', { name: 'Save to workspace' })).toHaveCount(0);
  await show(page);

  const name = 'spectrogram(VLOOP, 256, 0.5)';
  const remark = card(page, name).getByText('Each column shows the extreme');
  await expect(remark).toBeVisible();
  const trace = card(page, 'Loop voltage').getByRole('group', { name: /^Plot of/ });
  for (let k = 0; k < 8; k++) await trace.press('+');
  await expect(remark).toBeHidden();
  const { heading, rows } = await tableOf(page, name);
  expect(heading).toBe('File,Time (s),Frequency (Hz),Spectral density (V^2/Hz)');
  const [, time, frequency] = rows.reduce((a, b) => (b[3] > a[3] ? b : a));
  expect(Math.abs(time - 0.5)).toBeLessThan(0.03);
  expect(Math.abs(frequency - (1e4 + 1.2e5 * time))).toBeLessThan(4e5 / 256);
  // The densities of one time add up to the mean square of the signal.
  const power = rows.filter((row) => row[1] === time).reduce((sum, row) => sum + row[3], 0);
  expect((power * 4e5) / 256).toBeCloseTo(0.5, 3);

  await chooseFromMenu(page, name, 'Download custom image');
  await expect(page.getByRole('dialog').getByRole('img', { name: /Preview/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await chooseFromMenu(page, name, 'Remove card');
  await expect(card(page, name)).toBeHidden();
});

test('a chord that is drawn on a map plays with time, and a click gives a trace', async ({
  page,
  account,
  open,
}) => {
  await setPreferences(account, MAPPED_ONLY);
  const file = await account.upload(dischargeFile());
  await open(`/research/graphs#${file.id}`);
  await chooseFromMenu(page, 'Poloidal flux map', 'Cut along');
  await expect(editor(page)).toHaveText('chord(MEP, 1, 0, 2.6, 0)');
  const map = page.getByRole('img', { name: /^Drag on the map/ });
  await map.hover();
  const line = (await map.locator('line').last().boundingBox())!;
  const middle = line.x + line.width / 2;
  await page.mouse.move(middle, line.y + 60);
  await page.mouse.down();
  await page.mouse.move(middle + 2, line.y - 60, { steps: 3 });
  await page.mouse.up();
  await expect(editor(page)).toHaveText(/^chord\(MEP, (1\.\d+), -0\.\d+, \1, 0\.\d+\)$/);
  await expectAccessible(page);
  const chord = (await editor(page).textContent())!;
  await show(page);
  await goToTime(card(page, chord), 0.5);
  const r = Number(chord.split(', ')[1]);
  const { rows } = await tableOf(page, chord);
  expect(rows.length).toBe(97);
  for (const row of rows) {
    const [time, z, flux] = row.slice(-3);
    expect(time).toBe(0.5);
    expect(flux).toBeCloseTo(shot.psi(0.5, r, z), 2);
  }

  await chooseFromMenu(page, 'Poloidal flux map', 'Cut along');
  await expect(editor(page)).toHaveText(/^chord/);
  await map.hover();
  await page.mouse.click(middle, line.y);
  await expect(editor(page)).toHaveText(/^at\(MEP, 1\.\d+, -?0[.\d]*\)$/);
  await expect(page.getByText('Trace over time, in Wb/rad')).toBeVisible();
});
