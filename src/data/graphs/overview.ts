/** Makes the records of a map's overview. */
import type { Region } from '../../model/graphs/arrays.ts';
import { coarsen } from '../../model/maps/coarsen.ts';
import { coarseLength, recordBytes, writeRecord, type Strides } from '../../model/maps/overview.ts';
import { DataError } from '../errors.ts';
import { spanOf } from './arrays.ts';
import type { Grid } from './frames.ts';
import type { OpenGraph } from './openGraph.ts';

export interface OverviewQuery {
  start: number;
  count: number;
  strides: Strides;
  slice?: number;
  region?: Region;
}

export interface OverviewPart {
  /** There is at least one record, and fewer than were asked for if they would take long. */
  records: Uint8Array;
  frameCount: number;
}

/** A task reads about this many values, so that it gives way to others within a tenth of a second. */
const MAX_VALUES_PER_TASK = 2 ** 21;

export function overviewPart(open: OpenGraph, query: OverviewQuery): OverviewPart {
  const { start, strides, slice = 0, region } = query;
  const nodes = open.kind === 'frames' ? open.frames.nodes : undefined;
  if (open.kind !== 'frames' || !nodes)
    throw new DataError('invalid_query', 'This graph is not a map.');
  const { frames } = open;
  const frameCount = frames.count();
  if (start >= frameCount || slice >= (frames.slices()?.length ?? 1)) {
    throw new DataError('invalid_query', 'The map has no such frame.');
  }
  const [first] = frames.read(start, 1, slice, region) as Grid[];
  const affordable = Math.max(1, Math.floor(MAX_VALUES_PER_TASK / first.values.length));
  const count = Math.min(query.count, frameCount - start, affordable, frames.maxAtOnce ?? Infinity);
  const grids = [
    first,
    ...(count > 1 ? (frames.read(start + 1, count - 1, slice, region) as Grid[]) : []),
  ];

  // A stored overview needs records of one size, even where a file leaves some frames out.
  const lengths = region
    ? (['r', 'z'] as const).map((axis) => Math.max(...grids.map((grid) => grid[axis].length)))
    : nodes;
  const [columns, rows] = lengths.map((length, axis) => coarseLength(length, strides[axis]));
  const size = recordBytes(columns, rows);
  const records = new Uint8Array(size * count);
  grids.forEach((grid, i) => {
    const range = spanOf(grid.values);
    const isWhole = strides[0] === 1 && strides[1] === 1;
    const coarse = isWhole ? grid : coarsen(grid, [columns, rows], range ?? [0, 0]);
    writeRecord(records.subarray(i * size, (i + 1) * size), coarse, range);
  });
  return { records, frameCount };
}
