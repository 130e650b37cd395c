/** Gives the content of a graph's JSON, in blocks that are read one at a time. */
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import type { Series } from '../../model/graphs/arrays.ts';
import type { DataQuery } from '../../model/graphs/data.ts';
import { isGeometry, kindOf } from '../../model/graphs/kinds.ts';
import { DataError } from '../errors.ts';
import { formatCount, MAX_VALUES_PER_REPLY } from '../limits.ts';
import { framesAtOnce } from './arrays.ts';
import type { ExactFrame, Frames, Grid } from './frames.ts';
import { array, commaSeparated, elements, matrix, type Token } from './jsonText.ts';
import type { OpenGraph } from './openGraph.ts';
import { bisect } from './order.ts';
import type { Trace } from './traces.ts';

const VALUES_PER_BLOCK = 2 ** 18;
const MAX_FRAMES_PER_BLOCK = 4096;

/** One of the arrays in the reply's `data`, under its name in the API. */
export interface JsonArray {
  name: string;
  /** The array is the same at all times, so it is written once. */
  isConstant?: boolean;
}

export interface ContentSummary {
  shape: number[];
  timeCount: number;
  arrays: JsonArray[];
}

export interface Content {
  blockCount: number;
  /** Reads every block, so that a fault in the file shows before any of the reply is sent. */
  summary(): ContentSummary;
  /** Returns the elements that one block adds to an array. A constant array has only block 0. */
  tokens(target: JsonArray, block: number): Token[];
}

function checkSize(values: number): void {
  if (values <= MAX_VALUES_PER_REPLY) return;
  throw new DataError(
    'too_large',
    `The reply would hold ${formatCount(values)} values; the limit is ${formatCount(MAX_VALUES_PER_REPLY)}. Ask for less with limit, first_frame, x_min or x_max.`,
  );
}

function rememberingLast<T>(read: (block: number) => T): (block: number) => T {
  let last: { block: number; value: T } | undefined;
  return (block) => {
    if (last?.block !== block) last = { block, value: read(block) };
    return last.value;
  };
}

const isSame = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

/** Learns which error bars a graph has, from each of its series in turn. */
class ErrorBars {
  #areGiven = false;
  #areEven = true;

  add({ error }: Series): void {
    if (!error) return;
    this.#areGiven = true;
    this.#areEven &&= isSame(error.above, error.below);
  }

  get arrays(): JsonArray[] {
    if (!this.#areGiven) return [];
    return [{ name: 'y_err' }, ...(this.#areEven ? [] : [{ name: 'y_err_below' }])];
  }
}

/** Learns whether a coordinate changes with time, and its greatest length, from each frame in turn. */
class CoordinateHistory {
  longest = 0;
  #first: Float64Array | undefined;
  #changes = false;

  add(values: Float64Array): void {
    this.#first ??= values;
    this.#changes ||= !isSame(values, this.#first);
    this.longest = Math.max(this.longest, values.length);
  }

  get isConstant(): boolean {
    return this.#first !== undefined && !this.#changes;
  }
}

function column({ x, y, error }: Series, name: string): Float64Array {
  if (name === 'y_err') return error!.above;
  if (name === 'y_err_below') return error!.below;
  return name === API_NAMES.value ? y : x;
}

function traceContent(trace: Trace, query: DataQuery): Content {
  const limit = query.limit ?? Infinity;
  const window = { min: query.x_min, max: query.x_max, limit, margin: false };
  const count = Math.min(trace.count(window), query.first_frame ? 1 : Infinity);
  checkSize(Math.min(count, limit));
  const isDecimated = count > limit;
  const blockCount = isDecimated ? 1 : Math.ceil(count / VALUES_PER_BLOCK);
  const read = rememberingLast((block) => {
    const start = block * VALUES_PER_BLOCK;
    if (isDecimated) return trace.read(window);
    return trace.samples(window, start, Math.min(VALUES_PER_BLOCK, count - start));
  });
  return {
    blockCount,
    summary() {
      const errors = new ErrorBars();
      let length = 0;
      for (let block = 0; block < blockCount; block++) {
        errors.add(read(block));
        length += read(block).y.length;
      }
      return {
        shape: [length],
        timeCount: trace.count({ limit: Infinity, margin: false }),
        arrays: [{ name: API_NAMES.time }, { name: API_NAMES.value }, ...errors.arrays],
      };
    },
    tokens: ({ name }, block) => elements(column(read(block), name)),
  };
}

/** The frames that a query asks for, in blocks. */
class ChosenFrames {
  readonly length: number;
  readonly blockCount: number;
  readonly frames: Frames;
  readonly #first: number;
  readonly #step: number;
  readonly #perBlock: number;

  /** @param valuesEach The number of values that the reply holds for one frame. */
  constructor(frames: Frames, query: DataQuery, valuesEach: number) {
    const { x_min: min = -Infinity, x_max: max = Infinity, limit = Infinity } = query;
    const times = frames.times();
    this.frames = frames;
    this.#first = times ? bisect(times, (time) => time >= min) : 0;
    const count = Math.max(0, (times ? bisect(times, (time) => time > max) : 1) - this.#first);
    this.length = Math.min(count, query.first_frame ? 1 : limit);
    checkSize(valuesEach * this.length);
    this.#step = this.length > 1 ? (count - 1) / (this.length - 1) : 1;
    const fitting = Math.floor(VALUES_PER_BLOCK / valuesEach);
    this.#perBlock = Math.max(1, Math.min(MAX_FRAMES_PER_BLOCK, fitting));
    this.blockCount = Math.ceil(this.length / this.#perBlock);
  }

  #indices(block: number): number[] {
    const start = block * this.#perBlock;
    const length = Math.min(this.#perBlock, this.length - start);
    return Array.from({ length }, (_, i) => this.#first + Math.round((start + i) * this.#step));
  }

  times(block: number): Float64Array {
    const times = this.frames.times();
    return Float64Array.from(this.#indices(block), (index) => times?.[index] ?? NaN);
  }

  *read(block: number, slice?: number): Iterable<ExactFrame> {
    const indices = this.#indices(block);
    const atOnce = this.#step === 1 ? framesAtOnce(this.frames) : 1;
    for (let i = 0; i < indices.length; i += atOnce) {
      yield* this.frames.read(indices[i], Math.min(atOnce, indices.length - i), slice);
    }
  }
}

const rowTokens = (rows: Float64Array[], { isConstant }: JsonArray): Token[] =>
  isConstant ? elements(rows[0]) : commaSeparated(rows.map(array));

function mapContent(frames: Frames, query: DataQuery): Content {
  const slices = frames.slices();
  const sliceCount = slices?.length ?? 1;
  const chosen = new ChosenFrames(frames, query, frames.valuesPerFrame * sliceCount);
  const readBySlice = rememberingLast((block) =>
    Array.from({ length: sliceCount }, (_, slice) => [...chosen.read(block, slice)] as Grid[]),
  );
  const gridTokens = ({ values, r }: Grid): Token[] => matrix(values, r.length);
  return {
    blockCount: chosen.blockCount,
    summary() {
      const r = new CoordinateHistory();
      const z = new CoordinateHistory();
      for (let block = 0; block < chosen.blockCount; block++) {
        for (const grid of readBySlice(block)[0]) {
          r.add(grid.r);
          z.add(grid.z);
        }
      }
      return {
        shape: [chosen.length, ...(slices ? [sliceCount] : []), z.longest, r.longest],
        timeCount: frames.count(),
        arrays: [
          { name: API_NAMES.time },
          { name: API_NAMES.value },
          ...(slices ? [{ name: API_NAMES.radial, isConstant: true }] : []),
          { name: API_NAMES.r, isConstant: r.isConstant },
          { name: API_NAMES.z, isConstant: z.isConstant },
        ],
      };
    },
    tokens(target, block) {
      if (target.name === API_NAMES.time) return elements(chosen.times(block));
      if (target.name === API_NAMES.radial) return elements(slices!);
      const bySlice = readBySlice(block);
      if (target.name !== API_NAMES.value) {
        const axis = target.name === API_NAMES.r ? 'r' : 'z';
        return rowTokens(
          bySlice[0].map((grid) => grid[axis]),
          target,
        );
      }
      const stackAt = (t: number): Token[] => [
        '[',
        ...commaSeparated(bySlice.map((grids) => gridTokens(grids[t]))),
        ']',
      ];
      return commaSeparated(bySlice[0].map((grid, t) => (slices ? stackAt(t) : gridTokens(grid))));
    },
  };
}

/** A series is copied, since a view would keep the values of all the other series in memory. */
const copyOf = ({ name, x, y, error }: Series): Series => ({
  name,
  x: x.slice(),
  y: y.slice(),
  error: error && { above: error.above.slice(), below: error.below.slice() },
});

const pointTokens = ({ x, y }: Series): Token[] =>
  matrix(
    Float64Array.from({ length: 2 * x.length }, (_, i) => (i % 2 === 0 ? x : y)[i >> 1]),
    2,
  );

function lineContent(open: OpenGraph & { kind: 'frames' }, query: DataQuery): Content {
  const { frames, graph, names } = open;
  const share = isGeometry(kindOf(graph)) ? 1 : 2 * names.length;
  const chosen = new ChosenFrames(frames, query, Math.ceil(frames.valuesPerFrame / share));
  const read = rememberingLast((block) =>
    Array.from(chosen.read(block), (frame) =>
      copyOf((frame as { series: Series[] }).series[query.series ?? 0]),
    ),
  );
  return {
    blockCount: chosen.blockCount,
    summary() {
      const horizontal = new CoordinateHistory();
      const errors = new ErrorBars();
      for (let block = 0; block < chosen.blockCount; block++) {
        for (const series of read(block)) {
          horizontal.add(series.x);
          errors.add(series);
        }
      }
      const profileArrays = [
        { name: API_NAMES.radial, isConstant: horizontal.isConstant },
        ...errors.arrays,
      ];
      return {
        shape: [chosen.length, horizontal.longest, ...(isGeometry(kindOf(graph)) ? [2] : [])],
        timeCount: frames.count(),
        arrays: [
          { name: API_NAMES.time },
          { name: API_NAMES.value },
          ...(isGeometry(kindOf(graph)) ? [] : profileArrays),
        ],
      };
    },
    tokens(target, block) {
      if (target.name === API_NAMES.time) return elements(chosen.times(block));
      if (isGeometry(kindOf(graph))) return commaSeparated(read(block).map(pointTokens));
      return rowTokens(
        read(block).map((series) => column(series, target.name)),
        target,
      );
    },
  };
}

export function contentOf(open: OpenGraph, query: DataQuery): Content {
  const { series = 0 } = query;
  if (series >= open.names.length) {
    const last = open.names.length - 1;
    throw new DataError('invalid_query', `series is ${series}, but they run from 0 to ${last}.`);
  }
  if (open.kind === 'traces') return traceContent(open.traces[series], query);
  return open.frames.nodes ? mapContent(open.frames, query) : lineContent(open, query);
}
