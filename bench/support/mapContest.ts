import { percentile, summarise, type Result } from '../harness.ts';
import { inArena } from './arena.ts';
import { contest, type Contender } from './contest.ts';
import { mapNames, mapsFile, type Maps } from './fluxMaps.ts';
import { expectVisible, openGraphs } from './graphsPage.ts';
import { plotlyMaps } from './plotly.ts';

const LATER_PASSES = 3;
const POLLING_MS = 100;
const MAX_PASS_MS = 300_000;

/** Times the first pass through the frames, in which they are still arriving, and the next ones. */
async function timePasses(ours: Contender, frames: number): Promise<Result[]> {
  const { subject, page, picturesDrawn } = ours;
  const rates: number[] = [];
  await ours.start();
  while (rates.length <= LATER_PASSES) {
    const before = await picturesDrawn();
    const start = performance.now();
    let pictures = 0;
    while (pictures < frames && performance.now() - start < MAX_PASS_MS) {
      await page.waitForTimeout(POLLING_MS);
      pictures = (await picturesDrawn()) - before;
    }
    rates.push((1000 * pictures) / (performance.now() - start));
  }
  await ours.stop();
  const [first, ...later] = rates;
  return [
    summarise('fps of the first pass', subject, 'frames/s', [first]),
    summarise('first pass over later ones', subject, '×', [first / percentile(later, 0.5)]),
  ];
}

/**
 * Compares the Graphs page with Plotly on filled maps, which all play with one colour range for all
 * frames.
 */
export function mapContest(
  name: string,
  maps: Maps,
  viewport: { width: number; height: number },
  layout: object,
): Promise<Result[]> {
  return inArena(viewport, async (arena) => {
    const graphs = mapNames(maps).map((map): [string, '2D'] => [map, '2D']);
    const ours = await openGraphs(arena, {
      path: mapsFile(maps),
      graphs,
      layout,
      settings: { valueRange: 'all' },
    });
    expectVisible(ours, maps.count);
    const passes = await timePasses(ours, maps.frames);
    const plotly = await plotlyMaps(await arena.newPage(), ours.boxes, maps);
    return [...(await contest(name, ours, plotly)), ...passes];
  });
}
