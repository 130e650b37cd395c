/** Reduces a map to fewer nodes, in a way that keeps its hot spots and its gaps visible. */
import type { Interval } from '../graphs/arrays.ts';

/** The value at `r[i]`, `z[j]` is `values[j * r.length + i]`. */
export interface NodeGrid {
  r: Float64Array;
  z: Float64Array;
  values: Float32Array | Float64Array;
}

/** A block's extreme stands for it if that sticks out by this share of the map's range. */
const MIN_SPIKE = 0.01;
/** So it does if the block spans this share of the range, as a pair of nodes with one spike does. */
const MIN_STEEP_SPAN = 0.25;

/** A smooth map changes by less than this share of its range between a node and the next. */
const MAX_SMOOTH_STEP = 0.05;

interface CoarseAxis {
  /** The new nodes are spread evenly over the old indices, so an even axis stays even. */
  places: Float64Array;
  /** New node `k` stands for the old nodes from `starts[k]` up to `starts[k + 1]`. */
  starts: Uint32Array;
}

function coarseAxis(length: number, wanted: number): CoarseAxis {
  const count = Math.min(length, Math.max(2, wanted));
  const places = Float64Array.from(
    { length: count },
    (_, k) => (k * (length - 1)) / Math.max(1, count - 1),
  );
  const starts = Uint32Array.from({ length: count + 1 }, (_, k) => {
    if (k === count) return length;
    return k === 0 ? 0 : Math.floor((places[k - 1] + places[k]) / 2) + 1;
  });
  return { places, starts };
}

/** Interpolates at a fractional index. A whole index does not touch its neighbour, which may be missing. */
function along(values: NodeGrid['values'], place: number, offset = 0): number {
  const at = Math.floor(place);
  const below = values[offset + at];
  return at === place ? below : below + (values[offset + at + 1] - below) * (place - at);
}

function interpolated({ r, values }: NodeGrid, column: number, row: number): number {
  const at = Math.floor(row);
  const below = along(values, column, at * r.length);
  return at === row
    ? below
    : below + (along(values, column, (at + 1) * r.length) - below) * (row - at);
}

/**
 * Each new node has the map's value at its place, unless the block of old nodes that it stands for
 * holds a spike or a gap. `range` is that of the whole map, and sets how far a spike must stick out.
 */
export function coarsen(
  grid: NodeGrid,
  nodes: number[],
  range: Interval,
): NodeGrid & { values: Float64Array } {
  const { r, z, values } = grid;
  const columns = coarseAxis(r.length, nodes[0]);
  const rows = coarseAxis(z.length, nodes[1]);
  const width = columns.places.length;
  const coarse = new Float64Array(width * rows.places.length);
  const span = range[1] - range[0];
  /** The value of the last block that was smooth. */
  let level = (range[0] + range[1]) / 2;
  for (let j = 0; j < rows.places.length; j++) {
    const bottom = rows.starts[j];
    const top = rows.starts[j + 1];
    for (let i = 0; i < width; i++) {
      const left = columns.starts[i];
      const right = columns.starts[i + 1];
      let min = Infinity;
      let max = -Infinity;
      let sum = 0;
      let count = 0;
      for (let row = bottom * r.length; row < top * r.length; row += r.length) {
        for (let at = row + left; at < row + right; at++) {
          const value = values[at];
          if (Number.isNaN(value)) continue;
          if (value < min) min = value;
          if (value > max) max = value;
          sum += value;
          count++;
        }
      }
      // On an even slope the mean lies midway between the extremes. A spike draws one of them away.
      const lean = (min + max) / 2 - sum / count;
      let value = NaN;
      if (Math.abs(lean) > MIN_SPIKE * span) value = lean > 0 ? max : min;
      else if (max - min > MIN_STEEP_SPAN * span) value = max - level > level - min ? max : min;
      else if (count === (right - left) * (top - bottom)) {
        const between = interpolated(grid, columns.places[i], rows.places[j]);
        // A spike or a gap next door belongs to that block alone.
        const isOwn = Math.abs(between - sum / count) <= max - min + MAX_SMOOTH_STEP * span;
        value = isOwn ? between : sum / count;
        level = value;
      }
      coarse[j * width + i] = value;
    }
  }
  return {
    r: columns.places.map((place) => along(r, place)),
    z: rows.places.map((place) => along(z, place)),
    values: coarse,
  };
}
