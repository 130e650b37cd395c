import type { Result } from '../harness.ts';
import { inArena } from './arena.ts';
import { contest } from './contest.ts';
import { mapNames, mapsFile, type Maps } from './fluxMaps.ts';
import { expectVisible, openGraphs } from './graphsPage.ts';
import { plotlyMaps } from './plotly.ts';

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
    return contest(name, ours, await plotlyMaps(await arena.newPage(), ours.boxes, maps));
  });
}
