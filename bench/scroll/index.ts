/**
 * Plays a hundred traces, profiles and maps while the page scrolls up and down, and compares that
 * with the same page held still.
 */
import { linspace, type Node } from '../../tests/support/hdf5.ts';
import { summarise, type Result } from '../harness.ts';
import { inArena } from '../support/arena.ts';
import { contest } from '../support/contest.ts';
import { mapNames, mapsFile } from '../support/fluxMaps.ts';
import { openGraphs } from '../support/graphsPage.ts';

const ROWS = 25;
/** With fewer frames, the pace of play would limit the still view, and flatter the ratio. */
const MAPS = { count: ROWS, nodes: 65, frames: 200 };
const PIXELS_PER_SECOND = 800;

/** Every row of the page holds a map, two profiles and a trace, so that any view is the same work. */
function rowsOfGraphs(): { tree: Record<string, Node>; graphs: [string, '0D' | '1D' | '2D'][] } {
  const phases = linspace(0, 2 * Math.PI, MAPS.frames);
  const places = linspace(0, 1, MAPS.nodes);
  const profile = (shift: number): Node => ({
    data: phases.flatMap((phase) =>
      places.map((x) => (2 + Math.sin(phase + shift + 4 * x)) * (1 - x * x)),
    ),
    shape: [MAPS.frames, MAPS.nodes],
    scales: ['time', 'r'],
  });
  const tree: Record<string, Node> = {};
  const graphs = mapNames(MAPS).flatMap((map, row): [string, '0D' | '1D' | '2D'][] => {
    tree[`first_${row}`] = profile(row);
    tree[`second_${row}`] = profile(-row);
    tree[`trace_${row}`] = { data: phases.map((phase) => Math.sin(phase + row)), scales: ['time'] };
    return [
      [map, '2D'],
      [`first_${row}`, '1D'],
      [`second_${row}`, '1D'],
      [`trace_${row}`, '0D'],
    ];
  });
  return { tree, graphs };
}

/** Starts scrolling, and counts the frames in which a card in the window has no picture. */
function startScrolling(speed: number): void {
  const scope = Object.assign(window, {
    scrolling: true,
    blanks: (window as { blanks?: number }).blanks ?? 0,
  });
  const cards = [...document.querySelectorAll('section')];
  const rowHeight = cards[4].offsetTop - cards[0].offsetTop;
  const top = cards[0].offsetTop;
  const range = document.documentElement.scrollHeight - innerHeight;
  const start = performance.now();
  requestAnimationFrame(function step() {
    if (!scope.scrolling) return;
    const travelled = (((performance.now() - start) / 1000) * speed) % (2 * range);
    const y = range - Math.abs(range - travelled);
    scrollTo(0, y);
    const [first, last] = [y, y + innerHeight - 40].map((edge) =>
      Math.max(0, Math.floor((edge - top) / rowHeight)),
    );
    if (
      cards
        .slice(4 * first, 4 * last + 4)
        .some((card) => card.hasAttribute('data-far') || !card.querySelector('canvas[width]'))
    )
      scope.blanks++;
    requestAnimationFrame(step);
  });
}

export function run(): Promise<Result[]> {
  return inArena({ width: 1600, height: 1000 }, async (arena) => {
    const { tree, graphs } = rowsOfGraphs();
    const { page, start, stop } = await openGraphs(arena, {
      path: mapsFile(MAPS, tree),
      graphs,
      layout: { columns: 4, cellAspectRatio: 4 },
    });
    const shared = { page, picturesDrawn: () => page.evaluate<number>('window.batches') };
    const scrolled = {
      ...shared,
      subject: 'separatrix',
      start: async () => {
        await page.evaluate('scrollTo(0, 0)');
        await page.waitForTimeout(200);
        await start();
        await page.evaluate(startScrolling, PIXELS_PER_SECOND);
      },
      stop: () => page.evaluate('window.scrolling = false').then(stop),
    };
    const still = {
      ...shared,
      subject: 'still',
      start: () => page.evaluate('scrollTo(0, 3000)').then(start),
      stop,
    };
    const results = await contest('scroll', scrolled, still);
    return [
      ...results,
      summarise('frames with a blank card', 'separatrix', 'count', [
        await page.evaluate<number>('window.blanks'),
      ]),
    ];
  });
}
