/** [R, Z] in the poloidal plane. */
export type Point = readonly [number, number];

/** A closed outline. Its first point need not be repeated. */
export type Polygon = readonly Point[];

export interface Bounds {
  rMin: number;
  rMax: number;
  zMin: number;
  zMax: number;
}

export function boundsOf(points: readonly Point[]): Bounds {
  const bounds = { rMin: Infinity, rMax: -Infinity, zMin: Infinity, zMax: -Infinity };
  for (const [r, z] of points) {
    bounds.rMin = Math.min(bounds.rMin, r);
    bounds.rMax = Math.max(bounds.rMax, r);
    bounds.zMin = Math.min(bounds.zMin, z);
    bounds.zMax = Math.max(bounds.zMax, z);
  }
  return bounds;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The point at `fraction` of the way from `a` to `b`. */
export const between = (a: Point, b: Point, fraction: number): Point => [
  a[0] + fraction * (b[0] - a[0]),
  a[1] + fraction * (b[1] - a[1]),
];

/**
 * Whether a point lies inside a polygon, by the even-odd rule. A point on the outline may fall on
 * either side.
 */
export function contains(polygon: Polygon, r: number, z: number): boolean {
  let inside = false;
  let a = polygon[polygon.length - 1];
  for (const b of polygon) {
    if (a[1] > z !== b[1] > z && r < a[0] + ((z - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

export function areaOf(polygon: Polygon): number {
  let twice = 0;
  let a = polygon[polygon.length - 1];
  for (const b of polygon) {
    twice += a[0] * b[1] - b[0] * a[1];
    a = b;
  }
  return Math.abs(twice) / 2;
}

/** The same outline with its corners kept and no side longer than `spacing`, or of zero length. */
export function subdivide(polygon: Polygon, spacing: number): Point[] {
  return polygon.flatMap((start, k) => {
    const end = polygon[(k + 1) % polygon.length];
    const pieces = Math.ceil(distance(start, end) / spacing);
    return Array.from({ length: pieces }, (_, piece) => between(start, end, piece / pieces));
  });
}

/** The distance from a point, inside or outside, to the nearest point of an outline. */
export const distanceToOutline = (polygon: Polygon, point: Point): number =>
  distance(point, nearestOnOutline(polygon, point));

export function nearestOnOutline(polygon: Polygon, point: Point): Point {
  let least = Infinity;
  let nearest: Point = [Infinity, Infinity];
  let a = polygon[polygon.length - 1];
  for (const b of polygon) {
    const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const foot = between(a, b, Math.min(Math.max(along / distance(a, b) ** 2 || 0, 0), 1));
    const away = distance(point, foot);
    if (away < least) {
      least = away;
      nearest = foot;
    }
    a = b;
  }
  return nearest;
}
