/** Settles the order of axes of equal length, where the file holds other evidence of it. */
import { posix } from 'node:path';
import type { Series } from '../../model/graphs/arrays.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { attempt, DataError } from '../errors.ts';
import { openFrames, type ExactFrame, type Frames, type Grid } from '../graphs/frames.ts';
import { openMapping } from '../graphs/signals.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { sizeOf } from '../sources/sourceArray.ts';
import { isGenericName } from '../sources/statedUnit.ts';
import { boundarySpread, edgeShare, mean, openness, vacuumResidual } from './misfits.ts';

/** The mappings that the file is already known to have. */
export type Landmarks = (graphKey: string) => StoredMapping | undefined;

type Candidate = MappingItem[];

const leadIn = (items: Candidate): MappingItem =>
  items.find(({ variable }) => variable === 'y' || variable === 'y1') as MappingItem;

/** Keeps the candidates that it speaks for. */
type Evidence = (
  file: OpenFile,
  graph: GraphTemplate,
  candidates: Candidate[],
  landmarks: Landmarks,
) => Candidate[];

function timesIn(file: OpenFile, items: Candidate): number | undefined {
  const { source, axes = [] } = leadIn(items);
  return file.source(source).shape[axes.indexOf('x')];
}

/** The group that holds a signal, whether that is a dataset or a group with its `data`. */
const homeOf = (path: string): string =>
  posix.dirname(isGenericName(posix.basename(path)) ? posix.dirname(path) : path);

/** One writer keeps time at the same end of all its arrays. */
const byNeighbours: Evidence = (file, _graph, candidates) => {
  const placeIn = (items: Candidate): number => {
    const roles = (leadIn(items).axes ?? []).filter((axis) => typeof axis !== 'number');
    return roles.indexOf('x') / (roles.length - 1);
  };
  const lengths = new Set(candidates.map((items) => timesIn(file, items)));
  const [times] = lengths;
  if (times === undefined || lengths.size > 1) return candidates;
  const { source } = leadIn(candidates[0]);
  const home = homeOf(source);
  const inside = home === posix.dirname(source) ? '' : posix.basename(source);
  const places = [...file.container.children(home)].slice(0, 200).flatMap((name) => {
    const neighbour = file.usable(posix.join(home, name, inside));
    const shape = neighbour?.shape.filter((length) => length > 1) ?? [];
    const axis = shape.indexOf(times);
    return shape.length > 1 && axis >= 0 && axis === shape.lastIndexOf(times)
      ? [axis / (shape.length - 1)]
      : [];
  });
  if (new Set(places).size !== 1) return candidates;
  return candidates.filter((items) => placeIn(items) === places[0]);
};

/** The candidate whose misfit is small, and several times smaller than that of any other. */
function clearWinner(candidates: Candidate[], misfits: number[], small: number): Candidate[] {
  const best = Math.min(...misfits);
  const close = candidates.filter((_, i) => misfits[i] <= 4 * best + 1e-9);
  return best < small && close.length > 0 ? close : candidates;
}

const open = (file: OpenFile, graph: GraphTemplate, items: Candidate): Frames =>
  openFrames(graph, openMapping(file, graph, items).signals);

/** For each candidate, the mean of `measure` over three frames. */
function misfitsOf(all: Frames[], measure: (frame: ExactFrame, time: number) => number): number[] {
  return all.map((frames) => {
    const indices = new Set([0.25, 0.5, 0.75].map((share) => Math.floor(frames.count() * share)));
    const each = [...indices].map((i) => measure(frames.read(i, 1)[0], frames.times()?.[i] ?? 0));
    return mean(each.filter(Number.isFinite));
  });
}

/** These fall steeply from the centre to the edge. */
const peakedProfiles = ['TE', 'TI', 'NE', 'NI', 'PRESSURE'];

const byPhysics: Evidence = (file, graph, candidates, landmarks) => {
  const all = candidates.map((items) => open(file, graph, items));
  const ofLines = (measure: (series: Series) => number): number[] =>
    misfitsOf(all, (frame) => (frame.kind === 'lines' ? measure(frame.series[0]) : NaN));
  if (graph.key === 'PBP') return clearWinner(candidates, ofLines(openness), 0.2);
  if (peakedProfiles.includes(graph.key)) {
    const shares = ofLines(edgeShare);
    // A discharge that dies away falls along time too, and then nothing is settled.
    const falling = candidates.filter((_, i) => shares[i] < 0.6);
    return falling.length === 1 && Math.min(...shares) < 0.3 ? falling : candidates;
  }
  const outline = landmarks('PBP');
  const boundary = outline && open(file, findTemplate('PBP') as GraphTemplate, outline.items);
  const spreads =
    boundary && misfitsOf(all, (grid, time) => boundarySpread(grid as Grid, boundary, time));
  const left = spreads ? clearWinner(candidates, spreads, 0.02) : candidates;
  if (left.length === 1 || all[0].valuesPerFrame > 2 ** 20) return left;
  return clearWinner(
    candidates,
    misfitsOf(all, (grid) => vacuumResidual(grid as Grid)),
    0.01,
  );
};

/** An array of the shape of the flux map or of Te, beside it, is laid out as that is. */
const byLookalike: Evidence = (file, graph, candidates, landmarks) => {
  const key = { '1D': 'TE', '2D': 'MEP' }[graph.type.name as string];
  const known = key && key !== graph.key ? landmarks(key) : undefined;
  const look = ({ source, axes }: MappingItem): string =>
    JSON.stringify([homeOf(source), file.source(source).shape, axes]);
  return candidates.filter((items) => known && look(leadIn(items)) === look(leadIn(known.items)));
};

/** A time given as a start and a step has no length, but for the one that other signals give it. */
const byClock: Evidence = (file, graph, candidates, landmarks) => {
  const rampOf = (items: Candidate) => items.find(({ variable, ramp }) => variable === 'x' && ramp);
  const ramp = rampOf(candidates[0]);
  const known = ramp && graph.key !== 'IP' ? landmarks('IP')?.items : undefined;
  if (!known || rampOf(known)?.source !== ramp?.source) return candidates;
  return candidates.filter((items) => timesIn(file, items) === timesIn(file, known));
};

/** Narrows equally good layouts of one signal, to a single one if the evidence is clear. */
export const narrow: Evidence = (file, graph, candidates, landmarks) => {
  const isJudged = ['MEP', 'PBP', ...peakedProfiles].includes(graph.key);
  // Reading a large array across its frames is slow, so there the place of time is settled first.
  const order =
    sizeOf(file.source(leadIn(candidates[0]).source)) > 2 ** 22
      ? [byClock, byNeighbours, byPhysics, byLookalike]
      : [byClock, byPhysics, byLookalike, byNeighbours];
  return order.reduce((left, evidence) => {
    if (left.length === 1 || (evidence === byPhysics && !isJudged)) return left;
    const kept = attempt(() => evidence(file, graph, left, landmarks));
    return kept instanceof DataError || kept.length === 0 ? left : kept;
  }, candidates);
};
