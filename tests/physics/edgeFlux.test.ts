import { expect, test } from 'vitest';
import { EdgeFlux } from '../../src/physics/grid/edgeFlux.ts';
import { createGrid, nodePoint, nodePoints, nodesWhere } from '../../src/physics/grid/grid.ts';
import { ringFluxAt } from '../../src/physics/kernels/ringFlux.ts';

test.each([
  [33, 33],
  [33, 40],
  [65, 65],
  [66, 70],
])('the edge of a %i×%i grid has the flux of a current that is not symmetric', (nr, nz) => {
  const grid = createGrid({ rMin: 1, rMax: 2.4, zMin: -1.1, zMax: 1.5 }, nr, nz);
  const sources = nodesWhere(grid, (i, j) => Math.hypot(grid.r[i] - 1.7, grid.z[j] - 0.35) < 0.4);
  const nodes = sources.filter((node) => node % 7 !== 0);
  const weights = Float64Array.from(nodes, (node) => 2 + Math.sin(node));
  const psi = new Float64Array(nr * nz);
  new EdgeFlux(grid, sources).write({ nodes, weights }, psi);

  const edge = nodesWhere(grid, (i, j) => i % (nr - 1) === 0 || j % (nz - 1) === 0);
  const rings = Array.from(nodes, (node, k) => {
    const [r, z] = nodePoint(grid, node);
    return { r, z, turns: weights[k], core: 0 };
  });
  const exact = ringFluxAt(nodePoints(grid, edge))(rings);
  edge.forEach((node, k) => expect(psi[node] / exact[k]).toBeCloseTo(1, 5));
});
