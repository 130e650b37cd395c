/**
 * Plays large maps in turn with small ones on cards of the same size, and with the peers.
 *
 * `CASES=12x129,12x513` picks cases, `PEERS=h5web` or `PEERS=none` picks peers, and `FRAMES=8`
 * makes the files small, for a trial.
 */
import { summarise, type Result } from '../harness.ts';
import { inArena, savePicture, type Arena } from '../support/arena.ts';
import { takeTurns, type Contender } from '../support/contest.ts';
import type { Maps } from '../support/fluxMaps.ts';
import type { GraphsPage } from '../support/graphsPage.ts';
import { largestProcess } from '../support/memory.ts';
import { framesThatFit } from '../support/peer.ts';
import { plotlyMaps } from '../support/plotly.ts';
import { caseOpener, WINDOW, type Case } from './cases.ts';
import { h5webMaps } from './h5web.ts';

const FRAMES = Number(process.env.FRAMES ?? 200);
const PEERS = { plotly: plotlyMaps, h5web: h5webMaps };

function caseOf(count: number, nodes: number): Case {
  const maps: Maps = { count, nodes, frames: FRAMES };
  return { name: `${count}x${nodes}`, maps };
}

const twelveSmall = caseOf(12, 129);
const twelveLarge = caseOf(12, 513);
const wall: Case = { ...twelveLarge, name: '48x513', wallCards: 48 };
const PAIRS: [small: Case, large: Case][] = [
  [twelveSmall, twelveLarge],
  [caseOf(1, 257), caseOf(1, 2049)],
  [twelveSmall, wall],
];

/** Returns the names that an environment variable lists, or all of them if it is not set. */
function picked<Name extends string>(variable: string, names: Name[]): Name[] {
  const listed = process.env[variable]?.split(',') ?? names;
  const unknown = listed.find((name) => name !== 'none' && !names.includes(name as Name));
  if (unknown !== undefined)
    throw new Error(`${variable} has "${unknown}". Choose from ${names.join(', ')}.`);
  return names.filter((name) => listed.includes(name));
}

interface Entry extends Contender {
  name: string;
}

const ratios = (rates: number[], others: number[]): number[] =>
  rates.map((rate, round) => rate / others[round]);

/** Returns the frame rate of each round, by case and subject. */
async function ratesOf(entries: Entry[]): Promise<(name: string, subject?: string) => number[]> {
  const reports = await takeTurns(entries);
  for (const { name, subject, page } of entries) await savePicture(page, `wall-${name}-${subject}`);
  return (name, subject = 'separatrix') =>
    reports[entries.findIndex((entry) => entry.name === name && entry.subject === subject)].map(
      ({ fps }) => fps,
    );
}

/** Of `cases`, only those in `reported` meet the peers and get results of their own. */
async function compare(
  arena: Arena,
  open: (shown: Case) => Promise<GraphsPage>,
  cases: Case[],
  reported: Case[],
): Promise<Result[]> {
  const peers = cases.includes(wall)
    ? []
    : picked('PEERS', Object.keys(PEERS) as (keyof typeof PEERS)[]);
  const results: Result[] = [];
  const entries: Entry[] = [];
  for (const shown of cases) {
    const { name, maps } = shown;
    const ours = await open(shown);
    entries.push({ ...ours, name });
    if (reported.includes(shown))
      results.push(summarise(`first picture ${name}`, ours.subject, 'ms', [ours.openingMs]));
    for (const peer of peers) {
      entries.push({ ...(await PEERS[peer](await arena.newPage(), ours.boxes, maps)), name });
      if (framesThatFit(maps) < maps.frames)
        results.push(summarise(`frames held ${name}`, peer, 'count', [framesThatFit(maps)]));
    }
  }

  const rates = await ratesOf(entries);
  const share = (name: string, of: string, others: number[]): Result =>
    summarise(`${name} over ${of}`, 'separatrix', '×', ratios(rates(name), others));
  for (const { name } of reported) {
    for (const subject of ['separatrix', ...peers])
      results.push(summarise(`fps ${name}`, subject, 'frames/s', rates(name, subject)));
    results.push(...peers.map((peer) => share(name, peer, rates(name, peer))));
  }
  const [small, large] = cases;
  if (large) results.push(share(large.name, small.name, rates(small.name)));
  if (cases.includes(wall) && process.platform === 'linux') {
    const megabytes = await largestProcess(entries[0].page, 'renderer');
    results.push(summarise(`tab memory ${wall.name}`, 'separatrix', 'MiB', [megabytes]));
  }
  for (const { page } of entries) await page.context().close();
  return results;
}

export function run(): Promise<Result[]> {
  const names = picked('CASES', [...new Set(PAIRS.flat().map(({ name }) => name))]);
  return inArena(WINDOW, async (arena) => {
    const open = caseOpener(arena);
    const measured = new Set<Case>();
    const results: Result[] = [];
    for (const pair of PAIRS) {
      const cases = pair.filter(({ name }) => names.includes(name));
      const reported = cases.filter((shown) => !measured.has(shown));
      if (reported.length > 0) results.push(...(await compare(arena, open, cases, reported)));
      for (const shown of cases) measured.add(shown);
    }
    return results;
  });
}
