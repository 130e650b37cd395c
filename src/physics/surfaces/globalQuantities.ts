import { MU0, TWO_PI } from '../constants.ts';
import { integralToEdge, valueAtFlux } from '../equilibrium/currentProfile.ts';
import type { Equilibrium } from '../equilibrium/solver.ts';
import { normalisedFlux } from '../equilibrium/topology.ts';
import type { Grid } from '../grid/grid.ts';

/** The centroid of the plasma current, Σ J (R, Z) / Σ J [m]. */
export function currentCentre(
  { nodeR, nodeZ }: Grid,
  { current, ip }: Equilibrium,
): { r: number; z: number } {
  const { nodes, weights } = current;
  let momentR = 0;
  let momentZ = 0;
  for (let k = 0; k < nodes.length; k++) {
    momentR += weights[k] * nodeR[nodes[k]];
    momentZ += weights[k] * nodeZ[nodes[k]];
  }
  return { r: momentR / ip, z: momentZ / ip };
}

/** The pressure p(ψₙ) [Pa], counted from its value on the boundary. */
export function pressureOf({ profile, current, topology }: Equilibrium): (psiN: number) => number {
  const integral = integralToEdge(profile.pprime);
  return (psiN) => current.pprimeScale * topology.span * valueAtFlux(integral, psiN);
}

export interface StoredEnergy {
  /** The thermal energy, (3/2) ∫ p dV [J]. */
  thermalEnergy: number;
  /** The poloidal beta, 4 ∫ p dV / (μ₀ R Ip²). */
  betaP: number;
  /** The internal inductance, li(3) = 2 ∫ Bp² dV / (μ₀² Ip² R). */
  li: number;
}

/** The energies of an equilibrium. `majorRadius` is R [m], the geometric centre of the boundary. */
export function storedEnergy(grid: Grid, state: Equilibrium, majorRadius: number): StoredEnergy {
  const { psi, topology, ip } = state;
  const { nodes, weights } = state.current;
  const integral = integralToEdge(state.profile.pprime);
  let pressureMoment = 0;
  // By parts, ∫ Bp² dV = 2π μ₀ ∫ J (ψ − ψ_boundary) dA, which needs no gradient.
  let linkage = 0;
  for (let k = 0; k < nodes.length; k++) {
    const psiN = Math.min(normalisedFlux(topology, psi[nodes[k]]), 1);
    pressureMoment += grid.nodeR[nodes[k]] * valueAtFlux(integral, psiN);
    linkage += weights[k] * topology.span * (1 - psiN);
  }
  const pressureVolume =
    TWO_PI * state.current.pprimeScale * topology.span * pressureMoment * grid.dr * grid.dz;
  const scale = MU0 * majorRadius * ip ** 2;
  return {
    thermalEnergy: 1.5 * pressureVolume,
    betaP: (4 * pressureVolume) / scale,
    li: (2 * TWO_PI * linkage) / scale,
  };
}
