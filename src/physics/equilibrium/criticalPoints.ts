import type { SearchDomain } from '../grid/domain.ts';
import type { Hessian } from '../grid/sampler.ts';

export interface FluxPoint {
  r: number;
  z: number;
  /** The poloidal flux at the point [Wb/rad]. */
  psi: number;
}

/** A null of the poloidal field: an O-point or an X-point. */
export interface CriticalPoint extends FluxPoint {
  hessian: Hessian;
}

export const determinant = ({ rr, rz, zz }: Hessian): number => rr * zz - rz * rz;

/**
 * Refines a null by Newton's method for ∇ψ = 0, from the middle of a cell. It gives up when it
 * leaves the neighbourhood.
 */
function refine(
  { grid, sampler }: SearchDomain,
  psi: Float64Array,
  cell: number,
): CriticalPoint | undefined {
  const startR = grid.r[(cell / grid.nz) | 0] + grid.dr / 2;
  const startZ = grid.z[cell % grid.nz] + grid.dz / 2;
  let r = startR;
  let z = startZ;
  for (let iteration = 0; iteration < 20; iteration++) {
    const value = iteration === 0 ? sampler.at(psi, r, z) : sampler.next(psi, r, z);
    const hessian = sampler.hessian();
    const scale = 1 / determinant(hessian);
    const stepR = (hessian.rz * sampler.gradientZ - hessian.zz * sampler.gradientR) * scale;
    const stepZ = (hessian.rz * sampler.gradientR - hessian.rr * sampler.gradientZ) * scale;
    r += stepR;
    z += stepZ;
    if (!(Math.abs(r - startR) < 2 * grid.dr && Math.abs(z - startZ) < 2 * grid.dz)) break;
    if (Math.abs(stepR) < 1e-6 * grid.dr && Math.abs(stepZ) < 1e-6 * grid.dz) {
      return { r, z, psi: value, hessian };
    }
  }
  return undefined;
}

/** How many of a node and its neighbour in R have a central difference along `stride` that rises. */
const rising = (psi: Float64Array, node: number, nz: number, stride: number): number =>
  Number(psi[node + stride] > psi[node - stride]) +
  Number(psi[node + nz + stride] > psi[node + nz - stride]);

/** The cells in which both central differences change sign among the four corners. */
function candidateCells(searchCells: Int32Array, psi: Float64Array, nz: number): number[] {
  const cells: number[] = [];
  let above = 0;
  for (let k = 0, next = -1; k < searchCells.length; k++) {
    const cell = searchCells[k];
    // A cell shares two corners with the one below it.
    const below = cell === next ? above : rising(psi, cell, nz, nz);
    next = cell + 1;
    above = rising(psi, next, nz, nz);
    if ((below + above) % 4 === 0) continue;
    if ((rising(psi, cell, nz, 1) + rising(psi, next, nz, 1)) % 4 !== 0) cells.push(cell);
  }
  return cells;
}

/** Every null inside the limiter, or within about a cell of it. */
export function criticalPoints(domain: SearchDomain, psi: Float64Array): CriticalPoint[] {
  const { searchCells } = domain;
  const { nz, dr, dz } = domain.grid;
  const points: CriticalPoint[] = [];
  for (const cell of candidateCells(searchCells, psi, nz)) {
    const point = refine(domain, psi, cell);
    if (!point) continue;
    const isSame = ({ r, z }: FluxPoint): boolean =>
      Math.abs(r - point.r) < 0.01 * dr && Math.abs(z - point.z) < 0.01 * dz;
    if (!points.some(isSame)) points.push(point);
  }
  return points;
}
