import { between, tabulate } from '../numerics/vectors.ts';
import { zeros } from '../numerics/zeros.ts';

/**
 * Nodes in ρ = √(Φ/Φ_boundary), the last of them on the boundary. Node k's cell lies between cell
 * faces k and k + 1, and those run from 0 to 1. Inner face k, between nodes k and k + 1, is cell
 * face k + 1.
 */
export interface RadialGrid {
  rho: Float64Array;
  cellFaces: Float64Array;
}

export const DEFAULT_PACKING = 0.95;

/** The index of the node that is nearest to a radius, leaving out the first and the last. */
export function nearestNode(rho: Float64Array, radius: number): number {
  let node = 1;
  while (node < rho.length - 2 && rho[node] + rho[node + 1] < 2 * radius) node++;
  return node;
}

/** Stretches the nodes on each side of the one nearest to `radius`, so that it lies there. */
function withNodeAt(rho: Float64Array, radius: number): Float64Array {
  const moved = rho[nearestNode(rho, radius)];
  return rho.map((x) =>
    x < moved ? (x * radius) / moved : between(radius, 1, (x - moved) / (1 - moved)),
  );
}

/**
 * A grid with a node on the axis, so that its two end cells are halves.
 *
 * @param packing The spacing at the boundary, relative to an even grid.
 * @param nodeAt A radius that is to have a node.
 */
export function radialGrid(size: number, packing = DEFAULT_PACKING, nodeAt?: number): RadialGrid {
  const bulge = 1 - Math.min(packing, 1);
  const packed = tabulate(size, (k) => {
    const x = k / (size - 1);
    return x * (1 + bulge * (1 - x));
  });
  const rho = nodeAt === undefined ? packed : withNodeAt(packed, nodeAt);
  const cellFaces = tabulate(size + 1, (k) =>
    k === 0 ? 0 : k === size ? 1 : (rho[k - 1] + rho[k]) / 2,
  );
  return { rho, cellFaces };
}

/** Interpolates nodal values to the cell faces. The two end faces take the values of their cells. */
export function onFaces({ rho, cellFaces }: RadialGrid, values: Float64Array): Float64Array {
  const size = rho.length;
  const result = zeros(size + 1);
  result[0] = values[0];
  for (let k = 1; k < size; k++) {
    const fraction = (cellFaces[k] - rho[k - 1]) / (rho[k] - rho[k - 1]);
    result[k] = values[k - 1] + fraction * (values[k] - values[k - 1]);
  }
  result[size] = values[size - 1];
  return result;
}

/** The slope in ρ of nodal values, on the cell faces. It vanishes on the axis. */
export function slopeOnFaces({ rho }: RadialGrid, values: Float64Array): Float64Array {
  const size = rho.length;
  const result = zeros(size + 1);
  for (let k = 1; k < size; k++) result[k] = (values[k] - values[k - 1]) / (rho[k] - rho[k - 1]);
  result[size] = result[size - 1];
  return result;
}

/** The mean over each cell of values on its two faces. */
export function cellMeans(onEachFace: Float64Array): Float64Array {
  const result = zeros(onEachFace.length - 1);
  for (let k = 0; k < result.length; k++) result[k] = (onEachFace[k] + onEachFace[k + 1]) / 2;
  return result;
}

/** The integral over each cell of a density on its two faces. */
export function cellTotals(volume: Float64Array, density: Float64Array): Float64Array {
  const result = cellMeans(density);
  for (let k = 0; k < result.length; k++) result[k] *= volume[k];
  return result;
}
