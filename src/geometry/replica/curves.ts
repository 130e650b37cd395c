/** A point of a drawing [mm], with x along R and y along Z. */

export interface Position {
  x: number;
  y: number;
}

export interface Vertex extends Position {
  /**
   * Whether this point bends its edge. The edge is then the quadratic Bézier curve that passes
   * through it at t = 0.5.
   */
  isCurveControl: boolean;
}

export interface Edge {
  /** The index of `start` in the outline. */
  index: number;
  start: Position;
  end: Position;
  through?: Position;
}

/** How far, in mm, a flattened curve may stray from the true one. */
export const FLATNESS = 0.005;
const MAX_PIECES = 2048;

export const corner = ({ x, y }: Position): Vertex => ({ x, y, isCurveControl: false });

export const gap = (a: Position, b: Position): number => Math.hypot(a.x - b.x, a.y - b.y);

export const along = (a: Position, b: Position, t: number): Position => ({
  x: a.x + t * (b.x - a.x),
  y: a.y + t * (b.y - a.y),
});

/** The edges of a closed outline, in which no two curve points are neighbours. */
export function edgesOf(points: readonly Vertex[]): Edge[] {
  const at = (index: number): Vertex => points[index % points.length];
  return points.flatMap((start, index): Edge[] => {
    if (start.isCurveControl) return [];
    const next = at(index + 1);
    return [
      next.isCurveControl
        ? { index, start, through: next, end: at(index + 2) }
        : { index, start, end: next },
    ];
  });
}

/** B(t) is the chord's point plus 4t(1 − t) times the bulge at the middle. */
export function pointOnEdge({ start, end, through }: Edge, t: number): Position {
  const onChord = along(start, end, t);
  if (!through) return onChord;
  const middle = along(start, end, 0.5);
  const weight = 4 * t * (1 - t);
  return {
    x: onChord.x + weight * (through.x - middle.x),
    y: onChord.y + weight * (through.y - middle.y),
  };
}

/**
 * Points along an edge, with its start and without its end. With n pieces the error is bulge / n².
 */
export function flattenEdge(edge: Edge, flatness = FLATNESS): Position[] {
  if (!edge.through) return [edge.start];
  const bulge = gap(edge.through, along(edge.start, edge.end, 0.5));
  // An even number keeps the curve point itself.
  const pieces = Math.min(MAX_PIECES, 2 * Math.max(1, Math.ceil(Math.sqrt(bulge / flatness) / 2)));
  return Array.from({ length: pieces }, (_, piece) => pointOnEdge(edge, piece / pieces));
}

export function flatten(points: readonly Vertex[], flatness = FLATNESS): readonly Position[] {
  if (!points.some(({ isCurveControl }) => isCurveControl)) return points;
  return edgesOf(points).flatMap((edge) => flattenEdge(edge, flatness));
}

/** The place on a segment that is nearest to `point`, as a fraction from 0 at `a` to 1 at `b`. */
export function nearestFraction(point: Position, a: Position, b: Position): number {
  const squared = (b.x - a.x) ** 2 + (b.y - a.y) ** 2;
  if (squared === 0) return 0;
  const t = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / squared;
  return Math.min(1, Math.max(0, t));
}

export const gapToSegment = (point: Position, a: Position, b: Position): number =>
  gap(point, along(a, b, nearestFraction(point, a, b)));

export function gapToPath(point: Position, path: readonly Position[]): number {
  let least = gap(point, path[0]);
  for (let i = 1; i < path.length; i++)
    least = Math.min(least, gapToSegment(point, path[i - 1], path[i]));
  return least;
}
