import type { Interval, MapFrame } from '../../model/graphs/arrays.ts';
import { coarsen } from '../../model/maps/coarsen.ts';
import type { PlotArea } from '../figure/primitives.ts';
import { memoise } from '../memo.ts';
import { indicesWithin } from '../search.ts';
import { valueExtent } from './field.ts';

/** A map of fewer nodes than this is cheaper to upload whole than to cut again for each pan. */
const MIN_CROPPED_NODES = 300 * 300;

/** Returns the first and the end of the nodes that cover a range, and how many the pixels can show. */
function partInView(
  axis: Float64Array,
  range: Interval,
  pixels: number,
  maxNodes: number,
): number[] {
  const [first, end] = indicesWithin(axis, range);
  const from = Math.max(0, Math.min(first - 1, axis.length - 2));
  const to = Math.min(axis.length, Math.max(end + 1, from + 2));
  const covered = (pixels * (axis[to - 1] - axis[from])) / (range[1] - range[0]);
  return [from, to, Math.max(2, Math.min(to - from, Math.floor(covered) + 1, maxNodes))];
}

const reduced = memoise((frame: MapFrame, ...parts: number[]): MapFrame => {
  const [left, right, columns, bottom, top, rows] = parts;
  const r = frame.r.subarray(left, right);
  const z = frame.z.subarray(bottom, top);
  let { values } = frame;
  if (r.length * z.length < values.length) {
    values = new Float32Array(r.length * z.length);
    for (let j = 0; j < z.length; j++) {
      const row = (bottom + j) * frame.r.length;
      values.set(frame.values.subarray(row + left, row + right), j * r.length);
    }
  }
  if (columns === r.length && rows === z.length) return { ...frame, r, z, values };
  const coarse = coarsen({ r, z, values }, [columns, rows], valueExtent(frame));
  return { ...frame, ...coarse, values: new Float32Array(coarse.values) };
});

/**
 * Returns the part of a map that is in view, with at most a node for each pixel. The shader samples
 * each pixel once, so it would miss a hot cell that is smaller than that.
 */
export function forPixels(
  frame: MapFrame,
  area: PlotArea,
  ratio: number,
  maxNodes: number,
): MapFrame {
  const across = partInView(frame.r, area.x.range, area.rect.width * ratio, maxNodes);
  const up = partInView(frame.z, area.y.range, area.rect.height * ratio, maxNodes);
  const isSmall =
    frame.r.length * frame.z.length < MIN_CROPPED_NODES &&
    Math.max(frame.r.length, frame.z.length) <= maxNodes;
  const isResolved = [across, up].every(([from, to, shown]) => shown === to - from);
  return isSmall && isResolved ? frame : reduced(frame, ...across, ...up);
}
