import { tabulate } from '../numerics/vectors.ts';

/**
 * Nodes in ρ = √(Φ/Φ_boundary), from 0 to 1. Node k's cell lies between cell faces k and k + 1, so the
 * two end cells are halves. Inner face k, between nodes k and k + 1, is cell face k + 1.
 */
export interface RadialGrid {
  rho: Float64Array;
  cellFaces: Float64Array;
}

export const DEFAULT_PACKING = 0.95;

/** @param packing The spacing at the boundary, relative to an even grid. */
export function radialGrid(size: number, packing = DEFAULT_PACKING): RadialGrid {
  const bulge = 1 - Math.min(packing, 1);
  const rho = tabulate(size, (k) => {
    const x = k / (size - 1);
    return x * (1 + bulge * (1 - x));
  });
  const cellFaces = tabulate(size + 1, (k) =>
    k === 0 ? 0 : k === size ? 1 : (rho[k - 1] + rho[k]) / 2,
  );
  return { rho, cellFaces };
}
