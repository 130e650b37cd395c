import type { Domain } from '../grid/domain.ts';
import type { Topology } from './topology.ts';

/**
 * Finds the nodes whose cells hold plasma, by flooding from the axis. Every weight is continuous in
 * ψ, so the iteration cannot be caught between two sets of nodes. The arrays are reused.
 */
export class PlasmaRegion {
  count = 0;
  readonly nodes: Int32Array;
  readonly psiN: Float64Array;
  /** The part of each cell that lies inside the boundary's flux level. */
  readonly filled: Float64Array;
  /** The part of each cell that lies on the plasma's side of the X-points. */
  readonly uncut: Float64Array;
  readonly #domain: Domain;
  readonly #unvisited: Uint8Array;
  readonly #queue: Int32Array;

  constructor(domain: Domain) {
    const most = domain.insideNodes.length;
    this.#domain = domain;
    this.nodes = new Int32Array(most);
    this.psiN = new Float64Array(most);
    this.filled = new Float64Array(most);
    this.uncut = new Float64Array(most);
    this.#queue = new Int32Array(most + 1);
    this.#unvisited = new Uint8Array(domain.isInside.length);
  }

  find(psi: Float64Array, topology: Topology): void {
    const { grid, isInside } = this.#domain;
    const { nz } = grid;
    const queue = this.#queue;
    const unvisited = this.#unvisited;
    const { axis, span } = topology;
    const cuts = this.#cutsAt(topology);
    const perFlux = 1 / span;
    const seed =
      Math.round((axis.r - grid.rMin) / grid.dr) * nz + Math.round((axis.z - grid.zMin) / grid.dz);
    unvisited.set(isInside);
    let queued = unvisited[seed] ? 1 : 0;
    let count = 0;
    queue[0] = seed;
    unvisited[seed] = 0;
    for (let next = 0; next < queued; next++) {
      const node = queue[next];
      const psiN = (axis.psi - psi[node]) * perFlux;
      const acrossR = psi[node + nz] - psi[node - nz];
      const acrossZ = psi[node + 1] - psi[node - 1];
      const filled = filledPart(
        1 - psiN,
        0.25 * perFlux * perFlux * (acrossR * acrossR + acrossZ * acrossZ),
      );
      if (filled <= 0) continue;
      const i = (node / nz) | 0;
      const uncut = uncutPart(cuts, grid.r[i], grid.z[node - i * nz]);
      if (uncut <= 0) continue;
      this.nodes[count] = node;
      this.psiN[count] = psiN;
      this.filled[count] = filled;
      this.uncut[count++] = uncut;
      if (psiN >= 1) continue;
      queued = enqueue(queue, queued, unvisited, node - 1);
      queued = enqueue(queue, queued, unvisited, node + 1);
      queued = enqueue(queue, queued, unvisited, node - nz);
      queued = enqueue(queue, queued, unvisited, node + nz);
    }
    this.count = count;
  }

  /**
   * A line through each X-point, at right angles to the line from the axis, stops the flood fill
   * from entering the private flux region.
   */
  #cutsAt({ axis, saddles }: Topology): Cut[] {
    const { dr, dz } = this.#domain.grid;
    return saddles.map(({ r, z }) => {
      const towardsR = axis.r - r;
      const towardsZ = axis.z - z;
      const cell = Math.hypot(towardsR * dr, towardsZ * dz);
      const reachSquared = (towardsR ** 2 + towardsZ ** 2) / 4;
      return { r, z, normalR: towardsR / cell, normalZ: towardsZ / cell, reachSquared };
    });
  }
}

/** Adds a node to the queue unless it has been visited, without a branch to mispredict. @returns the queue's length */
function enqueue(queue: Int32Array, length: number, unvisited: Uint8Array, node: number): number {
  const isNew = unvisited[node];
  unvisited[node] = 0;
  queue[length] = node;
  return length + isNew;
}

/** The part of a cell inside the boundary, from its depth in ψₙ and the square of the change of ψₙ across it. */
function filledPart(depth: number, acrossSquared: number): number {
  // Most cells lie deep inside, and need no root.
  if (depth > 0 && 4 * depth * depth > acrossSquared) return 1;
  return Math.min(0.5 + depth / (Math.sqrt(acrossSquared) + 1e-12), 1);
}

interface Cut {
  r: number;
  z: number;
  /** The cut's normal, which points towards the axis, in cells per metre. */
  normalR: number;
  normalZ: number;
  reachSquared: number;
}

function uncutPart(cuts: Cut[], r: number, z: number): number {
  let part = 1;
  for (let k = 0; k < cuts.length; k++) {
    const cut = cuts[k];
    const dr = r - cut.r;
    const dz = z - cut.z;
    if (dr * dr + dz * dz > cut.reachSquared) continue;
    part = Math.min(part, 0.5 + dr * cut.normalR + dz * cut.normalZ);
  }
  return part;
}
