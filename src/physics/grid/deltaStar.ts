import { MU0 } from '../constants.ts';
import { kernelMemory, type Kernels, padded } from '../kernels/kernelMemory.ts';
import { tabulate } from '../numerics/vectors.ts';
import type { Grid } from './grid.ts';
import type { Stencil } from './sampler.ts';

/** The compact scheme's average over three nodes, 1 + δ²/12, and the second difference δ². */
const AVERAGE = [1 / 12, 10 / 12, 1 / 12];
const DIFFERENCE = [1, -2, 1];

/**
 * Solves Δ*ψ = −μ₀RJ to fourth order, given ψ on the edge of the grid.
 *
 * With ψ = √R u the equation is ∂²u/∂R² + ∂²u/∂Z² − V u = −μ₀√R J, where V = 3/(4R²). Its compact
 * nine-point form separates: a sine transform in Z leaves one tridiagonal system in R for each mode.
 */
export class DeltaStar {
  readonly #grid: Grid;
  /** The row length of the work arrays, which hold the interior nodes. */
  readonly #width: number;
  readonly #kernels: Kernels;
  readonly #sines: Float64Array;
  readonly #nodal: Float64Array;
  readonly #modal: Float64Array;
  readonly #rootR: Float64Array;
  /**
   * The factors of the tridiagonal systems. The reciprocal pivots include the norm of the sine
   * transform.
   */
  readonly #lower: Float64Array;
  readonly #upper: Float64Array;
  readonly #inversePivot: Float64Array;
  /** How each edge node enters the equations of its interior neighbours. */
  readonly #edgeTerms: { node: number; equation: number; weight: number }[] = [];
  readonly #source: Float64Array;
  readonly #sourcePerAmpere: Float64Array;

  constructor(grid: Grid) {
    const { nr, nz } = grid;
    this.#grid = grid;
    this.#width = padded(nz - 2);
    const size = padded(nr - 2) * this.#width;
    const memory = kernelMemory({
      sines: this.#width ** 2,
      nodal: size,
      modal: size,
      lower: size,
      upper: size,
      inversePivot: size,
      // The padding of the last row is read too.
      source: nr * nz + 4,
    });
    this.#kernels = memory.kernels;
    this.#sines = memory.sines;
    this.#nodal = memory.nodal;
    this.#modal = memory.modal;
    this.#lower = memory.lower;
    this.#upper = memory.upper;
    this.#inversePivot = memory.inversePivot;
    this.#source = memory.source;
    this.#rootR = grid.r.map(Math.sqrt);
    const factor = -MU0 / (144 * grid.dr * grid.dz);
    this.#sourcePerAmpere = tabulate(nr * nz, (node) => factor * this.#rootR[(node / nz) | 0]);
    for (let mode = 0; mode < nz - 2; mode++) this.#factorMode(mode);
    for (let i = 1; i < nr - 1; i++) for (let j = 1; j < nz - 1; j++) this.#linkToEdge(i, j);
  }

  /**
   * Solves for the flux inside the grid.
   *
   * @param current The current [A] through the cell of each node that carries any.
   * @param psi The flux [Wb/rad]. It holds the edge values, and receives the interior ones.
   */
  solve(current: Stencil, psi: Float64Array): void {
    const width = this.#width;
    const kernels = this.#kernels;
    const nodal = this.#nodal;
    const sines = this.#sines.byteOffset;
    const modal = this.#modal.byteOffset;
    const rows = this.#grid.nr - 2;
    this.#averageSource(current);
    for (const { node, equation, weight } of this.#edgeTerms) nodal[equation] -= weight * psi[node];
    kernels.multiply(nodal.byteOffset, sines, padded(rows), width, modal);
    kernels.sweepColumns(
      modal,
      this.#lower.byteOffset,
      this.#upper.byteOffset,
      this.#inversePivot.byteOffset,
      rows,
      width,
    );
    kernels.multiply(modal, sines, padded(rows), width, nodal.byteOffset);
    this.#writeInterior(psi);
  }

  #averageSource({ nodes, weights }: Stencil): void {
    const source = this.#source;
    const perAmpere = this.#sourcePerAmpere;
    const { nr, nz } = this.#grid;
    source.fill(0);
    for (let k = 0; k < nodes.length; k++) source[nodes[k]] = perAmpere[nodes[k]] * weights[k];
    const { byteOffset } = this.#nodal;
    this.#kernels.averageInterior(source.byteOffset, nz, nr - 2, this.#width, byteOffset);
  }

  #writeInterior(psi: Float64Array): void {
    const nodal = this.#nodal;
    const { nr, nz } = this.#grid;
    for (let i = 1; i < nr - 1; i++) {
      const root = this.#rootR[i];
      const row = (i - 1) * this.#width - 1;
      for (let j = 1; j < nz - 1; j++) psi[i * nz + j] = root * nodal[row + j];
    }
  }

  /** The weight of u at column i + di in the equation of column i, given the vertical factors. */
  #weight(i: number, di: number, average: number, difference: number): number {
    const { r, dr, dz } = this.#grid;
    const potential = 0.75 / r[i + di] ** 2;
    const vertical = difference / dz ** 2 - potential * average;
    return (DIFFERENCE[di + 1] * average) / dr ** 2 + AVERAGE[di + 1] * vertical;
  }

  #factorMode(mode: number): void {
    const { nr, nz } = this.#grid;
    const angle = (Math.PI * (mode + 1)) / (nz - 1);
    for (let j = 0; j < nz - 2; j++)
      this.#sines[j * this.#width + mode] = Math.sin(angle * (j + 1));
    const difference = 2 * Math.cos(angle) - 2;
    const average = 1 + difference / 12;
    let upper = 0;
    for (let i = 1; i < nr - 1; i++) {
      const lower = this.#weight(i, -1, average, difference);
      const pivot = this.#weight(i, 0, average, difference) - lower * upper;
      upper = this.#weight(i, 1, average, difference) / pivot;
      const at = (i - 1) * this.#width + mode;
      this.#lower[at] = lower / pivot;
      this.#upper[at] = upper;
      this.#inversePivot[at] = 2 / (nz - 1) / pivot;
    }
  }

  #linkToEdge(i: number, j: number): void {
    const { nr, nz } = this.#grid;
    for (let di = -1; di <= 1; di++) {
      for (let dj = -1; dj <= 1; dj++) {
        if ((i + di) % (nr - 1) !== 0 && (j + dj) % (nz - 1) !== 0) continue;
        this.#edgeTerms.push({
          node: (i + di) * nz + j + dj,
          equation: (i - 1) * this.#width + j - 1,
          weight: this.#weight(i, di, AVERAGE[dj + 1], DIFFERENCE[dj + 1]) / this.#rootR[i + di],
        });
      }
    }
  }
}
