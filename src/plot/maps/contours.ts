/**
 * Makes contours as geometry, for vector export and the layered view. A line is R, Z pairs in one
 * array.
 */
import { contours } from 'd3-contour';
import type { MapFrame } from '../../model/graphs/arrays.ts';
import { valueAt } from '../search.ts';
import { sampleAtIndex, valueExtent } from './field.ts';

type GridPoint = [i: number, j: number];

/**
 * The rings around the region at or above a level, in grid indices. d3-contour puts node i at i +
 * ½.
 */
function gridRings({ r, z, values, offset }: MapFrame, level: number): GridPoint[][] {
  const polygons = contours()
    .size([r.length, z.length])
    .contour(values as unknown as number[], level - offset).coordinates;
  return polygons.flat().map((ring) => ring.map(([x, y]): GridPoint => [x - 0.5, y - 0.5]));
}

const along = (axis: Float64Array, index: number): number =>
  valueAt(axis, Math.min(Math.max(index, 0), axis.length - 1));

/** The closed rings around the region at or above a level. They are filled by the even–odd rule. */
export function regionAbove(frame: MapFrame, level: number): number[][] {
  return gridRings(frame, level).map((ring) =>
    ring.flatMap(([i, j]) => [along(frame.r, i), along(frame.z, j)]),
  );
}

/**
 * The isolines of a level. They are the parts of its rings that run neither along the map's edge
 * nor around missing nodes.
 */
export function isolines(frame: MapFrame, level: number): number[][] {
  const { r, z } = frame;
  const [min, max] = valueExtent(frame);
  const tolerance = 1e-6 * (max - min) + 1e-14 * Math.abs(level);
  const isOnLevel = ([i, j]: GridPoint): boolean =>
    i >= 0 && i <= r.length - 1 && Math.abs(sampleAtIndex(frame, i, j) - level) <= tolerance;

  return gridRings(frame, level).flatMap((ring) => {
    // Starting at a break keeps the line through the ring's first point in one piece.
    const start = ring.findIndex((point) => !isOnLevel(point));
    const lines: number[][] = [[]];
    for (const point of start < 0 ? ring : [...ring.slice(start), ...ring.slice(1, start)]) {
      if (isOnLevel(point)) lines[lines.length - 1].push(along(r, point[0]), along(z, point[1]));
      else lines.push([]);
    }
    return lines.filter((line) => line.length >= 4);
  });
}
