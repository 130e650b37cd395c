/**
 * Measures memory over five minutes of playing and switching between files that together are larger
 * than every cache. It runs only on Linux.
 */
import type { Page } from '@playwright/test';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { MAPPED_ONLY, setPreferences } from '../../tests/support/graphsPage.ts';
import { dischargeFile } from '../../tests/support/hdf5.ts';
import { summarise, type Result } from '../harness.ts';
import { inArena, savePicture } from '../support/arena.ts';
import { largestProcess, residentMegabytes } from '../support/memory.ts';

const FILES = 6;
const SWITCHES = 60;
const SECONDS_PER_FILE = 5;
/** The minutes whose samples are reported. Memory has levelled off when the last is no higher than the third. */
const MINUTES = [1, 3, 5];

async function memoryOf(page: Page, serverPid: number): Promise<Record<string, number>> {
  const tab = await page.context().newCDPSession(page);
  await tab.send('HeapProfiler.collectGarbage');
  const { usedSize } = await tab.send('Runtime.getHeapUsage');
  await tab.detach();
  return {
    'page heap': usedSize / 2 ** 20,
    'page and worker': await largestProcess(page, 'renderer'),
    'GPU process': await largestProcess(page, 'GPU'),
    server: residentMegabytes(serverPid),
  };
}

export function run(): Promise<Result[]> {
  return inArena({ width: 1440, height: 1000 }, async ({ account, server, newPage }) => {
    const names = Array.from({ length: FILES }, (_, index) => `shot ${index + 1}.h5`);
    for (const [index, name] of names.entries())
      await account.upload(
        dischargeFile({ nr: 257, nz: 257, frames: 400, scale: 1 + index / 10 }, name),
      );
    await setPreferences(account, MAPPED_ONLY);
    const page = await newPage();
    await signIn(page.context(), account);
    await openScreen(page, account);

    const samples: Record<string, number>[] = [];
    for (let visit = 0; visit < SWITCHES; visit++) {
      await page.getByRole('navigation').getByRole('link', { name: 'Files' }).click();
      await page.getByRole('link', { name: names[visit % FILES] }).click();
      await page.getByRole('button', { name: 'Play', exact: true }).first().click();
      await page.waitForTimeout(1000 * SECONDS_PER_FILE);
      samples.push(await memoryOf(page, server.pid));
    }
    await savePicture(page, 'soak-separatrix');
    const inMinute = (minute: number): Record<string, number>[] =>
      samples.slice(((minute - 1) * 60) / SECONDS_PER_FILE, (minute * 60) / SECONDS_PER_FILE);
    return Object.keys(samples[0]).flatMap((part) =>
      MINUTES.map((minute) =>
        summarise(
          `${part}, minute ${minute}`,
          'separatrix',
          'MiB',
          inMinute(minute).map((sample) => sample[part]),
        ),
      ),
    );
  });
}
