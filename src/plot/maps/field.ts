import { nice } from 'd3-array';
import type { Interval, MapFrame } from '../../model/graphs/arrays.ts';
import { drawable, extentOf } from '../axis/range.ts';
import { memoise } from '../memo.ts';
import type { Levels } from '../scene.ts';
import { fractionalIndex, valueAt } from '../search.ts';

export const valueExtent = memoise((frame: MapFrame): Interval => {
  if (frame.range) return frame.range;
  const [min, max] = extentOf(frame.values);
  return [min + frame.offset, max + frame.offset];
});

/** Chooses levels that end on round numbers, so that the colour bar seldom changes during play. */
export function levelsOver(extent: Interval, count: number, aboutZero: boolean): Levels {
  const size = Math.max(-extent[0], extent[1]);
  const [min, max] = drawable(aboutZero ? [-size, size] : extent);
  return { range: nice(min, max, 30), count };
}

/** The values between the bands. */
export function thresholds({ range: [min, max], count }: Levels): number[] {
  return Array.from({ length: count - 1 }, (_, i) => min + ((max - min) * (i + 1)) / count);
}

/**
 * Interpolates a map bilinearly at fractional indices along R and Z. The result is NaN outside the
 * map or beside a missing node.
 */
export function sampleAtIndex({ r, values, offset }: MapFrame, i: number, j: number): number {
  const row = Math.floor(j);
  const below = valueAt(values, row * r.length + i);
  if (j === row) return offset + below;
  return offset + below + (valueAt(values, (row + 1) * r.length + i) - below) * (j - row);
}

export function sample(frame: MapFrame, r: number, z: number): number {
  return sampleAtIndex(frame, fractionalIndex(frame.r, r), fractionalIndex(frame.z, z));
}
