/** These functions work on lines that are held as R, Z pairs in one array. */
import type { Series } from '../../model/graphs/arrays.ts';

/** Splits a series at its missing points. */
export function piecesOf({ x, y }: Series): number[][] {
  const pieces: number[][] = [[]];
  for (const [i, r] of x.entries()) {
    if (Number.isFinite(r + y[i])) pieces[pieces.length - 1].push(r, y[i]);
    else pieces.push([]);
  }
  return pieces.filter(({ length }) => length > 0);
}

export function pointsOf(line: number[]): [r: number, z: number][] {
  return Array.from({ length: line.length / 2 }, (_, i) => [line[2 * i], line[2 * i + 1]]);
}

export function isClosed(line: number[]): boolean {
  const last = line.length - 2;
  return last >= 6 && Math.hypot(line[0] - line[last], line[1] - line[last + 1]) < 1e-6;
}

/** The area that a line encloses [m²]. It is positive when the line runs anticlockwise. */
export function signedArea(line: number[]): number {
  const points = pointsOf(line);
  return points.reduce((sum, [r, z], i) => {
    const [nextR, nextZ] = points[(i + 1) % points.length];
    return sum + (r * nextZ - nextR * z) / 2;
  }, 0);
}
