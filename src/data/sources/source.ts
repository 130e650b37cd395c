import type { Slab } from '../hdf5/file.ts';

/** What the file says about one axis. */
export interface Dimension {
  /** The path of the values along it. */
  scale?: string;
  label?: string;
}

export interface SourceUnit {
  text: string;
  /** It follows from a code's habits, not from the file. */
  assumed?: boolean;
}

/** Anything that can be drawn: a dataset, a field of a table, an attribute, or several stacked. */
export interface Source {
  path: string;
  shape: number[];
  /** The type as stored, such as `float32`. */
  type: string;
  /** Why it cannot be read, where that is known without trying. */
  problem?: string;
  /** Why its numbers may not be the physical values. */
  doubt(): string | undefined;
  unit(): SourceUnit | undefined;
  /** One for each axis. */
  dimensions(): Dimension[];
  /** Unpacked values in C order, with NaN where one is missing. The caller owns the array. */
  read(slab: Slab): Float64Array;
  /** 64-bit integers, less an origin that is taken off before they are rounded. */
  shifted?(origin: bigint): Source;
}

export const product = (lengths: number[]): number => lengths.reduce((a, b) => a * b, 1);

export const sizeOf = (source: Source): number => product(source.shape);

export const wholeOf = (shape: number[]): Slab => ({ start: shape.map(() => 0), count: shape });

export const readAll = (source: Source): Float64Array => source.read(wholeOf(source.shape));

/** The values along one axis, with the other axes held at `at`. */
export function readLine(source: Source, axis: number, at: number[], most: number): Float64Array {
  return source.read({
    start: at.with(axis, 0),
    count: at.map(() => 1).with(axis, Math.min(source.shape[axis], most)),
  });
}

export function stridesOf(shape: number[]): number[] {
  return shape.map((_, axis) => product(shape.slice(axis + 1)));
}

/** Calls `visit` for each run along the last axis of `count`, with its place under `strides`. */
export function forEachRun(
  count: number[],
  strides: number[],
  visit: (packedAt: number, stridedAt: number) => void,
): void {
  const [total, run] = [product(count), count.at(-1) ?? 1];
  const index = count.map(() => 0);
  for (let packedAt = 0, stridedAt = 0; packedAt < total; packedAt += run) {
    visit(packedAt, stridedAt);
    for (let axis = count.length - 2; axis >= 0; axis--) {
      stridedAt += strides[axis];
      if (++index[axis] < count[axis]) break;
      stridedAt -= strides[axis] * count[axis];
      index[axis] = 0;
    }
  }
}

/** Copies out the values that lie `strides` apart from `first` on: a slice, a transposition or both. */
export function gatherStrided(
  values: Float64Array,
  first: number,
  count: number[],
  strides: number[],
): Float64Array {
  const result = new Float64Array(product(count));
  const [run, step] = [count.at(-1) ?? 1, strides.at(-1) ?? 1];
  forEachRun(count, strides, (to, from) => {
    for (let i = 0, at = first + from; i < run; i++, at += step) result[to + i] = values[at];
  });
  return result;
}

export function sliceOf(values: Float64Array, shape: number[], slab: Slab): Float64Array {
  const strides = stridesOf(shape);
  const first = slab.start.reduce((sum, start, axis) => sum + start * strides[axis], 0);
  return gatherStrided(values, first, slab.count, strides);
}

export function sourceInMemory(
  path: string,
  values: Float64Array,
  shape: number[],
  unit?: string,
): Source {
  return {
    path,
    shape,
    type: 'float64',
    doubt: () => undefined,
    unit: () => (unit ? { text: unit } : undefined),
    dimensions: () => shape.map(() => ({})),
    read: (slab) => sliceOf(values, shape, slab),
  };
}

export function unreadable(path: string, type: string, problem: string, shape = [0]): Source {
  return { ...sourceInMemory(path, new Float64Array(), shape), type, problem };
}
