/** Picks a few times of an equilibrium, and gathers what the file's other graphs say at each. */
import type { Point } from '../../geometry/polygon.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import { spanOf } from '../graphs/arrays.ts';
import type { Frames, Grid } from '../graphs/frames.ts';
import { openGraph } from '../graphs/openGraph.ts';
import { bisect } from '../graphs/order.ts';
import type { Trace } from '../graphs/traces.ts';
import { interpolate } from '../mapping/misfits.ts';
import type { KnownMappings } from '../mapping/orientation.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { axisWithin } from './ampere.ts';
import { median } from './sample.ts';

export interface EquilibriumSlice {
  /** The time [s], if the map has one. */
  time?: number;
  grid: Grid;
  boundary?: Point[];
  axis?: Point;
  /** The map's own flux on the axis and along the boundary. Each is NaN where its place is unknown. */
  fluxOnAxis: number;
  fluxOnBoundary: number;
}

const MAX_CONSIDERED_FRAMES = 33;
const MIN_BOUNDARY_POINTS = 8;
/** No equilibrium code writes a finer map, and testing one would take seconds. */
const MAX_TESTED_NODES = 1025 * 1025;

const isSameTime = (a: number, b: number): boolean =>
  Math.abs(a - b) <= 1e-6 * (1e-3 + Math.abs(a));

function traceAt(trace: Trace, time: number | undefined): number {
  const everything = { limit: 2, margin: true };
  if (trace.count(everything) === 1) return trace.samples(everything, 0, 1).y[0];
  if (time === undefined) return NaN;
  const window = { ...everything, min: time, max: time };
  const { x, y } = trace.samples(window, 0, Math.min(3, trace.count(window)));
  const same = x.findIndex((stored) => isSameTime(stored, time));
  if (same >= 0) return y[same];
  return y[0] + ((y[1] - y[0]) * (time - x[0])) / (x[1] - x[0]);
}

function frameIndexAt(frames: Frames, time: number | undefined): number | undefined {
  const times = frames.times();
  if (!times || time === undefined) return frames.count() === 1 ? 0 : undefined;
  const index = bisect(times, (stored) => stored > time || isSameTime(stored, time));
  return isSameTime(times[index], time) ? index : undefined;
}

/** A file's graphs, read at one time. Whatever the file does not have at that time is NaN or empty. */
export class GraphsAtTimes {
  readonly #file: OpenFile;
  readonly #mappings: KnownMappings;

  constructor(file: OpenFile, mappings: KnownMappings) {
    this.#file = file;
    this.#mappings = mappings;
  }

  #open(key: string) {
    const mapping = this.#mappings(key);
    return mapping && openGraph(this.#file, { graph: findTemplate(key)!, mapping });
  }

  value(key: string, time: number | undefined): number {
    const open = this.#open(key);
    return open?.kind === 'traces' ? traceAt(open.traces[0], time) : NaN;
  }

  /** Returns the points of a curve, or the coordinates and values of a profile. */
  points(key: string, time: number | undefined): Point[] {
    const open = this.#open(key);
    const index = open?.kind === 'frames' ? frameIndexAt(open.frames, time) : undefined;
    if (open?.kind !== 'frames' || index === undefined) return [];
    const [frame] = open.frames.read(index, 1);
    if (frame.kind !== 'lines') return [];
    const [{ x, y }] = frame.series;
    return Array.from(x, (across, i): Point => [across, y[i]]).filter(([a, b]) => !isNaN(a + b));
  }
}

/** Chooses up to three frames from the part of the discharge that has much of its peak current. */
function framesToTest(frames: Frames, graphs: GraphsAtTimes): number[] {
  const count = Math.min(frames.count(), MAX_CONSIDERED_FRAMES);
  const spread = Array.from({ length: count }, (_, i) =>
    Math.floor(((i + 0.5) * frames.count()) / count),
  );
  const currents = spread.map((index) => Math.abs(graphs.value('IP', frames.times()?.[index])));
  const peak = Math.max(0, ...currents.filter(Number.isFinite));
  const strong = peak > 0 ? spread.filter((_, i) => currents[i] >= 0.5 * peak) : spread;
  return [...new Set([0.1, 0.5, 0.9].map((share) => strong[Math.floor(share * strong.length)]))];
}

function sliceAt(grid: Grid, time: number | undefined, graphs: GraphsAtTimes): EquilibriumSlice {
  const outline = graphs.points('PBP', time);
  const boundary = outline.length >= MIN_BOUNDARY_POINTS ? outline : undefined;
  const fluxOnBoundary = median(boundary?.map((point) => interpolate(grid, ...point)) ?? []);
  const places: (Point | undefined)[] = [
    graphs.points('MCE', time)[0],
    [graphs.value('R_AXIS', time), graphs.value('Z_AXIS', time)],
  ];
  const axis =
    places.find((place) => place && !isNaN(interpolate(grid, ...place))) ??
    (boundary && axisWithin(grid, boundary, fluxOnBoundary));
  const fluxOnAxis = axis ? interpolate(grid, ...axis) : NaN;
  return { time, grid, boundary, axis, fluxOnAxis, fluxOnBoundary };
}

export function slicesOf(
  file: OpenFile,
  map: StoredMapping,
  graphs: GraphsAtTimes,
): EquilibriumSlice[] {
  const open = openGraph(file, { graph: findTemplate('MEP')!, mapping: map });
  if (open.kind !== 'frames' || open.frames.valuesPerFrame > MAX_TESTED_NODES) return [];
  const { frames } = open;
  return framesToTest(frames, graphs).flatMap((index) => {
    const [grid] = frames.read(index, 1) as Grid[];
    return spanOf(grid.values) ? [sliceAt(grid, frames.times()?.[index], graphs)] : [];
  });
}
