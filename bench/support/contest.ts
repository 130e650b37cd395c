import type { Page } from '@playwright/test';
import { summarise, type Result } from '../harness.ts';
import { savePicture } from './arena.ts';
import { measureFrames, type FrameReport } from './frames.ts';

/** A page that keeps redrawing its plots between `start` and `stop`. */
export interface Contender {
  subject: string;
  page: Page;
  start: () => Promise<unknown>;
  stop: () => Promise<unknown>;
  /** How many times all of its plots have been drawn. */
  picturesDrawn: () => Promise<number>;
}

const ROUNDS = 3;
const SECONDS = 6;
const SETTLING_MS = 1000;

const FIGURES: [name: string, unit: string, field: keyof FrameReport][] = [
  ['fps', 'frames/s', 'fps'],
  ['frame time p50', 'ms', 'frameTimeMedian'],
  ['frame time p95', 'ms', 'frameTime95'],
  ['frame time p99', 'ms', 'frameTime99'],
  ['longest frame', 'ms', 'longestFrame'],
  ['longest main-thread task', 'ms', 'longestTask'],
];

async function measureRound({ page, start, stop, picturesDrawn }: Contender): Promise<FrameReport> {
  await page.bringToFront();
  await start();
  await page.waitForTimeout(SETTLING_MS);
  const report = await measureFrames(page, SECONDS, picturesDrawn);
  await stop();
  await page.waitForTimeout(SETTLING_MS);
  return report;
}

async function picturesWhileIdle({ page, picturesDrawn }: Contender): Promise<number> {
  await page.bringToFront();
  await page.waitForTimeout(SETTLING_MS);
  const before = await picturesDrawn();
  await page.waitForTimeout(SETTLING_MS);
  return (await picturesDrawn()) - before;
}

/**
 * Measures the contenders in alternate rounds, so that all meet the same load on the machine. Returns
 * the rounds of each.
 */
export async function takeTurns(contenders: Contender[]): Promise<FrameReport[][]> {
  const reports = contenders.map((): FrameReport[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries())
      reports[index].push(await measureRound(contender));
  }
  return reports;
}

export async function contest(name: string, ours: Contender, peer: Contender): Promise<Result[]> {
  const contenders = [ours, peer];
  const reports = await takeTurns(contenders);
  for (const { subject, page } of contenders) await savePicture(page, `${name}-${subject}`);
  return [
    ...FIGURES.flatMap(([figure, unit, field]) =>
      contenders.map(({ subject }, index) =>
        summarise(
          figure,
          subject,
          unit,
          reports[index].map((report) => report[field]),
        ),
      ),
    ),
    summarise(
      `fps over ${peer.subject}`,
      ours.subject,
      '×',
      reports[0].map(({ fps }, round) => fps / reports[1][round].fps),
    ),
    summarise('pictures drawn while idle', ours.subject, 'count', [await picturesWhileIdle(ours)]),
  ];
}
