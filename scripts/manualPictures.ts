// Follows docs/tutorial.md in a browser, and takes its pictures. After `npm run build`:
// npx tsx scripts/manualPictures.ts
import type { Locator, Page } from '@playwright/test';
import { inArena } from '../bench/support/arena.ts';
import { openScreen, signIn } from '../tests/support/browser.ts';
import { card, goToTime, pictureOf, setPreferences } from '../tests/support/graphsPage.ts';
import { succeed, type Account } from '../tests/support/serverClient.ts';
import { enter } from '../tests/support/typing.ts';

const VIEWPORT = { width: 1440, height: 1000 };
const TIMEOUT_MS = 180_000;

const button = (page: Page, name: string): Locator =>
  page.getByRole('button', { name, exact: true });

async function goTo(page: Page, screen: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: screen }).click();
}

async function savePicture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(3000);
  await page.screenshot({ path: `docs/pictures/${name}.png`, animations: 'disabled' });
}

async function runExample(page: Page): Promise<void> {
  await button(page, 'Run an example').click();
  await page.waitForURL(/research\/graphs/);
  const map = card(page, 'Poloidal flux map');
  await pictureOf(map);
  await goToTime(map, 0.8);
  await page.getByRole('heading', { level: 1 }).scrollIntoViewIfNeeded();
  await savePicture(page, 'graphs');
  await button(page, 'Layered View').first().click();
  await page.getByRole('dialog').locator('canvas').waitFor();
  await savePicture(page, 'layered');
  await page.keyboard.press('Escape');
}

async function runWithMoreHeating(page: Page): Promise<void> {
  await goTo(page, 'Simulations');
  await button(page, 'Actions for Run 1').click();
  await page.getByRole('menuitem', { name: 'Re-run' }).click();
  await button(page, 'Expand all').click();
  const heating = page.getByRole('region', { name: /^Heating/ });
  await enter(heating.getByLabel('Power (MW) at step 60'), '5');
  await heating.evaluate((section) => section.scrollIntoView({ block: 'center' }));
  await savePicture(page, 'wizard');
  await button(page, 'Next').click();
  await page.getByLabel('Name').fill('More ECH');
  await button(page, 'Start').click();
  await page.getByRole('link', { name: 'Open Graphs' }).nth(1).waitFor();
  await page.getByRole('link', { name: 'Open Graphs' }).first().click();
}

async function compareRuns(page: Page): Promise<void> {
  await button(page, 'Customize Graphs').click();
  await page.getByRole('tab', { name: 'Files' }).click();
  await page.getByRole('checkbox', { name: 'DIII-D-Run-1.h5', exact: true }).check();
  await page.getByRole('combobox', { name: 'Reference file' }).click();
  await page.getByRole('option', { name: 'DIII-D-Run-1.h5' }).click();
  await page.keyboard.press('Escape');
  const temperature = card(page, 'Electron temperature');
  await pictureOf(temperature);
  await goToTime(temperature, 0.8);
  await savePicture(page, 'comparison');
}

async function computeAndSave(page: Page): Promise<void> {
  await button(page, 'Formula').click();
  await page.getByRole('textbox', { name: 'Formula' }).fill('W / (P_OHM + P_AUX)');
  await page.getByText('Trace over time, in s').waitFor();
  await savePicture(page, 'formula');
  await button(page, 'Show on this page').click();
  await button(page, 'Views').click();
  await page.getByRole('menuitem', { name: /^Save/ }).click();
  await page.getByLabel('Name').fill('Heating scan');
  await page.keyboard.press('Enter');
  await button(page, 'Update view').waitFor();
}

async function designScenario(page: Page): Promise<void> {
  await goTo(page, 'Scenarios');
  await button(page, 'New Scenario').click();
  await button(page, 'Create').click();
  await page.getByText(/^Diverted, q95/).waitFor();
  await button(page, 'Simulate').click({ trial: true });
  await savePicture(page, 'scenario');
}

/** The README's picture has a smaller card for each of several kinds of graph. */
async function showOverview(page: Page, account: Account): Promise<void> {
  const { results } = await succeed(account.get(`${account.workspace}/files/`));
  const formulas = ['history(TE)', 'W / (P_OHM + P_AUX)', 'remap(PRESSURE, "R")'];
  await setPreferences(account, {
    graphLayoutSettings: {
      columns: 3,
      cellAspectRatio: 4,
      tallGraphs: ['MEP'],
      graphOrder: { MEP: 0, IP: 1 },
    },
    graphSettings: { boundaryOnMaps: true, vesselOnMaps: true, colorScale: 'viridis' },
  });
  const query = new URLSearchParams([
    ['files', results.at(-1).id],
    ['time', '0.8'],
    ...formulas.map((formula) => ['formula', formula]),
  ]);
  await openScreen(page, account, `/research/graphs?${query.toString()}`);
  await pictureOf(card(page, formulas[0]));
  await savePicture(page, 'overview');
}

async function solveDrawing(page: Page): Promise<void> {
  await goTo(page, 'Replica Builder');
  await button(page, 'Open twin').click();
  await page.getByRole('button', { name: /^DIII-D/ }).click();
  await button(page, 'Solve equilibrium').click();
  await page.getByText('Elongation').first().waitFor();
  await savePicture(page, 'builder');
}

await inArena(VIEWPORT, async ({ account, newPage }) => {
  const page = await newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  await account.patch(`${account.workspace}/`, { name: 'My workspace' });
  await signIn(page.context(), account);
  await openScreen(page, account);
  await runExample(page);
  await runWithMoreHeating(page);
  await compareRuns(page);
  await computeAndSave(page);
  await designScenario(page);
  await solveDrawing(page);
  await showOverview(page, account);
});
