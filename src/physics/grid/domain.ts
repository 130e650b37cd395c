import { contains, type Point, type Polygon, subdivide } from '../../geometry/polygon.ts';
import { InputError } from '../errors.ts';
import { DeltaStar } from './deltaStar.ts';
import { EdgeFlux } from './edgeFlux.ts';
import { type Grid, nodesWhere } from './grid.ts';
import { Sampler, type Stencil } from './sampler.ts';

/** How many nodes beyond the limiter the interpolation on it can reach. */
const REACH = 4;

/** The part of a domain that the search for the axis and the boundary needs. */
export type SearchDomain = Pick<Domain, 'grid' | 'limiter' | 'sampler' | 'wall' | 'searchCells'>;

/** The grid and the limiter: all that an equilibrium needs and that does not depend on the coils. */
export class Domain {
  readonly grid: Grid;
  readonly limiter: Polygon;
  readonly sampler: Sampler;
  /** Points along the limiter, about a cell apart, with its corners. */
  readonly wall: Point[];
  /** The nodes that can carry plasma current, as a list and as a mask. */
  readonly insideNodes: Int32Array;
  readonly isInside: Uint8Array;
  /** The cells, by their lowest node, in which a null of the field may lie inside the limiter. */
  readonly searchCells: Int32Array;
  /** The nodes whose flux can affect the plasma. The iteration leaves the others out. */
  readonly nearNodes: Int32Array;
  readonly #edgeFlux: EdgeFlux;
  readonly #deltaStar: DeltaStar;

  constructor(grid: Grid, limiter: Polygon) {
    const { nr, nz, r, z } = grid;
    const isEdge = (i: number, j: number): boolean => i % (nr - 1) === 0 || j % (nz - 1) === 0;
    this.grid = grid;
    this.limiter = limiter;
    this.sampler = new Sampler(grid);
    this.wall = subdivide(limiter, Math.sqrt(grid.dr * grid.dz));
    this.insideNodes = nodesWhere(grid, (i, j) => !isEdge(i, j) && contains(limiter, r[i], z[j]));
    if (this.insideNodes.length < 25) {
      throw new InputError('limiter', `encloses only ${this.insideNodes.length} grid nodes`);
    }
    this.isInside = new Uint8Array(nr * nz);
    for (const node of this.insideNodes) this.isInside[node] = 1;

    const cellsAway = this.#cellsFromLimiter();
    this.nearNodes = nodesWhere(grid, (i, j) => cellsAway[i * nz + j] <= REACH);
    this.searchCells = nodesWhere(
      grid,
      (i, j) => cellsAway[i * nz + j] <= 1 && i > 0 && j > 0 && i < nr - 2 && j < nz - 2,
    );

    this.#deltaStar = new DeltaStar(grid);
    this.#edgeFlux = new EdgeFlux(grid, this.insideNodes);
  }

  /** Writes to `psi` the flux [Wb/rad] in free space of a current [A at each node] inside the limiter. */
  plasmaFlux(current: Stencil, psi: Float64Array): void {
    this.#edgeFlux.write(current, psi);
    this.#deltaStar.solve(current, psi);
  }

  /** For each node, how many cells it lies outside the limiter, counted up to `REACH` + 1. */
  #cellsFromLimiter(): Uint8Array {
    const { nr, nz, rMin, zMin, dr, dz } = this.grid;
    const cellsAway = this.isInside.map((inside) => (inside ? 0 : REACH + 1));
    for (const [r, z] of this.wall) {
      const wallI = Math.round((r - rMin) / dr);
      const wallJ = Math.round((z - zMin) / dz);
      for (let i = Math.max(wallI - REACH, 0); i <= Math.min(wallI + REACH, nr - 1); i++) {
        for (let j = Math.max(wallJ - REACH, 0); j <= Math.min(wallJ + REACH, nz - 1); j++) {
          const away = Math.max(Math.abs(i - wallI), Math.abs(j - wallJ));
          cellsAway[i * nz + j] = Math.min(cellsAway[i * nz + j], away);
        }
      }
    }
    return cellsAway;
  }
}
