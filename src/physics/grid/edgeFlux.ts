import { ringFluxAt } from '../kernels/ringFlux.ts';
import { RowTable } from '../kernels/rowTable.ts';
import { type Grid, nodePoint, nodePoints } from './grid.ts';
import type { Stencil } from './sampler.ts';

/** A side with at least this many nodes has every second one interpolated. */
const MIN_THINNED_NODES = 65;
/** Lagrange's weights for the middle of six evenly spaced values, from the nearest pair outwards. */
const MIDPOINT = [150 / 256, -25 / 256, 3 / 256];

/**
 * The flux of the plasma on the grid's edge, from a table of Green's function. Reading that table is
 * the largest cost of an iteration. The flux is smooth along the edge, so it holds only every second
 * node. The error of interpolating the others alternates from node to node, and so dies away within a
 * few cells, before it reaches the limiter.
 */
export class EdgeFlux {
  readonly #tabulated: Int32Array;
  /** Each interpolated node, with the step from a node to the next along its side. */
  readonly #interpolated: { node: number; stride: number }[] = [];
  readonly #table: RowTable;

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
    this.#tabulated = Int32Array.from(tabulated);
    this.#table = new RowTable(nr * nz, tabulated.size);
    const fluxOf = ringFluxAt(nodePoints(grid, this.#tabulated));
    for (const node of sources) {
      const [r, z] = nodePoint(grid, node);
      this.#table.row(node).set(fluxOf([{ r, z, turns: 1, core: 0 }]));
    }
  }

  /** Writes the flux [Wb/rad] of a current [A at each node] to the edge of `psi`. */
  write(current: Stencil, psi: Float64Array): void {
    const tabulated = this.#tabulated;
    const flux = this.#table.combine(current.nodes, current.weights);
    for (let k = 0; k < tabulated.length; k++) psi[tabulated[k]] = flux[k];
    for (const { node, stride } of this.#interpolated) {
      let sum = 0;
      for (let k = 0, away = stride; k < MIDPOINT.length; k++, away += 2 * stride)
        sum += MIDPOINT[k] * (psi[node - away] + psi[node + away]);
      psi[node] = sum;
    }
  }
}
