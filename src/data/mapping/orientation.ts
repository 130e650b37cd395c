/** Settles the order of axes of equal length, where the file holds other evidence of it. */
import { kindOf } from '../../model/graphs/kinds.ts';
import { API_GEOMETRY_NAMES, API_NAMES } from '../../model/graphs/apiNames.ts';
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

/** Returns the mapping that the file is already known to have for a graph. */
export type KnownMappings = (graphKey: string) => StoredMapping | undefined;

/** The items of one signal, with one of the possible orders of their axes. */
type Candidate = MappingItem[];

/** Finds the values of a signal, or the R of a curve. */
const mainItem = (items: MappingItem[]): MappingItem =>
  items.find(
    ({ variable }) => variable === API_NAMES.value || variable === API_GEOMETRY_NAMES.r,
  ) as MappingItem;

/** A kind of evidence returns the candidates that it supports. */
type Evidence = (
  file: OpenFile,
  graph: GraphTemplate,
  candidates: Candidate[],
  knownMappings: KnownMappings,
) => Candidate[];

function timeCount(file: OpenFile, items: Candidate): number | undefined {
  const { source, axes = [] } = mainItem(items);
  return file.source(source).shape[axes.indexOf(API_NAMES.time)];
}

/** Returns the group that holds a signal, whether that is a dataset or a group with its `data`. */
const signalGroupOf = (path: string): string =>
  posix.dirname(isGenericName(posix.basename(path)) ? posix.dirname(path) : path);

/** A program that writes a file keeps time at the same end of all its arrays. */
const byNeighbours: Evidence = (file, _graph, candidates) => {
  const placeIn = (items: Candidate): number => {
    const roles = (mainItem(items).axes ?? []).filter((axis) => typeof axis !== 'number');
    return roles.indexOf(API_NAMES.time) / (roles.length - 1);
  };
  const lengths = new Set(candidates.map((items) => timeCount(file, items)));
  const [times] = lengths;
  if (times === undefined || lengths.size > 1) return candidates;
  const { source } = mainItem(candidates[0]);
  const group = signalGroupOf(source);
  const inside = group === posix.dirname(source) ? '' : posix.basename(source);
  const places = [...file.container.children(group)].slice(0, 200).flatMap((name) => {
    const neighbour = file.usable(posix.join(group, name, inside));
    const shape = neighbour?.shape.filter((length) => length > 1) ?? [];
    const axis = shape.indexOf(times);
    return shape.length > 1 && axis >= 0 && axis === shape.lastIndexOf(times)
      ? [axis / (shape.length - 1)]
      : [];
  });
  if (new Set(places).size !== 1) return candidates;
  return candidates.filter((items) => placeIn(items) === places[0]);
};

/** Keeps the candidates whose misfit is close to the best, provided that the best is small. */
function bestFitting(candidates: Candidate[], misfits: number[], small: number): Candidate[] {
  const best = Math.min(...misfits);
  const close = candidates.filter((_, i) => misfits[i] <= 4 * best + 1e-9);
  return best < small && close.length > 0 ? close : candidates;
}

const open = (file: OpenFile, graph: GraphTemplate, items: Candidate): Frames =>
  openFrames(graph, openMapping(file, graph, items).signals);

/** Returns, for each candidate, the mean of `measure` over three of its frames. */
function misfitsOf(all: Frames[], measure: (frame: ExactFrame, time: number) => number): number[] {
  return all.map((frames) => {
    const indices = new Set([0.25, 0.5, 0.75].map((share) => Math.floor(frames.count() * share)));
    const each = [...indices].map((i) => measure(frames.read(i, 1)[0], frames.times()?.[i] ?? 0));
    return mean(each.filter(Number.isFinite));
  });
}

/** These profiles fall steeply from the centre to the edge. */
const PEAKED_PROFILES = ['TE', 'TI', 'NE', 'NI', 'PRESSURE'];

const byPhysics: Evidence = (file, graph, candidates, knownMappings) => {
  const all = candidates.map((items) => open(file, graph, items));
  const ofLines = (measure: (series: Series) => number): number[] =>
    misfitsOf(all, (frame) => (frame.kind === 'lines' ? measure(frame.series[0]) : NaN));
  if (graph.key === 'PBP') return bestFitting(candidates, ofLines(openness), 0.2);
  if (PEAKED_PROFILES.includes(graph.key)) {
    const shares = ofLines(edgeShare);
    // A discharge that dies away falls along time too, and then nothing is settled.
    const falling = candidates.filter((_, i) => shares[i] < 0.6);
    return falling.length === 1 && Math.min(...shares) < 0.3 ? falling : candidates;
  }
  const outline = knownMappings('PBP');
  const boundary = outline && open(file, findTemplate('PBP') as GraphTemplate, outline.items);
  const spreads =
    boundary && misfitsOf(all, (grid, time) => boundarySpread(grid as Grid, boundary, time));
  const left = spreads ? bestFitting(candidates, spreads, 0.02) : candidates;
  if (left.length === 1 || all[0].valuesPerFrame > 2 ** 20) return left;
  return bestFitting(
    candidates,
    misfitsOf(all, (grid) => vacuumResidual(grid as Grid)),
    0.01,
  );
};

const REFERENCE_GRAPHS = ['TE', 'MEP'];

/** An array that lies beside Te or the flux map, and has its shape, has its order of axes too. */
const bySimilarArray: Evidence = (file, graph, candidates, knownMappings) => {
  const key = REFERENCE_GRAPHS.find((other) => kindOf(findTemplate(other)!) === kindOf(graph));
  const known = key && key !== graph.key ? knownMappings(key) : undefined;
  const formOf = ({ source, axes }: MappingItem): string =>
    JSON.stringify([signalGroupOf(source), file.source(source).shape, axes]);
  return candidates.filter(
    (items) => known && formOf(mainItem(items)) === formOf(mainItem(known.items)),
  );
};

/** A time that is given as a start and a step has no length, but the plasma current's may share it. */
const bySharedTime: Evidence = (file, graph, candidates, knownMappings) => {
  const rampOf = (items: Candidate) =>
    items.find(({ variable, ramp }) => variable === API_NAMES.time && ramp);
  const ramp = rampOf(candidates[0]);
  const known = ramp && graph.key !== 'IP' ? knownMappings('IP')?.items : undefined;
  if (!known || rampOf(known)?.source !== ramp?.source) return candidates;
  return candidates.filter((items) => timeCount(file, items) === timeCount(file, known));
};

const MAX_SMALL_ARRAY_VALUES = 2 ** 22;

/** Narrows down equally good candidates, to a single one if the evidence is clear. */
export const narrowByEvidence: Evidence = (file, graph, candidates, knownMappings) => {
  const hasPhysicalTest = ['MEP', 'PBP', ...PEAKED_PROFILES].includes(graph.key);
  // Reading a large array across its frames is slow, so there the place of time is settled first.
  const order =
    sizeOf(file.source(mainItem(candidates[0]).source)) > MAX_SMALL_ARRAY_VALUES
      ? [bySharedTime, byNeighbours, byPhysics, bySimilarArray]
      : [bySharedTime, byPhysics, bySimilarArray, byNeighbours];
  return order.reduce((left, evidence) => {
    if (left.length === 1 || (evidence === byPhysics && !hasPhysicalTest)) return left;
    const kept = attempt(() => evidence(file, graph, left, knownMappings));
    return kept instanceof DataError || kept.length === 0 ? left : kept;
  }, candidates);
};
