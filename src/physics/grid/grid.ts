import { type Bounds, boundsOf, type Point, type Polygon } from '../../geometry/polygon.ts';
import { tabulate } from '../numerics/vectors.ts';

/** A uniform grid, ends included. Node (i, j), at R = r[i] and Z = z[j], has the index i · nz + j. */
export interface Grid extends Bounds {
  nr: number;
  nz: number;
  dr: number;
  dz: number;
  r: Float64Array;
  z: Float64Array;
  /** R and Z of each node, by its index. */
  nodeR: Float64Array;
  nodeZ: Float64Array;
}

export function createGrid(bounds: Bounds, nr: number, nz: number): Grid {
  const dr = (bounds.rMax - bounds.rMin) / (nr - 1);
  const dz = (bounds.zMax - bounds.zMin) / (nz - 1);
  const r = tabulate(nr, (i) => bounds.rMin + i * dr);
  const z = tabulate(nz, (j) => bounds.zMin + j * dz);
  const nodeR = tabulate(nr * nz, (node) => r[Math.floor(node / nz)]);
  const nodeZ = tabulate(nr * nz, (node) => z[node % nz]);
  const { rMin, rMax, zMin, zMax } = bounds;
  return { rMin, rMax, zMin, zMax, nr, nz, dr, dz, r, z, nodeR, nodeZ };
}

/** A square grid that clears the limiter by 6 % of its size, or by half its distance from R = 0. */
export function gridAround(limiter: Polygon, size: number): Grid {
  const { rMin, rMax, zMin, zMax } = boundsOf(limiter);
  const radial = 0.06 * (rMax - rMin);
  const vertical = 0.06 * (zMax - zMin);
  const bounds = {
    rMin: Math.max(rMin - radial, rMin / 2),
    rMax: rMax + radial,
    zMin: zMin - vertical,
    zMax: zMax + vertical,
  };
  return createGrid(bounds, size, size);
}

export const nodePoint = (grid: Grid, node: number): Point => [grid.nodeR[node], grid.nodeZ[node]];

export const nodePoints = (grid: Grid, nodes: Int32Array): Point[] =>
  Array.from(nodes, (node) => nodePoint(grid, node));

export function nodesWhere(grid: Grid, test: (i: number, j: number) => boolean): Int32Array {
  const nodes: number[] = [];
  for (let i = 0; i < grid.nr; i++) {
    for (let j = 0; j < grid.nz; j++) if (test(i, j)) nodes.push(i * grid.nz + j);
  }
  return Int32Array.from(nodes);
}

/** A field times `factor`, reordered as [z][r], the way images and output files have it. */
export function byRows({ nr, nz }: Grid, field: Float64Array, factor: number): Float64Array {
  const rows = new Float64Array(nr * nz);
  for (let i = 0; i < nr; i++)
    for (let j = 0; j < nz; j++) rows[j * nr + i] = factor * field[i * nz + j];
  return rows;
}
