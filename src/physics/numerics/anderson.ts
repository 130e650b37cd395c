import { RowTable } from '../kernels/rowTable.ts';
import { choleskyFactor, choleskySolve } from './linearSystems.ts';
import { addScaled, indicesUpTo } from './vectors.ts';

const DEPTH = 10;
/** The relative damping of the normal equations, whose columns become nearly parallel. */
const DAMPING = 1e-9;
const SLOTS = indicesUpTo(DEPTH);

/**
 * Anderson acceleration of x = g(x) (Walker and Ni, SIAM J. Numer. Anal. 49, 2011). It also
 * converges to fixed points that repel the plain iteration, as that of an elongated plasma does.
 */
export class Anderson {
  readonly #residualChanges: RowTable;
  readonly #imageChanges: RowTable;
  readonly #gram = new Float64Array(DEPTH * DEPTH);
  readonly #residual: Float64Array;
  readonly #image: Float64Array;
  #stored = 0;
  #hasPrevious = false;

  constructor(size: number) {
    this.#residualChanges = new RowTable(DEPTH, size);
    this.#imageChanges = new RowTable(DEPTH, size);
    this.#residual = new Float64Array(size);
    this.#image = new Float64Array(size);
  }

  /**
   * Starts on a new map. If it is `similar` to the last, as from one time step to the next, the
   * differences already gathered still describe its Jacobian, and save most of the iterations.
   */
  restart(similar: boolean): void {
    this.#hasPrevious = false;
    if (!similar) this.#stored = 0;
  }

  /** Overwrites `x` with the next iterate, given `image` = g(x). */
  advance(x: Float64Array, image: Float64Array): void {
    this.#record(x, image);
    const used = SLOTS.subarray(0, Math.min(this.#stored, DEPTH));
    const weights = used.length > 0 ? this.#leastSquares(used) : undefined;
    x.set(image);
    if (!weights) {
      this.#stored = 0;
      return;
    }
    addScaled(x, -1, this.#imageChanges.combine(used, weights));
  }

  #record(x: Float64Array, image: Float64Array): void {
    const slot = this.#stored % DEPTH;
    const residual = this.#residual;
    const previous = this.#image;
    if (this.#hasPrevious) {
      const residualChange = this.#residualChanges.row(slot);
      const imageChange = this.#imageChanges.row(slot);
      for (let k = 0; k < x.length; k++) {
        const next = image[k] - x[k];
        residualChange[k] = next - residual[k];
        residual[k] = next;
        imageChange[k] = image[k] - previous[k];
      }
      this.#stored++;
      const used = SLOTS.subarray(0, Math.min(this.#stored, DEPTH));
      const products = this.#residualChanges.dot(used, residualChange);
      for (let k = 0; k < used.length; k++) {
        this.#gram[slot * DEPTH + k] = this.#gram[k * DEPTH + slot] = products[k];
      }
    } else for (let k = 0; k < x.length; k++) residual[k] = image[k] - x[k];
    previous.set(image);
    this.#hasPrevious = true;
  }

  #leastSquares(used: Int32Array): Float64Array | undefined {
    const n = used.length;
    const matrix = new Float64Array(n * n);
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < n; j++) matrix[i * n + j] = this.#gram[i * DEPTH + j];
      matrix[i * n + i] *= 1 + DAMPING;
    }
    const lower = choleskyFactor(matrix, n);
    if (!lower) return undefined;
    const weights = this.#residualChanges.dot(used, this.#residual).slice();
    choleskySolve(lower, weights);
    return weights;
  }
}
