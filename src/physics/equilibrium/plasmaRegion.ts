import type { Domain } from '../grid/domain.ts';
import type { Topology } from './topology.ts';

/** The spread of ψₙ sets in between these levels. Further in, the current is smooth from node to node. */
const SPREAD = { from: 0.6, full: 0.75 };
/** An average over less than this would be lost in rounding. */
const MIN_SPREAD = 1e-4;
/** What the flood knows of a node. It starts from the domain's mask, in which 1 is inside the limiter. */
const OUTSIDE = 0;
const UNVISITED = 1;
const FLOODED = 2;

/**
 * Finds the nodes whose cells hold plasma, by flooding from the axis through every cell that holds
 * any. Every weight is continuous in ψ, so the iteration cannot be caught between two sets of nodes.
 * The arrays are reused.
 */
export class PlasmaRegion {
  count = 0;
  /** The nodes are in order, since tables are read nearly twice as fast in the order of their rows. */
  readonly nodes: Int32Array;
  readonly psiN: Float64Array;
  /** The change of ψₙ from each node to its neighbours, over which its current is averaged. It is 0 in the core. */
  readonly spread: Float64Array;
  /** The part of each cell that lies on the plasma's side of the X-points. */
  readonly uncut: Float64Array;
  readonly #domain: Domain;
  readonly #states: Uint8Array;
  /** The nodes from which the flood has yet to go on. */
  readonly #pending: Int32Array;

  constructor(domain: Domain) {
    const most = domain.insideNodes.length;
    const all = domain.isInside.length;
    this.#domain = domain;
    this.nodes = new Int32Array(most);
    this.psiN = new Float64Array(all);
    this.spread = new Float64Array(all);
    this.uncut = new Float64Array(all);
    this.#pending = new Int32Array(2 * most + 1);
    this.#states = new Uint8Array(all);
  }

  find(psi: Float64Array, topology: Topology): void {
    this.#flood(psi, topology);
    this.#gather();
  }

  /** Marks the plasma's nodes, and writes the values of each at its index in the grid. */
  #flood(psi: Float64Array, topology: Topology): void {
    const { grid, isInside } = this.#domain;
    const { nz, nodeR, nodeZ } = grid;
    const { psiN: levels, spread: spreads, uncut: parts } = this;
    const pending = this.#pending;
    const states = this.#states;
    const { axis, span } = topology;
    const cuts = this.#cutsAt(topology);
    const perFlux = 1 / span;
    states.set(isInside);
    pending[0] =
      Math.round((axis.r - grid.rMin) / grid.dr) * nz + Math.round((axis.z - grid.zMin) / grid.dz);
    for (let waiting = 1; waiting > 0;) {
      const start = pending[--waiting];
      const state = states[start];
      if (state !== UNVISITED) continue;
      // The flood runs up a column and then down it, so that few nodes wait.
      for (let step = 1; step === 1 || (step === -1 && states[start] === FLOODED); step -= 2) {
        for (let node = step > 0 ? start : start - 1; states[node] === UNVISITED; node += step) {
          states[node] = OUTSIDE;
          const psiN = (axis.psi - psi[node]) * perFlux;
          const spread = psiN > SPREAD.from ? spreadAt(psi, node, nz, psiN, perFlux) : 0;
          if (psiN - spread >= 1) break;
          const uncut = uncutPart(cuts, nodeR[node], nodeZ[node]);
          if (uncut <= 0) break;
          states[node] = FLOODED;
          levels[node] = psiN;
          spreads[node] = spread;
          parts[node] = uncut;
          if (states[node - nz] === UNVISITED) pending[waiting++] = node - nz;
          if (states[node + nz] === UNVISITED) pending[waiting++] = node + nz;
        }
      }
    }
  }

  /** Lists the flooded nodes, and moves their values to the front of the arrays. */
  #gather(): void {
    const { nodes, psiN, spread, uncut } = this;
    const states = this.#states;
    let count = 0;
    for (let node = 0; node < states.length; node++) {
      if (states[node] !== FLOODED) continue;
      nodes[count] = node;
      psiN[count] = psiN[node];
      spread[count] = spread[node];
      uncut[count++] = uncut[node];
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

function spreadAt(
  psi: Float64Array,
  node: number,
  nz: number,
  psiN: number,
  perFlux: number,
): number {
  const acrossR = psi[node + nz] - psi[node - nz];
  const acrossZ = psi[node + 1] - psi[node - 1];
  const perCell = 0.5 * perFlux * Math.sqrt(acrossR * acrossR + acrossZ * acrossZ);
  const share = psiN < SPREAD.full ? (psiN - SPREAD.from) / (SPREAD.full - SPREAD.from) : 1;
  return share * perCell + MIN_SPREAD;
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
    const side = 0.5 + dr * cut.normalR + dz * cut.normalZ;
    if (side < part && dr * dr + dz * dz <= cut.reachSquared) part = side;
  }
  return part;
}
