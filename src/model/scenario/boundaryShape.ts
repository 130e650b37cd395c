import { between, distance, type Point, type Polygon } from '../../geometry/polygon.ts';
import { toDigits } from '../../physics/numerics/rounding.ts';
import { clamp } from '../../physics/numerics/vectors.ts';
import { type FullShape, MAX_TRIANGULARITY } from './schema.ts';

/**
 * The outline's turn [rad] at its top or bottom is measured over this share of the minor radius on each
 * side. It is about π/2 at an X-point, and under 0.5 at a round tip.
 */
const CORNER = { reach: 0.1, turn: 0.85 };

/** The point that lies `length` along the outline from a vertex, forwards or backwards. */
function along(outline: Polygon, start: number, direction: 1 | -1, length: number): Point {
  const vertex = (k: number): Point => outline.at((start + direction * k) % outline.length)!;
  for (let k = 0, left = length; ; k++) {
    const edge = distance(vertex(k), vertex(k + 1));
    if (edge >= left) return between(vertex(k), vertex(k + 1), left / edge);
    left -= edge;
  }
}

function isCorner(outline: Polygon, tip: Point, minorRadius: number): boolean {
  const [before, after] = ([-1, 1] as const).map((direction) => {
    const [r, z] = along(outline, outline.indexOf(tip), direction, CORNER.reach * minorRadius);
    return Math.atan2(z - tip[1], r - tip[0]);
  });
  return Math.PI - Math.acos(Math.cos(after - before)) > CORNER.turn;
}

export const xPointsNamed = (upper: boolean, lower: boolean): FullShape['x_points'] =>
  upper ? (lower ? 'both' : 'upper') : lower ? 'lower' : 'none';

/** The D shape that has the same four extremes as a plasma's boundary. */
export function shapeOfBoundary(boundary: Polygon): FullShape {
  const furthest = (axis: 0 | 1, sign: number): Point =>
    boundary.reduce((best, point) => (sign * point[axis] > sign * best[axis] ? point : best));
  const inner = furthest(0, -1);
  const outer = furthest(0, 1);
  const bottom = furthest(1, -1);
  const top = furthest(1, 1);
  const r = (inner[0] + outer[0]) / 2;
  const a = (outer[0] - inner[0]) / 2;
  const toPlaces = (value: number): number => Number(value.toFixed(4)) + 0;
  const triangularity = ([tip]: Point): number =>
    toPlaces(clamp((r - tip) / a, -MAX_TRIANGULARITY, MAX_TRIANGULARITY));
  return {
    r: toPlaces(r),
    z: toPlaces((top[1] + bottom[1]) / 2),
    a: toPlaces(a),
    kappa: toDigits((top[1] - bottom[1]) / (2 * a), 4),
    delta_upper: triangularity(top),
    delta_lower: triangularity(bottom),
    x_points: xPointsNamed(isCorner(boundary, top, a), isCorner(boundary, bottom, a)),
  };
}
