/** Prepares a map for the fragment shader. */
import type { MapFrame } from '../../model/graphs/arrays.ts';
import { borrowValues } from '../../model/maps/overview.ts';
import { pixelMapper, toValue, type Scale } from '../axis/scale.ts';
import { memoise } from '../memo.ts';
import type { Levels } from '../scene.ts';
import { fractionalIndex } from '../search.ts';

const MISSING = -1e30;

/**
 * Writes each cell's four bilinear terms side by side, so that one fetch serves a pixel. They are
 * measured in bands above the lowest level. Returns whether any cell is missing.
 */
export function packCells(frame: MapFrame, { range, count }: Levels, into: Float32Array): boolean {
  const { r, z, offset } = frame;
  const values = borrowValues(frame);
  const origin = range[0] - offset;
  const perUnit = count / (range[1] - range[0]);
  const width = r.length;
  let at = 0;
  let hasGaps = false;
  for (let row = 0; row < (z.length - 1) * width; row += width) {
    let lowLeft = (values[row] - origin) * perUnit;
    let highLeft = (values[row + width] - origin) * perUnit;
    for (let node = row + 1; node < row + width; node++) {
      const lowRight = (values[node] - origin) * perUnit;
      const highRight = (values[node + width] - origin) * perUnit;
      const twist = highRight - highLeft - (lowRight - lowLeft);
      if (Number.isFinite(twist)) {
        into[at] = lowLeft;
        into[at + 1] = lowRight - lowLeft;
        into[at + 2] = highLeft - lowLeft;
        into[at + 3] = twist;
      } else {
        into[at] = MISSING;
        into[at + 1] = into[at + 2] = into[at + 3] = 0;
        hasGaps = true;
      }
      at += 4;
      lowLeft = lowRight;
      highLeft = highRight;
    }
  }
  return hasGaps;
}

export const isEven = memoise((axis: Float64Array): boolean => {
  const step = (axis[axis.length - 1] - axis[0]) / (axis.length - 1);
  return axis.every((value, i) => Math.abs(value - axis[0] - i * step) <= 1e-4 * step);
});

/** The whole device pixels that an axis covers, from its low end to its high end. */
export interface Cover {
  from: number;
  to: number;
  /** The fractional index at a device pixel coordinate, computed in float64. */
  indexAt: (pixel: number) => number;
}

export function coverOf(
  axis: Float64Array,
  scale: Scale,
  ratio: number,
  start: number,
  length: number,
): Cover {
  const first = axis[0];
  const last = axis[axis.length - 1];
  const [from, to] = [first, last]
    .map(pixelMapper(scale))
    .map((pixel) => Math.min(Math.max(Math.round(pixel * ratio), start), start + length));
  const indexAt = (pixel: number): number =>
    fractionalIndex(axis, Math.min(Math.max(toValue(scale, pixel / ratio), first), last));
  return { from, to, indexAt };
}

/**
 * Makes the lookup texture of an uneven axis. It has a texel for each covered pixel, with the
 * pixel's fractional index and the change of that index across the pixel.
 */
export function indexLookup({ from, to, indexAt }: Cover): Float32Array {
  const direction = Math.sign(to - from);
  const texels = new Float32Array(4 * Math.abs(to - from));
  for (let k = 0; 4 * k < texels.length; k++) {
    const edge = from + direction * k;
    texels[4 * k] = indexAt(edge + direction / 2);
    texels[4 * k + 1] = indexAt(edge + direction) - indexAt(edge);
  }
  return texels;
}
