/**
 * Measures the time from the click on a file's name until every card in the window is drawn, each
 * time in a fresh page.
 */
import type { Page } from '@playwright/test';
import { extent } from 'd3-array';
import { openScreen, signIn } from '../../tests/support/browser.ts';
import { MAPPED_ONLY, setPreferences } from '../../tests/support/graphsPage.ts';
import { discharge, dischargeFile } from '../../tests/support/hdf5.ts';
import { summarise, type Result } from '../harness.ts';
import { inArena, savePicture, type Arena } from '../support/arena.ts';
import { longestTaskDuring } from '../support/frames.ts';
import { visiblePlots, type CardBox } from '../support/graphsPage.ts';
import { loadPlotly, plotlyContour, plotlyLayout, type PlotlyWindow } from '../support/plotly.ts';

const ROUNDS = 7;
const TRACED_ROUNDS = 3;
const GRID = { nr: 129, nz: 129, radialPoints: 65 };
/** A frame is 67 kB. */
const FILES = { '4 MB': { ...GRID, frames: 58 }, '2 GB': { ...GRID, frames: 29_000 } };
/** The cards in the window are the map, the current and two profiles. */
const CARDS = 4;
/** The time that a person takes to find the file in the list. */
const LOOKING_MS = 2000;

async function filesPage({ account, newPage }: Arena, name: string): Promise<Page> {
  const page = await newPage();
  await signIn(page.context(), account);
  await openScreen(page, account, '/files');
  await page.getByRole('link', { name }).waitFor();
  await page.waitForTimeout(LOOKING_MS);
  return page;
}

function timeClick(page: Page, name: string): Promise<number> {
  return page.getByRole('link', { name }).evaluate(async (anchor: HTMLElement, count) => {
    const start = performance.now();
    anchor.click();
    const isDrawn = (card: Element): boolean =>
      card.querySelector('[aria-busy=false] canvas[width]') !== null;
    while ([...document.querySelectorAll('section')].slice(0, count).filter(isDrawn).length < count)
      await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, CARDS);
}

async function openInOurs(arena: Arena, name: string): Promise<[ms: number, page: Page]> {
  const page = await filesPage(arena, name);
  return [await timeClick(page, name), page];
}

/** Tracing slows the page, so these openings are apart from the timed ones. */
async function longestTasks(arena: Arena, name: string): Promise<number[]> {
  const tasks: number[] = [];
  while (tasks.length < TRACED_ROUNDS) {
    const page = await filesPage(arena, name);
    tasks.push(await longestTaskDuring(page, () => timeClick(page, name)));
    await page.context().close();
  }
  return tasks;
}

/** Plotly draws the small file's four plots, with its script loaded and the data in memory. */
async function openInPlotly(
  { newPage }: Arena,
  boxes: CardBox[],
): Promise<[ms: number, page: Page]> {
  const { r, z, rho, times, psi, ip, te, ne } = discharge(FILES['4 MB']);
  const map = z.map((atZ) => r.map((atR) => psi(0, atR, atZ)));
  const lines = [
    { x: times, y: times.map(ip) },
    ...[te, ne].map((profile) => ({ x: rho, y: rho.map((x) => profile(0, x)) })),
  ];
  const traces = [
    { ...plotlyContour(extent(map.flat()) as number[]), x: r, y: z, z: map },
    ...lines.map((line) => ({ ...line, mode: 'lines+markers' })),
  ];
  const page = await newPage();
  await loadPlotly(page);
  await page.waitForTimeout(LOOKING_MS);
  const ms = await page.evaluate(
    async (plots) => {
      const start = performance.now();
      for (const { box, trace, layout } of plots) {
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `position: absolute; left: ${box.x}px; top: ${box.y}px`;
        await (window as unknown as PlotlyWindow).Plotly.newPlot(element, [trace], layout, {
          staticPlot: true,
        });
      }
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    },
    boxes.map((box, index) => ({
      box,
      trace: traces[index],
      layout: plotlyLayout(box, index === 0),
    })),
  );
  return [ms, page];
}

export function run(): Promise<Result[]> {
  return inArena({ width: 1440, height: 1000 }, async (arena) => {
    for (const [size, options] of Object.entries(FILES))
      await arena.account.upload(dischargeFile(options, `${size}.h5`));
    await setPreferences(arena.account, MAPPED_ONLY);
    const times: Record<string, number[]> = { '4 MB': [], '2 GB': [], plotly: [] };
    let boxes: CardBox[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, samples] of Object.entries(times)) {
        const [ms, page] = await (name === 'plotly'
          ? openInPlotly(arena, boxes)
          : openInOurs(arena, `${name}.h5`));
        samples.push(ms);
        if (name !== 'plotly') boxes = (await visiblePlots(page)).slice(0, CARDS);
        if (round === 0) await savePicture(page, `open-${name.replace(' ', '')}`);
        await page.context().close();
      }
    }
    return [
      summarise('open 4 MB', 'separatrix', 'ms', times['4 MB']),
      summarise('open 2 GB', 'separatrix', 'ms', times['2 GB']),
      summarise('open 4 MB', 'plotly', 'ms', times.plotly),
      summarise(
        'longest main-thread task',
        'separatrix',
        'ms',
        await longestTasks(arena, '4 MB.h5'),
      ),
      summarise(
        '2 GB over 4 MB',
        'separatrix',
        '×',
        times['2 GB'].map((ms, round) => ms / times['4 MB'][round]),
      ),
    ];
  });
}
