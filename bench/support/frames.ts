/** Measures what a page really puts on the screen, from the browser's own trace. */
import type { Browser, Page } from '@playwright/test';
import { percentile } from '../harness.ts';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** The event's start and its duration are in microseconds. */
  ts: number;
  dur?: number;
  args?: { name?: string };
}

export interface FrameReport {
  fps: number;
  /** All the times are in milliseconds. */
  frameTimeMedian: number;
  frameTime95: number;
  frameTime99: number;
  longestFrame: number;
  longestTask: number;
}

/** A slow page is watched until it has drawn this many pictures, for up to `MAX_SECONDS`. */
const MIN_PICTURES = 4;
const MAX_SECONDS = 120;

const stopTrace = async (browser: Browser): Promise<TraceEvent[]> =>
  JSON.parse((await browser.stopTracing()).toString()).traceEvents;

/** The duration of the longest task on a page's main thread [ms]. */
function longestTaskIn(events: TraceEvent[]): number {
  const thread = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const mainThreads = new Set(
    events.filter(({ args }) => args?.name === 'CrRendererMain').map(thread),
  );
  return events
    .filter((event) => event.name.endsWith('RunTask') && mainThreads.has(thread(event)))
    .reduce((longest, { dur = 0 }) => Math.max(longest, dur / 1000), 0);
}

export async function longestTaskDuring(page: Page, work: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['toplevel'] });
  await work();
  return longestTaskIn(await stopTrace(browser));
}

/**
 * `picturesDrawn` counts the pictures that the page has finished so far. The rate is the lower of
 * theirs and that of presented frames, so that neither a dropped picture nor a moving slider counts.
 */
export async function measureFrames(
  page: Page,
  seconds: number,
  picturesDrawn: () => Promise<number>,
): Promise<FrameReport> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['viz', 'toplevel'] });
  const before = await picturesDrawn();
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  await page.waitForTimeout(1000 * seconds);
  let pictures: number;
  while ((pictures = (await picturesDrawn()) - before) < MIN_PICTURES && elapsed() < MAX_SECONDS)
    await page.waitForTimeout(100);
  const pictureRate = pictures / elapsed();
  const events = await stopTrace(browser);

  const swaps = events
    .filter(({ name }) => name === 'Display::DrawAndSwap')
    .map(({ ts }) => ts / 1000)
    .sort((a, b) => a - b);
  if (swaps.length < 3)
    throw new Error(`Only ${swaps.length} frames were presented in ${elapsed().toFixed()} s.`);
  const gaps = swaps.slice(1).map((time, i) => time - swaps[i]);

  return {
    fps: Math.min(pictureRate, (1000 * gaps.length) / (swaps[swaps.length - 1] - swaps[0])),
    frameTimeMedian: percentile(gaps, 0.5),
    frameTime95: percentile(gaps, 0.95),
    frameTime99: percentile(gaps, 0.99),
    longestFrame: Math.max(...gaps),
    longestTask: longestTaskIn(events),
  };
}
