import { boundsOf } from '../../geometry/polygon.ts';
import type { Domain } from '../grid/domain.ts';
import { nodePoints } from '../grid/grid.ts';
import type { Stencil } from '../grid/sampler.ts';
import { ringFluxAt } from '../kernels/ringFlux.ts';
import { RowTable } from '../kernels/rowTable.ts';
import { indicesUpTo } from '../numerics/vectors.ts';
import { copyOf } from '../numerics/zeros.ts';
import type { Conductor } from './conductor.ts';

/** The directions in which the magnetic axis can be held. */
export const DIRECTIONS = ['r', 'z'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/**
 * The flux on the grid of everything but the plasma, as a linear map of a vector of "currents":
 * those of the conductors [A], then two artificial fields [T], vertical and radial. These link no
 * conductor, and serve to hold the axis.
 */
export class ConductorField {
  /** The length of a vector of currents. */
  readonly size: number;
  readonly #table: RowTable;
  readonly #nodes: Int32Array;
  readonly #fluxOf: ReturnType<typeof ringFluxAt>;

  constructor(domain: Domain, conductors: readonly Conductor[]) {
    const nodes = indicesUpTo(domain.grid.nr * domain.grid.nz);
    const points = nodePoints(domain.grid, nodes);
    this.size = conductors.length + 2;
    this.#table = new RowTable(nodes.length, this.size);
    this.#nodes = nodes;
    this.#fluxOf = ringFluxAt(points);
    conductors.forEach((conductor, k) => this.replace(k, conductor));

    // Both solve Δ*ψ = 0 and vanish in the middle of the vessel, so they drive little current.
    const { rMin, rMax, zMin, zMax } = boundsOf(domain.limiter);
    const r0 = (rMin + rMax) / 2;
    const z0 = (zMin + zMax) / 2;
    const vertical = Float64Array.from(points, ([r]) => (r * r - r0 * r0) / 2);
    const radial = Float64Array.from(points, ([, z]) => -r0 * (z - z0));
    this.#table.setColumn(this.artificialIndex('r'), nodes, vertical);
    this.#table.setColumn(this.artificialIndex('z'), nodes, radial);
  }

  replace(index: number, { filaments }: Conductor): void {
    this.#table.setColumn(index, this.#nodes, this.#fluxOf(filaments));
  }

  /**
   * The index, in a vector of currents, of the artificial field that pushes the axis in this
   * direction.
   */
  artificialIndex(direction: Direction): number {
    return this.size - (direction === 'r' ? 2 : 1);
  }

  /** The vector of currents that holds one tesla of that artificial field and nothing else. */
  artificial(direction: Direction): Float64Array {
    const currents = new Float64Array(this.size);
    currents[this.artificialIndex(direction)] = 1;
    return currents;
  }

  /** ψ [Wb/rad] at each of `nodes`, in an array that the next call overwrites. */
  flux(nodes: Int32Array, currents: Float64Array): Float64Array {
    return this.#table.dot(nodes, currents);
  }

  /**
   * What a unit of each current adds to a measure of the flux, in the memory of `zeros`.
   *
   * @param shift Moves the measure by this many nodes, which must leave it on the grid.
   * @param count Leaves out all but this many of the first currents.
   */
  response(measure: Stencil, shift = 0, count = this.size): Float64Array {
    return copyOf(this.#table.combine(measure.nodes, measure.weights, shift, count));
  }
}
