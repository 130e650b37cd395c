/** Settles the order of axes of equal length, where the file holds other evidence of it. */
import { posix } from 'node:path';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { attempt, DataError } from '../errors.ts';
import { spanOf } from '../graphs/arrays.ts';
import { openFrames, type Frames, type Grid } from '../graphs/frames.ts';
import { bisect } from '../graphs/order.ts';
import { openMapping } from '../graphs/signals.ts';
import type { DataFile } from '../sources/data-file.ts';

/** The mappings that the file is already known to have. */
export type Landmarks = (graphKey: string) => StoredMapping | undefined;

type Candidate = MappingItem[];

const leadIn = (items: Candidate): MappingItem =>
  items.find(({ variable }) => variable === 'y' || variable === 'y1') as MappingItem;

/** One writer keeps time at the same end of all its arrays. */
function byNeighbours(file: DataFile, candidates: Candidate[]): Candidate[] {
  const placeIn = (items: Candidate): number => {
    const roles = (leadIn(items).axes ?? []).filter((axis) => typeof axis !== 'number');
    return roles.indexOf('x') / (roles.length - 1);
  };
  const { source, axes = [] } = leadIn(candidates[0]);
  const times = file.source(source).shape[axes.indexOf('x')];
  if (times === undefined || new Set(candidates.map(placeIn)).size === 1) return candidates;
  const group = posix.dirname(source);
  const places = [...file.hdf5.children(group)].slice(0, 200).flatMap((name) => {
    const shape = file.usable(posix.join(group, name))?.shape.filter((length) => length > 1) ?? [];
    const axis = shape.indexOf(times);
    return shape.length > 1 && axis >= 0 && axis === shape.lastIndexOf(times)
      ? [axis / (shape.length - 1)]
      : [];
  });
  const fitting = candidates.filter((items) => placeIn(items) === places[0]);
  return new Set(places).size === 1 && fitting.length > 0 ? fitting : candidates;
}

export function interpolate({ r, z, values }: Grid, atR: number, atZ: number): number {
  const [i, j] = [bisect(r, (value) => value > atR) - 1, bisect(z, (value) => value > atZ) - 1];
  if (i < 0 || j < 0 || i >= r.length - 1 || j >= z.length - 1) return NaN;
  const [u, v] = [(atR - r[i]) / (r[i + 1] - r[i]), (atZ - z[j]) / (z[j + 1] - z[j])];
  const along = (row: number): number =>
    values[row * r.length + i] * (1 - u) + values[row * r.length + i + 1] * u;
  return along(j) * (1 - v) + along(j + 1) * v;
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** The standard deviation of ψ along the boundary, as a share of its span over the map. */
function boundarySpread(grid: Grid, boundary: Frames, time: number): number {
  const index = Math.min(
    boundary.count() - 1,
    bisect(boundary.times() ?? new Float64Array(), (t) => t >= time),
  );
  const [frame] = boundary.read(index, 1);
  const [{ x, y }] = frame.kind === 'lines' ? frame.series : [];
  const along = Array.from(x, (r, i) => interpolate(grid, r, y[i])).filter(Number.isFinite);
  const [min, max] = spanOf(grid.values) ?? [0, 0];
  const level = mean(along);
  return along.length < 8
    ? NaN
    : Math.sqrt(mean(along.map((psi) => (psi - level) ** 2))) / (max - min);
}

/**
 * How far the most nearly current-free quarter of the map is from a vacuum field, where
 *
 *   Δ*ψ = ∂²ψ/∂R² − (1/R) ∂ψ/∂R + ∂²ψ/∂Z² = 0
 */
function vacuumResidual({ r, z, values }: Grid): number {
  const shares: number[] = [];
  for (let j = 1; j < z.length - 1; j++) {
    for (let i = 1; i < r.length - 1; i++) {
      const at = (di: number, dj: number): number => values[(j + dj) * r.length + i + di];
      const [dr, dz] = [(r[i + 1] - r[i - 1]) / 2, (z[j + 1] - z[j - 1]) / 2];
      const terms = [
        (at(1, 0) - 2 * at(0, 0) + at(-1, 0)) / dr ** 2,
        (at(-1, 0) - at(1, 0)) / (2 * dr * r[i]),
        (at(0, 1) - 2 * at(0, 0) + at(0, -1)) / dz ** 2,
      ];
      shares.push(Math.abs(mean(terms)) / mean(terms.map(Math.abs)));
    }
  }
  const sorted = Float64Array.from(shares.filter(Number.isFinite)).sort();
  return sorted[Math.floor(sorted.length / 4)] ?? NaN;
}

/** The candidate whose misfit is small, and several times smaller than that of any other. */
function clearWinner(candidates: Candidate[], misfits: number[], small: number): Candidate[] {
  const best = Math.min(...misfits);
  const close = candidates.filter((_, i) => misfits[i] <= 4 * best + 1e-9);
  return best < small && close.length > 0 ? close : candidates;
}

function byPhysics(
  file: DataFile,
  graph: GraphTemplate,
  candidates: Candidate[],
  landmarks: Landmarks,
): Candidate[] {
  const open = (template: GraphTemplate, items: Candidate): Frames =>
    openFrames(template, openMapping(file, template, items).signals);
  const maps = candidates.map((items) => open(graph, items));
  const misfits = (measure: (grid: Grid, time: number) => number): number[] =>
    maps.map((frames) => {
      const indices = new Set([0.25, 0.5, 0.75].map((share) => Math.floor(frames.count() * share)));
      const each = [...indices].map((i) =>
        measure(frames.read(i, 1)[0] as Grid, frames.times()?.[i] ?? 0),
      );
      return mean(each.filter(Number.isFinite));
    });
  const outline = landmarks('PBP');
  const boundary = outline && open(findTemplate('PBP') as GraphTemplate, outline.items);
  const left = boundary
    ? clearWinner(
        candidates,
        misfits((grid, time) => boundarySpread(grid, boundary, time)),
        0.02,
      )
    : candidates;
  return left.length === 1 || maps[0].valuesPerFrame > 2 ** 20
    ? left
    : clearWinner(candidates, misfits(vacuumResidual), 0.01);
}

/** Another map of the flux map's shape, beside it, is laid out as it is. */
function byFluxMap(file: DataFile, candidates: Candidate[], landmarks: Landmarks): Candidate[] {
  const known = landmarks('MEP');
  const look = ({ source, axes }: MappingItem): string =>
    JSON.stringify([posix.dirname(source), file.source(source).shape, axes]);
  const alike = candidates.filter(
    (items) => known && look(leadIn(items)) === look(leadIn(known.items)),
  );
  return alike.length > 0 ? alike : candidates;
}

/** Narrows equally good layouts of one signal, to a single one if the evidence is clear. */
export function narrow(
  file: DataFile,
  graph: GraphTemplate,
  candidates: Candidate[],
  landmarks: Landmarks,
): Candidate[] {
  const left = byNeighbours(file, candidates);
  if (left.length === 1 || graph.type.name !== '2D') return left;
  if (graph.key !== 'MEP') return byFluxMap(file, left, landmarks);
  const judged = attempt(() => byPhysics(file, graph, left, landmarks));
  return judged instanceof DataError ? left : judged;
}
