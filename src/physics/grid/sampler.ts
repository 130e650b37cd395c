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

/** Cubic Hermite weights of nodes −2 … 3, whose end slopes are fourth-order differences. */
function spread(
  out: Float64Array,
  start: number,
  end: number,
  startSlope: number,
  endSlope: number,
): void {
  const a = startSlope * (1 / 12);
  const b = endSlope * (1 / 12);
  out[0] = a;
  out[1] = b - 8 * a;
  out[2] = start - 8 * b;
  out[3] = end + 8 * a;
  out[4] = 8 * b - a;
  out[5] = -b;
}

/** The weights of the interpolation along one direction of the grid. */
class AxisWeights {
  first = 0;
  readonly value = new Float64Array(6);
  readonly slope = new Float64Array(6);
  readonly curvature = new Float64Array(6);
  /** The position within the cell, from 0 to 1. */
  t = 0.5;
  readonly perMetre: number;
  readonly #origin: number;
  readonly #lastCell: number;

  constructor(origin: number, spacing: number, count: number) {
    this.#origin = origin;
    this.perMetre = 1 / spacing;
    this.#lastCell = count - 4;
  }

  /** Finds the cell of a coordinate, and leaves the weights as they are. */
  locate(x: number): void {
    const position = (x - this.#origin) * this.perMetre;
    // The two cells at each end continue the cubic of their neighbour.
    const cell = Math.min(Math.max(position | 0, 2), this.#lastCell);
    this.first = cell - 2;
    this.t = position - cell;
  }

  moveTo(x: number): void {
    this.locate(x);
    this.updateWeights();
  }

  updateWeights(): void {
    const { t, perMetre } = this;
    const s = 1 - t;
    const end = t * t * (3 - 2 * t);
    const rise = 6 * t * s * perMetre;
    spread(this.value, 1 - end, end, t * s * s, -t * t * s);
    spread(this.slope, -rise, rise, s * (1 - 3 * t) * perMetre, t * (3 * t - 2) * perMetre);
  }

  updateCurvature(): void {
    const { t } = this;
    const scale = this.perMetre ** 2;
    const bend = (6 - 12 * t) * scale;
    spread(this.curvature, -bend, bend, (6 * t - 4) * scale, (6 * t - 2) * scale);
  }
}

/** The second derivatives of a field in R and Z. */
export interface Hessian {
  rr: number;
  rz: number;
  zz: number;
}

/** Fourth-order interpolation on 6×6 nodes, with a continuous gradient. */
export class Sampler {
  /** ∂/∂R and ∂/∂Z at the point last passed to `at`. */
  gradientR = 0.5;
  gradientZ = 0.5;
  readonly #nz: number;
  readonly #radial: AxisWeights;
  readonly #vertical: AxisWeights;

  constructor(grid: Grid) {
    this.#nz = grid.nz;
    this.#radial = new AxisWeights(grid.rMin, grid.dr, grid.nr);
    this.#vertical = new AxisWeights(grid.zMin, grid.dz, grid.nz);
  }

  at(field: Float64Array, r: number, z: number): number {
    const radial = this.#radial;
    const vertical = this.#vertical;
    const nz = this.#nz;
    radial.moveTo(r);
    vertical.locate(z);
    let value = 0;
    let gradientR = 0;
    let gradientZ = 0;
    // Each column is a cubic, from its two inner values and their slopes. That takes fewer products than 12 weights.
    const { t, perMetre } = vertical;
    for (let i = 0, node = radial.first * nz + vertical.first; i < 6; i++, node += nz) {
      const below = field[node + 1];
      const start = field[node + 2];
      const end = field[node + 3];
      const above = field[node + 4];
      const startSlope = (field[node] - above + 8 * (end - below)) * (1 / 12);
      const endSlope = (below - field[node + 5] + 8 * (above - start)) * (1 / 12);
      const cubic = startSlope + endSlope - 2 * (end - start);
      const square = end - start - startSlope - cubic;
      const column = start + t * (startSlope + t * (square + t * cubic));
      const columnSlope = startSlope + t * (2 * square + 3 * t * cubic);
      value += radial.value[i] * column;
      gradientR += radial.slope[i] * column;
      gradientZ += radial.value[i] * columnSlope;
    }
    this.gradientR = gradientR;
    this.gradientZ = gradientZ * perMetre;
    return value;
  }

  /** The second derivatives at the point last passed to `at`. */
  hessian(field: Float64Array): Hessian {
    const radial = this.#radial;
    const vertical = this.#vertical;
    radial.updateCurvature();
    vertical.updateWeights();
    vertical.updateCurvature();
    return {
      rr: this.#contract(field, radial.curvature, vertical.value),
      rz: this.#contract(field, radial.slope, vertical.slope),
      zz: this.#contract(field, radial.value, vertical.curvature),
    };
  }

  /** The value or a derivative at a point, as a measure that applies to any field. */
  stencil(r: number, z: number, measure: 'value' | 'r' | 'z'): Stencil {
    const radial = this.#radial;
    const vertical = this.#vertical;
    radial.moveTo(r);
    vertical.moveTo(z);
    const alongR = measure === 'r' ? radial.slope : radial.value;
    const alongZ = measure === 'z' ? vertical.slope : vertical.value;
    const stencil = { nodes: new Int32Array(36), weights: new Float64Array(36) };
    for (let i = 0; i < 6; i++) {
      for (let j = 0; j < 6; j++) {
        stencil.nodes[6 * i + j] = (radial.first + i) * this.#nz + vertical.first + j;
        stencil.weights[6 * i + j] = alongR[i] * alongZ[j];
      }
    }
    return stencil;
  }

  #contract(field: Float64Array, alongR: Float64Array, alongZ: Float64Array): number {
    const first = this.#radial.first * this.#nz + this.#vertical.first;
    let sum = 0;
    for (let i = 0; i < 6; i++) {
      for (let j = 0; j < 6; j++) sum += alongR[i] * alongZ[j] * field[first + i * this.#nz + j];
    }
    return sum;
  }
}
