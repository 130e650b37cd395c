import { MU0 } from '../constants.ts';
import { kernelMemory, type Kernels, padded } from '../kernels/kernelMemory.ts';
import { tabulate } from '../numerics/vectors.ts';
import type { Grid } from './grid.ts';
import type { Stencil } from './sampler.ts';

/** The compact scheme's average over three nodes, 1 + δ²/12, and the second difference δ². */
const AVERAGE = [1 / 12, 10 / 12, 1 / 12];
const DIFFERENCE = [1, -2, 1];

/** The work arrays of the sine modes that are even about the middle of the grid, or of the odd ones. */
interface Modes {
  /** The sines by node and mode, and by mode and node, over the lower half of the interior nodes. */
  toModes: Float64Array;
  toNodes: Float64Array;
  /** This part of the source, and then of the solution, on those nodes and in the modes. */
  nodal: Float64Array;
  modal: Float64Array;
  /** The factors of the tridiagonal systems. The reciprocal pivots include the norm of the sine transform. */
  lower: Float64Array;
  upper: Float64Array;
  inversePivot: Float64Array;
}

/**
 * Solves Δ*ψ = −μ₀RJ to fourth order, given ψ on the edge of the grid.
 *
 * With ψ = √R u the equation is ∂²u/∂R² + ∂²u/∂Z² − V u = −μ₀√R J, where V = 3/(4R²). Its compact
 * nine-point form separates: a sine transform in Z leaves one tridiagonal system in R for each mode.
 * Even and odd modes are transformed apart, each on half of the nodes, which halves the work.
 */
export class DeltaStar {
  readonly #grid: Grid;
  /** The row length of the arrays of `Modes`. That of `#rightSide` is twice as much. */
  readonly #half: number;
  readonly #kernels: Kernels;
  readonly #modes: Record<'even' | 'odd', Modes>;
  /** The right-hand sides of the interior nodes' equations. */
  readonly #rightSide: Float64Array;
  readonly #rootR: Float64Array;
  /** How each edge node enters the equations of its interior neighbours. */
  readonly #edgeTerms: { node: number; equation: number; weight: number }[] = [];
  readonly #source: Float64Array;
  readonly #sourcePerAmpere: Float64Array;

  constructor(grid: Grid) {
    const { nr, nz } = grid;
    this.#grid = grid;
    const half = padded(Math.ceil((nz - 2) / 2));
    const size = padded(nr - 2) * half;
    const memory = kernelMemory({
      toModes: 2 * half ** 2,
      toNodes: 2 * half ** 2,
      nodal: 2 * size,
      modal: 2 * size,
      lower: 2 * size,
      upper: 2 * size,
      inversePivot: 2 * size,
      rightSide: 2 * size,
      // The padding of the last row is read too.
      source: nr * nz + 8,
    });
    const modesIn = (part: 0 | 1): Modes => {
      const of = (name: keyof Modes): Float64Array => {
        const length = memory[name].length / 2;
        return memory[name].subarray(part * length, (part + 1) * length);
      };
      return {
        toModes: of('toModes'),
        toNodes: of('toNodes'),
        nodal: of('nodal'),
        modal: of('modal'),
        lower: of('lower'),
        upper: of('upper'),
        inversePivot: of('inversePivot'),
      };
    };
    this.#half = half;
    this.#kernels = memory.kernels;
    this.#modes = { even: modesIn(0), odd: modesIn(1) };
    this.#rightSide = memory.rightSide;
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
    const half = this.#half;
    const kernels = this.#kernels;
    const rightSide = this.#rightSide;
    const { even, odd } = this.#modes;
    const rows = this.#grid.nr - 2;
    this.#averageSource(current);
    for (const { node, equation, weight } of this.#edgeTerms)
      rightSide[equation] -= weight * psi[node];
    kernels.foldRows(
      rightSide.byteOffset,
      rows,
      this.#grid.nz - 2,
      half,
      even.nodal.byteOffset,
      odd.nodal.byteOffset,
    );
    for (const { toModes, toNodes, nodal, modal, lower, upper, inversePivot } of [even, odd]) {
      kernels.multiply(nodal.byteOffset, toModes.byteOffset, padded(rows), half, modal.byteOffset);
      kernels.sweepColumns(
        modal.byteOffset,
        lower.byteOffset,
        upper.byteOffset,
        inversePivot.byteOffset,
        rows,
        half,
      );
      kernels.multiply(modal.byteOffset, toNodes.byteOffset, padded(rows), half, nodal.byteOffset);
    }
    this.#writeInterior(psi);
  }

  #averageSource({ nodes, weights }: Stencil): void {
    const source = this.#source;
    const perAmpere = this.#sourcePerAmpere;
    const { nr, nz } = this.#grid;
    source.fill(0);
    for (let k = 0; k < nodes.length; k++) source[nodes[k]] = perAmpere[nodes[k]] * weights[k];
    const { byteOffset } = this.#rightSide;
    this.#kernels.averageInterior(source.byteOffset, nz, nr - 2, 2 * this.#half, byteOffset);
  }

  #writeInterior(psi: Float64Array): void {
    const even = this.#modes.even.nodal;
    const odd = this.#modes.odd.nodal;
    const { nr, nz } = this.#grid;
    for (let i = 1; i < nr - 1; i++) {
      const root = this.#rootR[i];
      let at = (i - 1) * this.#half;
      for (let low = i * nz + 1, high = low + nz - 3; low <= high; low++, high--, at++) {
        psi[low] = root * (even[at] + odd[at]);
        psi[high] = root * (even[at] - odd[at]);
      }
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
    const half = this.#half;
    const modes = this.#modes[mode % 2 === 0 ? 'even' : 'odd'];
    const column = mode >> 1;
    for (let j = 1; 2 * j <= nz - 1; j++) {
      const sine = Math.sin(angle * j);
      // The middle node is its own mirror image, so the fold has counted it twice.
      modes.toModes[(j - 1) * half + column] = 2 * j === nz - 1 ? sine / 2 : sine;
      modes.toNodes[column * half + j - 1] = sine;
    }
    const difference = 2 * Math.cos(angle) - 2;
    const average = 1 + difference / 12;
    let upper = 0;
    for (let i = 1; i < nr - 1; i++) {
      const lower = this.#weight(i, -1, average, difference);
      const pivot = this.#weight(i, 0, average, difference) - lower * upper;
      upper = this.#weight(i, 1, average, difference) / pivot;
      const at = (i - 1) * half + column;
      modes.lower[at] = lower / pivot;
      modes.upper[at] = upper;
      modes.inversePivot[at] = 2 / (nz - 1) / pivot;
    }
  }

  #linkToEdge(i: number, j: number): void {
    const { nr, nz } = this.#grid;
    for (let di = -1; di <= 1; di++) {
      for (let dj = -1; dj <= 1; dj++) {
        if ((i + di) % (nr - 1) !== 0 && (j + dj) % (nz - 1) !== 0) continue;
        this.#edgeTerms.push({
          node: (i + di) * nz + j + dj,
          equation: (i - 1) * 2 * this.#half + j - 1,
          weight: this.#weight(i, di, AVERAGE[dj + 1], DIFFERENCE[dj + 1]) / this.#rootR[i + di],
        });
      }
    }
  }
}
