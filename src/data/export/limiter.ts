import { areaOf, distance, type Point } from '../../geometry/polygon.ts';

/** Beyond this many parts, a wall is a set of tiles and not an outline. */
const MAX_JOINED_PARTS = 200;

const isClosed = (part: Point[]): boolean =>
  part.length > 3 && distance(part[0], part.at(-1)!) < 1e-6;

/** Joins open parts, each time with the one that has an end nearest to the chain's. */
function chain(parts: Point[][]): Point[] {
  const left = new Set(parts.slice(1));
  let [joined] = parts;
  while (left.size > 0) {
    const end = joined.at(-1)!;
    const gap = (part: Point[]): number =>
      Math.min(distance(end, part[0]), distance(end, part.at(-1)!));
    const next = [...left].reduce((a, b) => (gap(b) < gap(a) ? b : a));
    left.delete(next);
    joined = joined.concat(distance(end, next[0]) === gap(next) ? next : next.toReversed());
  }
  return joined;
}

/**
 * A G-EQDSK has one limiter outline, and a file may give it in parts. This lists the outlines that
 * it could be, smallest first.
 */
export function limiterOutlines(parts: Point[][]): Point[][] {
  const open = parts.filter((part) => !isClosed(part));
  const joined = open.length > 0 && open.length <= MAX_JOINED_PARTS ? [chain(open)] : [];
  return [...parts.filter(isClosed), ...joined]
    .filter((outline) => outline.length >= 3)
    .sort((a, b) => areaOf(a) - areaOf(b));
}
