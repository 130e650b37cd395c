import { zeros } from '../numerics/zeros.ts';

/** Row `k` of a tridiagonal system. */
export type Row = Record<'k' | 'lower' | 'diagonal' | 'upper' | 'rhs', number>;

/** What flows into the cell of a row, less what the cell stores, at the solution `x`. */
export const surplusOf = ({ k, lower, diagonal, upper, rhs }: Row, x: Float64Array): number =>
  rhs - lower * x[k - 1] - diagonal * x[k] - (k + 1 < x.length ? upper * x[k + 1] : 0);

/** The linear system lower[k] x[k − 1] + diagonal[k] x[k] + upper[k] x[k + 1] = rhs[k]. */
export class Tridiagonal {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly diagonal: Float64Array;
  readonly rhs: Float64Array;

  constructor(diagonal: Float64Array, rhs: Float64Array) {
    this.lower = zeros(rhs.length);
    this.upper = zeros(rhs.length);
    this.diagonal = diagonal;
    this.rhs = rhs;
  }

  /** Adds a flow from row k to row k + 1 of outwards · x[k] − inwards · x[k + 1] + known. */
  addFlow(k: number, outwards: number, inwards: number, known = 0): void {
    this.diagonal[k] += outwards;
    this.upper[k] -= inwards;
    this.rhs[k] -= known;
    this.lower[k + 1] -= outwards;
    this.diagonal[k + 1] += inwards;
    this.rhs[k + 1] += known;
  }

  /** Holds x[k] at a value. The row that this replaces then says what the holding took away. */
  fix(k: number, value: number): Row {
    const { lower, diagonal, upper, rhs } = this;
    const row = { k, lower: lower[k], diagonal: diagonal[k], upper: upper[k], rhs: rhs[k] };
    lower[k] = 0;
    upper[k] = 0;
    diagonal[k] = 1;
    rhs[k] = value;
    return row;
  }

  /** Solves the system by Thomas's algorithm, which overwrites its coefficients. */
  solve(): Float64Array {
    const { lower, upper, diagonal, rhs } = this;
    const last = rhs.length - 1;
    for (let k = 1; k <= last; k++) {
      const factor = lower[k] / diagonal[k - 1];
      diagonal[k] -= factor * upper[k - 1];
      rhs[k] -= factor * rhs[k - 1];
    }
    rhs[last] /= diagonal[last];
    for (let k = last - 1; k >= 0; k--) rhs[k] = (rhs[k] - upper[k] * rhs[k + 1]) / diagonal[k];
    return rhs;
  }
}

/**
 * Solves two systems in which row k of `a` also has the term aFromB[k] · y[k], and row k of `b` has
 * bFromA[k] · x[k]: the same algorithm on 2×2 blocks.
 */
export function solveCoupled(
  a: Tridiagonal,
  b: Tridiagonal,
  aFromB: Float64Array,
  bFromA: Float64Array,
): { x: Float64Array; y: Float64Array } {
  const x = a.rhs;
  const y = b.rhs;
  const last = x.length - 1;
  // Each block is replaced by its inverse.
  const m00 = a.diagonal;
  const m01 = aFromB;
  const m10 = bFromA;
  const m11 = b.diagonal;
  for (let k = 0; k <= last; k++) {
    if (k > 0) {
      const j = k - 1;
      m00[k] -= a.lower[k] * m00[j] * a.upper[j];
      m01[k] -= a.lower[k] * m01[j] * b.upper[j];
      m10[k] -= b.lower[k] * m10[j] * a.upper[j];
      m11[k] -= b.lower[k] * m11[j] * b.upper[j];
      x[k] -= a.lower[k] * (m00[j] * x[j] + m01[j] * y[j]);
      y[k] -= b.lower[k] * (m10[j] * x[j] + m11[j] * y[j]);
    }
    const scale = 1 / (m00[k] * m11[k] - m01[k] * m10[k]);
    const first = m00[k];
    m00[k] = scale * m11[k];
    m11[k] = scale * first;
    m01[k] *= -scale;
    m10[k] *= -scale;
  }
  for (let k = last; k >= 0; k--) {
    const u = k < last ? x[k] - a.upper[k] * x[k + 1] : x[k];
    const v = k < last ? y[k] - b.upper[k] * y[k + 1] : y[k];
    x[k] = m00[k] * u + m01[k] * v;
    y[k] = m10[k] * u + m11[k] * v;
  }
  return { x, y };
}
