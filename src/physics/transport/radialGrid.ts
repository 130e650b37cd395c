import { DEFAULT_GRID_COEF } from '../../model/simulation/limits.ts';
import { tabulate } from '../numerics/vectors.ts';

/**
 * Nodes in ρ = √(Φ/Φ_boundary), from 0 to 1. Node k's cell lies between walls k and k + 1, so the
 * two end cells are halves. Face k, between nodes k and k + 1, is wall k + 1.
 */
export interface RadialGrid {
  rho: Float64Array;
  walls: Float64Array;
}

/** @param packing the spacing at the boundary, relative to an even grid */
export function radialGrid(size: number, packing = DEFAULT_GRID_COEF): RadialGrid {
  const bulge = 1 - (packing < 1e-5 ? DEFAULT_GRID_COEF : Math.min(packing, 1));
  const rho = tabulate(size, (k) => {
    const x = k / (size - 1);
    return x * (1 + bulge * (1 - x));
  });
  const walls = tabulate(size + 1, (k) =>
    k === 0 ? 0 : k === size ? 1 : (rho[k - 1] + rho[k]) / 2,
  );
  return { rho, walls };
}
