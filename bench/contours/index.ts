/** Twelve filled contour maps, all playing: the Graphs page against Plotly, in turns, in one browser. */
import { mkdirSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions, provideChromium } from '../../scripts/chromium.ts';
import { startBuiltServer } from '../../tests/support/serverProcess.ts';
import { measureFrames, type FrameReport } from '../frames.ts';
import { summarise, type Result } from '../harness.ts';
import type { Contender } from './contender.ts';
import { plotlyContender } from './plotly.ts';
import { separatrixContender } from './separatrix.ts';

const ROUNDS = 3;
const SECONDS = 8;
const VIEWPORT = { width: 1760, height: 1240 };
const PICTURES = 'bench/results';

const FIGURES: [name: string, unit: string, field: keyof FrameReport][] = [
  ['fps', 'frames/s', 'fps'],
  ['frame time p50', 'ms', 'frameTimeMedian'],
  ['frame time p95', 'ms', 'frameTime95'],
  ['frame time p99', 'ms', 'frameTime99'],
  ['longest main-thread task', 'ms', 'longestTask'],
];

async function playOnce({ page, play, pause, picturesDrawn }: Contender): Promise<FrameReport> {
  await page.bringToFront();
  await play();
  await page.waitForTimeout(1000);
  const report = await measureFrames(page, SECONDS, picturesDrawn);
  await pause();
  await page.waitForTimeout(1000);
  return report;
}

export async function run(): Promise<Result[]> {
  provideChromium();
  const server = await startBuiltServer();
  const browser = await chromium.launch(launchOptions());
  try {
    const { boxes, ...ours } = await separatrixContender(
      await browser.newPage({ viewport: VIEWPORT }),
      server,
    );
    const contenders = [
      ours,
      await plotlyContender(await browser.newPage({ viewport: VIEWPORT }), boxes),
    ];
    const reports: FrameReport[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, contender] of contenders.entries())
        reports[index].push(await playOnce(contender));
    }
    mkdirSync(PICTURES, { recursive: true });
    for (const { subject, page } of contenders)
      await page.screenshot({ path: `${PICTURES}/contours-${subject}.png` });

    const ratios = reports[0].map(({ fps }, round) => fps / reports[1][round].fps);
    return [
      ...FIGURES.flatMap(([name, unit, field]) =>
        contenders.map(({ subject }, index) =>
          summarise(
            name,
            subject,
            unit,
            reports[index].map((report) => report[field]),
          ),
        ),
      ),
      summarise('fps over plotly', 'separatrix', '×', ratios),
    ];
  } finally {
    await browser.close();
    await server.stop();
  }
}
