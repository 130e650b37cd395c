/**
 * Measures how long a formula over two long traces, and a spectrogram, take to show on the Graphs
 * page, from Enter in the editor until the card is drawn. Enter comes before the preview does, and
 * each round has another formula, so nothing is at hand. The peer is a lower bound: `h5wasm` reads
 * the same datasets in this process.
 */
import { rmSync } from 'node:fs';
import type { Page } from '@playwright/test';
import h5wasm, { type Dataset } from 'h5wasm/node';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { card, MAPPED_ONLY, setPreferences } from '../../tests/support/graphsPage.ts';
import { hdf5File } from '../../tests/support/hdf5.ts';
import { peakMegabytes, timed } from '../data/meters.ts';
import { summarise, type Result } from '../harness.ts';
import { inArena, savePicture } from '../support/arena.ts';
import { BLOCK, longSignal } from '../support/longSignal.ts';

const SIZES = { '10 M': 10_000_000, '100 M': 100_000_000 };
const ROUNDS = 5;
const SAMPLE_RATE = 1e6;
const MAX_WAIT_MS = 300_000;

const CASES = {
  formula: {
    text: (round: number) => `IP * VLOOP * ${round + 1}`,
    datasets: ['time', 'ip', 'vloop'],
  },
  spectrogram: {
    text: (round: number) => `spectrogram(VLOOP, 1024, 0.5${'0'.repeat(round)})`,
    datasets: ['time', 'vloop'],
  },
};

function writeShot(samples: number): string {
  const chirp = (i: number): number => Math.sin(i * (0.05 + i / samples));
  return hdf5File({
    time: { ...longSignal(samples, Float64Array, (i) => i / SAMPLE_RATE), units: 's' },
    ip: {
      ...longSignal(samples, Float32Array, (i) => 1e6 * Math.sin((3 * i) / samples)),
      units: 'A',
    },
    vloop: { ...longSignal(samples, Float32Array, chirp), units: 'V' },
  });
}

const drawn = (page: Page, name: string): Promise<void> =>
  card(page, name).locator('[aria-busy=false] canvas[width]').waitFor({ timeout: MAX_WAIT_MS });

async function timeToShow(page: Page, formula: string): Promise<number> {
  await page.getByRole('button', { name: 'Formula', exact: true }).click();
  await page.getByRole('textbox', { name: 'Formula' }).fill(formula);
  const start = performance.now();
  await page.keyboard.press('Enter');
  await page.waitForFunction(
    (name) =>
      [...document.querySelectorAll('section')].some(
        (section) =>
          section.querySelector('h2')?.textContent === name &&
          section.querySelector('[aria-busy=false] canvas[width]'),
      ),
    formula,
    { timeout: MAX_WAIT_MS },
  );
  return performance.now() - start;
}

function readDirectly(path: string, names: string[], samples: number): void {
  const file = new h5wasm.File(path, 'r');
  for (let start = 0; start < samples; start += BLOCK)
    for (const name of names) (file.get(name) as Dataset).slice([[start, start + BLOCK]]);
  file.close();
}

function measure(size: string, samples: number): Promise<Result[]> {
  return inArena({ width: 1440, height: 1000 }, async ({ account, server, newPage }) => {
    const path = writeShot(samples);
    const { id } = await account.upload(path);
    await setPreferences(account, MAPPED_ONLY);
    const page = await newPage();
    await signIn(page.context(), account);
    await openScreen(page, account, `/research/graphs?files=${id}`);
    for (const name of ['Plasma current', 'Loop voltage']) await drawn(page, name);
    const results: Result[] = [];
    for (const [name, { text, datasets }] of Object.entries(CASES)) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await timeToShow(page, text(round)));
      await savePicture(page, `analysis-${name}`);
      const direct = await timed(ROUNDS, () => readDirectly(path, datasets, samples));
      results.push(
        summarise(`${name}, ${size}`, 'separatrix', 'ms', times),
        summarise(`${name}, ${size}`, 'h5wasm', 'ms', direct),
      );
    }
    rmSync(path);
    const peaks = peakMegabytes(server.pid);
    if (peaks.length > 0)
      results.push(summarise(`peak memory, ${size}`, 'separatrix', 'MB', peaks));
    return results;
  });
}

export async function run(): Promise<Result[]> {
  const results: Result[] = [];
  for (const [size, samples] of Object.entries(SIZES))
    results.push(...(await measure(size, samples)));
  const ratios = Object.keys(CASES).map((name) => {
    const [small, large] = Object.keys(SIZES).map(
      (size) => results.find((result) => result.name === `${name}, ${size}`)!.median,
    );
    return summarise(`${name}, 100 M over 10 M`, 'separatrix', '×', [large / small]);
  });
  return [...results, ...ratios];
}
