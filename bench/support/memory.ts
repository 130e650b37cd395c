/** Reads the memory of processes, which works only on Linux. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

export const residentMegabytes = (pid: number): number =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;

/** Returns the memory of the browser's largest process of a kind [MiB]. A renderer holds a page and its workers. */
export async function largestProcess(page: Page, kind: 'renderer' | 'GPU'): Promise<number> {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  await browser.detach();
  return Math.max(
    ...processInfo.filter(({ type }) => type === kind).map(({ id }) => residentMegabytes(id)),
  );
}
