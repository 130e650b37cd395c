import { choleskyFactor, choleskySolve } from '../numerics/linearSystems.ts';
import { dot } from '../numerics/vectors.ts';

/** Minimises Σ (row · x − value)² + Σ (damping · x)² for |x| ≤ limits, by an active-set method. */
export class BoundedLeastSquares {
  readonly #columns: Float64Array[];
  readonly #normal: Float64Array[];
  readonly #limits: number[];

  /** @param damping A positive number for each unknown. */
  constructor(rows: Float64Array[], damping: number[], limits: number[]) {
    const columns = damping.map((_, k) => Float64Array.from(rows, (row) => row[k]));
    this.#columns = columns;
    this.#limits = limits;
    this.#normal = columns.map((a, i) =>
      Float64Array.from(columns, (b, j) => dot(a, b) + (i === j ? damping[i] ** 2 : 0)),
    );
  }

  solve(values: Float64Array): Float64Array {
    const normal = this.#normal;
    const limits = this.#limits;
    const rhs = this.#columns.map((column) => dot(column, values));
    const x = new Float64Array(rhs.length);
    const pinned = new Set<number>();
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
        move[i] === 0 ? Infinity : Math.max((Math.sign(move[i]) * limits[k] - x[k]) / move[i], 0),
      );
      const fraction = Math.min(1, ...room);
      free.forEach((k, i) => (x[k] += fraction * move[i]));
      if (fraction < 1) {
        pinned.add(free[room.indexOf(fraction)]);
        continue;
      }
      const released = [...pinned].find((k) => (rhs[k] - dot(normal[k], x)) * x[k] < 0);
      if (released === undefined) break;
      pinned.delete(released);
    }
    return x;
  }
}
