/** Opens each case on the real page, with its overviews built. */
import { rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { register } from '../../tests/support/serverClient.ts';
import type { Arena } from '../support/arena.ts';
import { mapNames, mapsFile, type Maps } from '../support/fluxMaps.ts';
import {
  addGraph,
  expectVisible,
  showGraphs,
  uploadGraphs,
  type GraphsPage,
  type Uploaded,
} from '../support/graphsPage.ts';
import { overviewsBuilt } from './overviews.ts';

export interface Case {
  name: string;
  /** These are the maps in the file. */
  maps: Maps;
  /** The wall view shows this many cards, which take the file's maps in turn. */
  wallCards?: number;
}

export const WINDOW = { width: 1760, height: 1240 };
const WALL_COLUMNS = 8;

/** Each file has an account of its own, so that a page has no other case's graphs. */
async function upload({ server }: Arena, maps: Maps): Promise<Uploaded> {
  const path = mapsFile(maps);
  // The server closes idle connections while a large file is written, and Node must first notice that.
  await setTimeout(100);
  const uploaded = await uploadGraphs(await register(server.url), {
    path,
    graphs: mapNames(maps).map((name) => [name, '2D']),
    layout: { columns: maps.count > 1 ? 4 : 2, cellAspectRatio: 5 },
    settings: { valueRange: 'all' },
  });
  rmSync(path);
  return uploaded;
}

async function withMoreGraphs(uploaded: Uploaded, maps: Maps, count: number): Promise<Uploaded> {
  const graphIds = [...uploaded.graphIds];
  while (graphIds.length < count) {
    const dataset = mapNames(maps)[graphIds.length % maps.count];
    graphIds.push(await addGraph(uploaded, [dataset, '2D'], `map_${graphIds.length + 1}`));
  }
  return { ...uploaded, graphIds };
}

/** Makes the function that opens a case. Cases with the same `maps` share one file. */
export function caseOpener(arena: Arena): (shown: Case) => Promise<GraphsPage> {
  const uploads = new Map<Maps, Uploaded>();
  return async ({ maps, wallCards }) => {
    if (!uploads.has(maps)) uploads.set(maps, await upload(arena, maps));
    const uploaded = await withMoreGraphs(uploads.get(maps)!, maps, wallCards ?? maps.count);
    const query = wallCards ? `&wall=${uploaded.graphIds.join()}&columns=${WALL_COLUMNS}` : '';
    const ours = await showGraphs(await arena.newPage(), uploaded, query);
    expectVisible(ours, uploaded.graphIds.length);
    // Playing asks for every overview that the rounds will need.
    await ours.start();
    await ours.page.waitForTimeout(1000);
    await ours.stop();
    await overviewsBuilt(arena.server.dataDir);
    return ours;
  };
}
