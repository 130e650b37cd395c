import type { Range } from '../machine/ratings.ts';
import { choleskyFactor, choleskySolve } from '../numerics/linearSystems.ts';
import { dot } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';

function columnOf(rows: Float64Array[], k: number): Float64Array {
  const column = zeros(rows.length);
  for (let row = 0; row < rows.length; row++) column[row] = rows[row][k];
  return column;
}

/** Minimises Σ (row · x − value)² + Σ (damping · x)² with each x in its range, by an active-set method. */
export class BoundedLeastSquares {
  readonly #columns: Float64Array[] = [];
  readonly #normal: Float64Array[] = [];
  readonly #ranges: Range[];

  /**
   * @param damping A positive number for each unknown.
   * @param ranges Each must contain zero.
   */
  constructor(rows: Float64Array[], damping: number[], ranges: Range[]) {
    const columns = this.#columns;
    const normal = this.#normal;
    this.#ranges = ranges;
    for (let i = 0; i < damping.length; i++) {
      columns.push(columnOf(rows, i));
      normal.push(zeros(damping.length));
      for (let j = 0; j <= i; j++) normal[i][j] = normal[j][i] = dot(columns[i], columns[j]);
      normal[i][i] += damping[i] ** 2;
    }
  }

  solve(values: Float64Array): Float64Array {
    const normal = this.#normal;
    const ranges = this.#ranges;
    const rhs = this.#columns.map((column) => dot(column, values));
    const x = new Float64Array(rhs.length);
    // Each pinned unknown has the sign of the direction in which it cannot move.
    const pinned = new Map<number, number>();
    for (let pass = 0; pass < 5 * x.length + 5; pass++) {
      const free = [...rhs.keys()].filter((k) => !pinned.has(k));
      const move = this.#bestMove(free, rhs, x);
      if (!move) break;
      const room = free.map((k, i) =>
        move[i] === 0
          ? Infinity
          : Math.max(((move[i] > 0 ? ranges[k].max : ranges[k].min) - x[k]) / move[i], 0),
      );
      const fraction = Math.min(1, ...room);
      for (let i = 0; i < free.length; i++) x[free[i]] += fraction * move[i];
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

  /** The move of the `free` unknowns from `x` to their minimum, whatever their ranges are. */
  #bestMove(free: number[], rhs: number[], x: Float64Array): Float64Array | undefined {
    const count = free.length;
    const matrix = zeros(count * count);
    const move = zeros(count);
    for (let i = 0; i < count; i++) {
      const row = this.#normal[free[i]];
      for (let j = 0; j < count; j++) matrix[i * count + j] = row[free[j]];
      move[i] = rhs[free[i]] - dot(row, x);
    }
    const factors = choleskyFactor(matrix, count);
    if (!factors) return undefined;
    choleskySolve(factors, move);
    return move;
  }
}
