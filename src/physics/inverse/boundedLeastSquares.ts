import type { Range } from '../machine/ratings.ts';
import { choleskyFactor, choleskySolve } from '../numerics/linearSystems.ts';
import { dot } from '../numerics/vectors.ts';

/** Minimises Σ (row · x − value)² + Σ (damping · x)² with each x in its range, by an active-set method. */
export class BoundedLeastSquares {
  readonly #columns: Float64Array[];
  readonly #normal: Float64Array[];
  readonly #ranges: Range[];

  /**
   * @param damping A positive number for each unknown.
   * @param ranges Each must contain zero.
   */
  constructor(rows: Float64Array[], damping: number[], ranges: Range[]) {
    const columns = damping.map((_, k) => Float64Array.from(rows, (row) => row[k]));
    this.#columns = columns;
    this.#ranges = ranges;
    this.#normal = columns.map((a, i) =>
      Float64Array.from(columns, (b, j) => dot(a, b) + (i === j ? damping[i] ** 2 : 0)),
    );
  }

  solve(values: Float64Array): Float64Array {
    const normal = this.#normal;
    const ranges = this.#ranges;
    const rhs = this.#columns.map((column) => dot(column, values));
    const x = new Float64Array(rhs.length);
    // Each pinned unknown has the sign of the direction in which it cannot move.
    const pinned = new Map<number, number>();
    for (let pass = 0; pass < 5 * x.length + 5; pass++) {
      const free = rhs.map((_, k) => k).filter((k) => !pinned.has(k));
      const move = Float64Array.from(free, (k) => rhs[k] - dot(normal[k], x));
      const lower = choleskyFactor(
        Float64Array.from(free.flatMap((i) => free.map((j) => normal[i][j]))),
        free.length,
      );
      if (!lower) break;
      choleskySolve(lower, move);
      const room = free.map((k, i) =>
        move[i] === 0
          ? Infinity
          : Math.max((ranges[k][move[i] > 0 ? 'max' : 'min'] - x[k]) / move[i], 0),
      );
      const fraction = Math.min(1, ...room);
      free.forEach((k, i) => (x[k] += fraction * move[i]));
      if (fraction < 1) {
        const blocked = room.indexOf(fraction);
        pinned.set(free[blocked], Math.sign(move[blocked]));
        continue;
      }
      const released = [...pinned].find(
        ([k, side]) => ranges[k].min < ranges[k].max && (rhs[k] - dot(normal[k], x)) * side < 0,
      );
      if (!released) break;
      pinned.delete(released[0]);
    }
    return x;
  }
}
