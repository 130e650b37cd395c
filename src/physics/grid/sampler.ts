import { zeros } from '../numerics/zeros.ts';
import type { Grid } from './grid.ts';

/** A linear measure of a field on the grid: Σₖ weights[k] · field[nodes[k]]. */
export interface Stencil {
  nodes: Int32Array;
  weights: Float64Array;
}

export function applyStencil({ nodes, weights }: Stencil, field: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < nodes.length; k++) sum += weights[k] * field[nodes[k]];
  return sum;
}

/**
 * Writes the coefficients of 1, t, t² and t³ of the cubic between the middle two of six values, which
 * lie `stride` apart. Its end slopes are fourth-order differences.
 */
function fitCubic(
  values: Float64Array,
  first: number,
  stride: number,
  out: Float64Array,
  at: number,
): void {
  const below = values[first + stride];
  const start = values[first + 2 * stride];
  const end = values[first + 3 * stride];
  const above = values[first + 4 * stride];
  const startSlope = (values[first] - above + 8 * (end - below)) * (1 / 12);
  const endSlope = (below - values[first + 5 * stride] + 8 * (above - start)) * (1 / 12);
  const cubic = startSlope + endSlope - 2 * (end - start);
  out[at] = start;
  out[at + 1] = startSlope;
  out[at + 2] = end - start - startSlope - cubic;
  out[at + 3] = cubic;
}

/** The weights of those six values in the cubic's value at t, or in its slope there. */
function cubicWeights(t: number, isSlope: boolean): number[] {
  const s = 1 - t;
  const end = isSlope ? 6 * t * s : t * t * (3 - 2 * t);
  const start = isSlope ? -end : 1 - end;
  const a = (isSlope ? s * (1 - 3 * t) : t * s * s) / 12;
  const b = (isSlope ? t * (3 * t - 2) : -t * t * s) / 12;
  return [a, b - 8 * a, start - 8 * b, end + 8 * a, 8 * b - a, -b];
}

/** The cell of a position in cells. The two cells at each end continue the cubic of their neighbour. */
const cellOf = (position: number, count: number): number =>
  Math.min(Math.max(position | 0, 2), count - 4);

/** The second derivatives of a field in R and Z. */
export interface Hessian {
  rr: number;
  rz: number;
  zz: number;
}

/** Fourth-order interpolation on 6×6 nodes, with a continuous gradient. It is a bicubic in each cell. */
export class Sampler {
  /** ∂/∂R and ∂/∂Z at the last point. */
  gradientR = 0.5;
  gradientZ = 0.5;
  readonly #nr: number;
  readonly #nz: number;
  readonly #rMin: number = 0.5;
  readonly #zMin: number = 0.5;
  readonly #cellsPerR: number = 0.5;
  readonly #cellsPerZ: number = 0.5;
  /** The cubics in Z of the six columns of nodes around the last point. */
  readonly #columns = new Float64Array(24);
  /** The coefficient of uⁱ vʲ is at 4j + i, where u and v run from 0 to 1 across the cell in R and Z. */
  readonly #bicubic = new Float64Array(16);
  /** The cell of the last point, by the first of its 36 nodes, and the place in it. */
  #first = -1;
  #u = 0.5;
  #v = 0.5;

  constructor(grid: Grid) {
    this.#nr = grid.nr;
    this.#nz = grid.nz;
    this.#rMin = grid.rMin;
    this.#zMin = grid.zMin;
    this.#cellsPerR = 1 / grid.dr;
    this.#cellsPerZ = 1 / grid.dz;
  }

  at(field: Float64Array, r: number, z: number): number {
    this.#first = -1;
    return this.next(field, r, z);
  }

  /** The same as `at`, for a field that has not changed since the last point. It is faster within one cell. */
  next(field: Float64Array, r: number, z: number): number {
    const x = (r - this.#rMin) * this.#cellsPerR;
    const y = (z - this.#zMin) * this.#cellsPerZ;
    const i = cellOf(x, this.#nr);
    const j = cellOf(y, this.#nz);
    const first = (i - 2) * this.#nz + j - 2;
    if (first !== this.#first) this.#fitCell(field, first);
    const u = (this.#u = x - i);
    const v = (this.#v = y - j);
    const c = this.#bicubic;
    let value = 0;
    let byU = 0;
    let byV = 0;
    for (let at = 12; at >= 0; at -= 4) {
      byV = byV * v + value;
      value = value * v + c[at] + u * (c[at + 1] + u * (c[at + 2] + u * c[at + 3]));
      byU = byU * v + c[at + 1] + u * (2 * c[at + 2] + 3 * u * c[at + 3]);
    }
    this.gradientR = byU * this.#cellsPerR;
    this.gradientZ = byV * this.#cellsPerZ;
    return value;
  }

  /** The second derivatives at the last point. */
  hessian(): Hessian {
    const c = this.#bicubic;
    const u = this.#u;
    const v = this.#v;
    let value = 0;
    let byU = 0;
    let byV = 0;
    let byUU = 0;
    let byUV = 0;
    let byVV = 0;
    for (let at = 12; at >= 0; at -= 4) {
      byVV = byVV * v + 2 * byV;
      byUV = byUV * v + byU;
      byV = byV * v + value;
      value = value * v + c[at] + u * (c[at + 1] + u * (c[at + 2] + u * c[at + 3]));
      byU = byU * v + c[at + 1] + u * (2 * c[at + 2] + 3 * u * c[at + 3]);
      byUU = byUU * v + 2 * c[at + 2] + 6 * u * c[at + 3];
    }
    return {
      rr: byUU * this.#cellsPerR * this.#cellsPerR,
      rz: byUV * this.#cellsPerR * this.#cellsPerZ,
      zz: byVV * this.#cellsPerZ * this.#cellsPerZ,
    };
  }

  /** The value or a derivative at a point, as a measure that applies to any field. */
  stencil(r: number, z: number, measure: 'value' | 'r' | 'z'): Stencil {
    const x = (r - this.#rMin) * this.#cellsPerR;
    const y = (z - this.#zMin) * this.#cellsPerZ;
    const cellR = cellOf(x, this.#nr);
    const cellZ = cellOf(y, this.#nz);
    const alongR = cubicWeights(x - cellR, measure === 'r');
    const alongZ = cubicWeights(y - cellZ, measure === 'z');
    const scale = measure === 'r' ? this.#cellsPerR : measure === 'z' ? this.#cellsPerZ : 1;
    const stencil = { nodes: new Int32Array(36), weights: zeros(36) };
    for (let i = 0; i < 6; i++) {
      for (let j = 0; j < 6; j++) {
        stencil.nodes[6 * i + j] = (cellR - 2 + i) * this.#nz + cellZ - 2 + j;
        stencil.weights[6 * i + j] = scale * alongR[i] * alongZ[j];
      }
    }
    return stencil;
  }

  #fitCell(field: Float64Array, first: number): void {
    const columns = this.#columns;
    for (let i = 0; i < 6; i++) fitCubic(field, first + i * this.#nz, 1, columns, 4 * i);
    for (let j = 0; j < 4; j++) fitCubic(columns, j, 4, this.#bicubic, 4 * j);
    this.#first = first;
  }
}
