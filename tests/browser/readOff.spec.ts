import type { Locator } from '@playwright/test';
import { expect, expectAccessible, openScreen, test } from '../support/browser.ts';
import { card, chooseFromMenu, goToTime, typeInto } from '../support/graphsPage.ts';
import { hdf5File, linspace } from '../support/hdf5.ts';
import { succeed } from '../support/serverClient.ts';
import { unevenTraceFile } from '../support/unevenTrace.ts';

const CURRENT = 'Plasma current';
const rho = linspace(0, 1, 5);
const RAMP = hdf5File({
  time: { data: linspace(0, 1, 11), units: 's' },
  rho: { data: rho, units: '1' },
  ip: { data: linspace(0, 1e6, 11), units: 'A', scales: ['time'] },
  te: {
    data: linspace(1000, 2000, 11).flatMap((core) => rho.map((x) => core - 800 * x)),
    shape: [11, 5],
    units: 'eV',
    scales: ['time', 'rho'],
  },
});

const cells = (graph: Locator, name: string) =>
  graph.getByRole('table', { name }).locator('tbody :is(th, td)');
const statistics = (graph: Locator) => cells(graph, 'Statistics');
const values = (graph: Locator) => cells(graph, 'Values at the cursors');

async function placeCursor(graph: Locator, name: string, place: string) {
  await typeInto(graph.getByRole('textbox', { name: `Place of cursor ${name}` }), place);
  await graph.page().keyboard.press('Enter');
}

test('a visitor reads a trace and a profile, and moves cursors by pointer, keys and typing', async ({
  page,
  account,
}) => {
  const file = await account.upload(RAMP, 'a.h5');
  await succeed(account.patch(account.workspace, { access: 'READONLY' }));
  await openScreen(page, account, `/research/graphs?files=${file.id}&span=0.15,0.65`);
  const current = card(page, CURRENT);
  await chooseFromMenu(page, CURRENT, 'Read off numbers');
  // The mean square is (2²/2 + 3² + 4² + 5² + 6²/2) / 4 = 17.5, in (100 kA)².
  const inWindow = ['a.h5', '400 kA', '418.33 kA', '200 kA', '600 kA', '1 MA/s'];
  await expect(statistics(current)).toHaveText(inWindow);
  await placeCursor(current, 'A', '0.25');
  await placeCursor(current, 'B', '0.75');
  await expect(values(current)).toHaveText(['a.h5', '250 kA', '750 kA', '500 kA']);
  await expect(current).toContainText('Δt = 0.5 s1/Δt = 2 Hz');
  await expectAccessible(page);

  const [a, b] = ['A', 'B'].map((name) => current.getByRole('slider', { name: `Cursor ${name}` }));
  const placeOf = async (cursor: Locator) => Number(await cursor.getAttribute('aria-valuenow'));
  await b.press('End');
  await expect(b).toHaveAttribute('aria-valuenow', '0.65');
  await b.press('ArrowLeft');
  await expect.poll(() => placeOf(b)).toBeLessThan(0.65);
  await b.press('End');
  const [from, to] = [(await a.boundingBox())!, (await b.boundingBox())!];
  await a.hover();
  await page.mouse.down();
  await page.mouse.move((from.x + to.x + from.width) / 2, from.y + 50, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => placeOf(a)).toBeCloseTo(0.45, 2);
  await expect(page).toHaveURL(new RegExp(`cursors.IP=${await placeOf(a)},0.65`));
  await page.reload();
  await expect(statistics(current)).toHaveText(inWindow);
  await expect(values(current).nth(2)).toHaveText('650 kA');

  const profile = card(page, 'Electron temperature');
  await chooseFromMenu(page, 'Electron temperature', 'Read off numbers');
  await goToTime(profile, 0.5);
  await expect(statistics(profile)).toHaveText([
    'a.h5',
    '1100 eV',
    '1126.94 eV',
    '700 eV',
    '1500 eV',
    '−800 eV',
  ]);
  await expect(profile.getByRole('columnheader', { name: 'All in view, at 0.5 s' })).toBeVisible();
  await current.getByRole('button', { name: 'Close the numbers' }).click();
  await expect(current.getByRole('slider')).toHaveCount(0);
});

test('the numbers of a long trace are exact, with its shift, flip and reference', async ({
  page,
  account,
  open,
}) => {
  const a = (await account.upload(unevenTraceFile(), 'a.h5')).id;
  const current = card(page, CURRENT);
  const refusal = { status: 422, json: { errors: [{ detail: 'It cannot be read.' }] } };
  await page.context().route('**/statistics/*', (route) => route.fulfill(refusal), { times: 1 });
  // The unadjusted numbers from 0.1 s to 0.9 s are checked against numpy in `data/readOff.test.ts`.
  await open(
    `/research/graphs?files=${a}&shift.${a}=2&flip.${a}=1&span=2.1,2.9&readOff.IP=1&cursors.IP=2.3,2.18`,
  );
  await expect(current.getByRole('alert')).toContainText('a.h5: It cannot be read.');
  await current.getByRole('button', { name: 'Try again' }).click();
  const name = 'a.h5 (sign flipped, shifted 2 s)';
  await expect(statistics(current)).toHaveText([
    name,
    '−508.706 kA',
    '575.144 kA',
    '−5 MA',
    '99.9555 kA',
    '−999.997 kA/s',
  ]);
  await expect(statistics(current).nth(3)).toHaveAttribute('title', /^At 2\.42009/);
  await expect(values(current)).toHaveText([name, '−427.039 kA', '–', '–']);

  const b = (await account.upload(unevenTraceFile(1_200_000, 3e4), 'b.h5')).id;
  await open(
    `/research/graphs?files=${a},${b}&reference=${a}&span=0.4,0.5&readOff.IP=1&cursors.IP=0.45,0.8`,
  );
  const difference = ['b.h5 (minus reference)', '30 kA', '30 kA'];
  await expect(statistics(current)).toHaveText([...difference, '30 kA', '30 kA', '0 A/s']);
  await expect(values(current)).toHaveText([...difference, '0 A']);
});
