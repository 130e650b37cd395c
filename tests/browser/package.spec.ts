/** The main job in the packed package. INSTALLED_PACKAGE names the folder of a real installation. */
import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import h5wasm from 'h5wasm/node';
import { test as base, expect } from '../support/browser.ts';
import { notebookIn } from '../support/browserNotebook.ts';
import { button, menuItem } from '../support/browserShell.ts';
import { card, pictureOf, SERIES } from '../support/graphsPage.ts';
import { hdf5File, linspace, scratchPath } from '../support/hdf5.ts';
import { isColoured, isNear } from '../support/pictures.ts';
import { startBuiltServer } from '../support/serverProcess.ts';
import { presetPayload, startRun, waitFor } from '../support/simulations.ts';

/** Outside the checkout, where only its production dependencies can be found. */
function unpackPackage(): string {
  const folder = scratchPath('install');
  mkdirSync(folder);
  const pack = `npm pack --ignore-scripts --silent --pack-destination "${folder}"`;
  execFileSync('tar', ['-xzf', execSync(pack, { encoding: 'utf8' }).trim()], { cwd: folder });
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package/package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link, 'junction');
  }
  return join(folder, 'package');
}

const test = base.extend({
  server: [
    async ({ browserName: _browserName }, provide) => {
      const installed = process.env.INSTALLED_PACKAGE ?? unpackPackage();
      const command = [process.execPath, join(installed, 'bin/separatrix.js'), 'serve'];
      const server = await startBuiltServer({}, command, dirname(installed));
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
});

const ZSTANDARD = 32_015;

async function compressedShot(): Promise<string> {
  (await h5wasm.ready).insert_plugin_search_path(resolve('node_modules/h5wasm-plugins/plugins'), 0);
  const time = linspace(0, 1, 1001);
  const data = time.map((t) => Math.min(1.25, 5 * t));
  return hdf5File({
    time: { data: time, units: 's' },
    ip: { data, units: 'MA', shape: [time.length], chunks: [500], filter: [ZSTANDARD, 3] },
  });
}

test('the installed package draws a compressed file and a simulation, and runs Python', async ({
  page,
  account,
  open,
}) => {
  const missing: string[] = [];
  page.context().on('response', (response) => {
    if (response.status() >= 400 && !response.url().includes('/api/')) missing.push(response.url());
  });

  await open('/files');
  await expect(page.getByText('No files yet')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(await compressedShot());
  await page.getByRole('link', { name: 'shot.h5' }).click();
  const trace = await pictureOf(card(page, 'Plasma current'));
  expect(trace.where(isNear(SERIES[0])).length).toBeGreaterThan(100);

  const notebook = notebookIn(page);
  await open('/files');
  await button(page, /^Actions for/).click();
  await menuItem(page, 'Open in notebook').click();
  await notebook.ready();
  await button(page, 'Run cell').click();
  await expect(notebook.output(0)).toContainText('shot.h5 has the graphs IP');
  await notebook.write(1, 'print(max(workspace.graph(file["original_name"], "IP")["y"]), "A")');
  await page.keyboard.press('Shift+Enter');
  await expect(notebook.output(1)).toHaveText('1250000.0 A');

  const payload = await presetPayload(account, { steps_num: 5 });
  const run = await waitFor(account, await startRun(account, payload));
  expect(run.status.name).toBe('done');
  await open('/files');
  await page.getByRole('link', { name: /^ISTTOK.*\.h5$/ }).click();
  const map = await pictureOf(card(page, 'Poloidal flux map'));
  expect(map.where(isColoured).length).toBeGreaterThan(10_000);
  expect(missing).toEqual([]);
});
