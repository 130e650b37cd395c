import { ringFluxAt } from '../kernels/ringFlux.ts';
import { RowTable } from '../kernels/rowTable.ts';
import { type Grid, nodePoint, nodePoints } from './grid.ts';
import type { Stencil } from './sampler.ts';

/** A side with at least this many nodes has every second one interpolated. */
const MIN_THINNED_NODES = 65;
/** Lagrange's weights for the middle of six evenly spaced values, from the nearest pair outwards. */
const MIDPOINT = [150 / 256, -25 / 256, 3 / 256];

/** The mirror image of a node about the middle height of the grid. */
const mirrorOf = ({ nz }: Grid, node: number): number => node + nz - 1 - 2 * (node % nz);

/** Nodes in the lower half of the grid, in order, and the mirror image of each. */
interface Pairs {
  lower: Int32Array;
  upper: Int32Array;
}

/** The pairs to which these nodes belong. */
function pairsOf(grid: Grid, nodes: Iterable<number>): Pairs {
  const lower = new Set<number>();
  for (const node of nodes) lower.add(Math.min(node, mirrorOf(grid, node)));
  const sorted = Int32Array.from(lower).toSorted();
  return { lower: sorted, upper: sorted.map((node) => mirrorOf(grid, node)) };
}

/**
 * The flux of the plasma on the grid's edge, from tables of Green's function. Reading them is the
 * largest cost of an iteration. The flux is smooth along the edge, so they hold only every second
 * node. The error of interpolating the others alternates from node to node, and so dies away within a
 * few cells, before it reaches the limiter.
 *
 * The part of the current that is even about the middle height makes an even flux, and the odd part
 * an odd one. Each needs half of the sources and half of the edge, which halves the work again.
 */
export class EdgeFlux {
  readonly #sources: Pairs;
  readonly #tabulated: Pairs;
  /** Each interpolated node, with the step from a node to the next along its side. */
  readonly #interpolated: { node: number; stride: number }[] = [];
  /** These have a row for each pair of sources, and a column for each pair of tabulated nodes. */
  readonly #even: RowTable;
  readonly #odd: RowTable;
  readonly #onGrid: Float64Array;
  /** The pairs that carry current, with the sum and the difference of their two currents [A]. */
  readonly #carrying: Int32Array;
  readonly #sums: Float64Array;
  readonly #differences: Float64Array;

  /** @param sources The nodes that can carry current. */
  constructor(grid: Grid, sources: Int32Array) {
    const { nr, nz } = grid;
    const sides = [
      { first: 0, stride: 1, count: nz },
      { first: (nr - 1) * nz, stride: 1, count: nz },
      { first: 0, stride: nz, count: nr },
      { first: nz - 1, stride: nz, count: nr },
    ];
    const reach = 2 * MIDPOINT.length - 1;
    const tabulated = new Set<number>();
    for (const { first, stride, count } of sides) {
      for (let k = 0; k < count; k++) {
        const node = first + k * stride;
        const isBetween = k % 2 === 1 && k >= reach && k + reach < count;
        if (isBetween && count >= MIN_THINNED_NODES) this.#interpolated.push({ node, stride });
        else tabulated.add(node);
      }
    }
    this.#tabulated = pairsOf(grid, tabulated);
    this.#sources = pairsOf(grid, sources);
    const rows = this.#sources.lower.length;
    this.#even = new RowTable(rows, this.#tabulated.lower.length);
    this.#odd = new RowTable(rows, this.#tabulated.lower.length);
    this.#onGrid = new Float64Array(nr * nz);
    this.#carrying = new Int32Array(rows);
    this.#sums = new Float64Array(rows);
    this.#differences = new Float64Array(rows);
    this.#fillTables(grid);
  }

  /** Writes the flux [Wb/rad] of a current [A at each node] to the edge of `psi`. */
  write(current: Stencil, psi: Float64Array): void {
    const { lower, upper } = this.#tabulated;
    const count = this.#fold(current);
    const rows = this.#carrying.subarray(0, count);
    const even = this.#even.combine(rows, this.#sums.subarray(0, count));
    const odd = this.#odd.combine(rows, this.#differences.subarray(0, count));
    for (let k = 0; k < lower.length; k++) {
      psi[lower[k]] = even[k] + odd[k];
      psi[upper[k]] = even[k] - odd[k];
    }
    for (const { node, stride } of this.#interpolated) {
      let sum = 0;
      for (let k = 0, away = stride; k < MIDPOINT.length; k++, away += 2 * stride)
        sum += MIDPOINT[k] * (psi[node - away] + psi[node + away]);
      psi[node] = sum;
    }
  }

  #fillTables(grid: Grid): void {
    const { lower, upper } = this.#sources;
    const count = this.#tabulated.lower.length;
    const fluxOf = ringFluxAt([
      ...nodePoints(grid, this.#tabulated.lower),
      ...nodePoints(grid, this.#tabulated.upper),
    ]);
    for (let row = 0; row < lower.length; row++) {
      const [r, z] = nodePoint(grid, lower[row]);
      // A node at the middle height is its own mirror image, so its sum counts it twice.
      const flux = fluxOf([{ r, z, turns: lower[row] === upper[row] ? 0.25 : 0.5, core: 0 }]);
      const even = this.#even.row(row);
      const odd = this.#odd.row(row);
      for (let k = 0; k < count; k++) {
        even[k] = flux[k] + flux[count + k];
        odd[k] = flux[k] - flux[count + k];
      }
    }
  }

  /** Lists the pairs that carry current. @returns their number */
  #fold({ nodes, weights }: Stencil): number {
    const { lower, upper } = this.#sources;
    const onGrid = this.#onGrid.fill(0);
    for (let k = 0; k < nodes.length; k++) onGrid[nodes[k]] = weights[k];
    let count = 0;
    for (let row = 0; row < lower.length; row++) {
      const below = onGrid[lower[row]];
      const above = onGrid[upper[row]];
      if (below === 0 && above === 0) continue;
      this.#carrying[count] = row;
      this.#sums[count] = below + above;
      this.#differences[count++] = below - above;
    }
    return count;
  }
}
