import type { SampledProfiles } from '../faceProfiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';

/** An edge barrier, and the values on the node at its top. Temperatures are in eV, densities in m⁻³. */
export interface Pedestal {
  node: number;
  te: number;
  ti: number;
  /** A ceiling only takes heat away, as ELMs do. Otherwise the node is held whatever that takes. */
  isCeiling: boolean;
  /** The densities of the node and the boundary, and the time in which they get there [s]. */
  density?: { top: number; edge?: number; time: number };
  /** The diffusivities outside the node [m²/s]. */
  barrier: Record<'heat' | 'particles', number>;
}

/** How a plasma is confined at one moment. It is in H-mode if it has a pedestal. */
export interface Regime {
  pedestal?: Pedestal;
  /** The transport of the core is scaled so that the plasma would settle at this thermal energy [J]. */
  steadyEnergy?: number;
}

/** What decides the regime. */
export interface Situation {
  geometry: TransportGeometry;
  profiles: SampledProfiles;
  /** The time since the start [s]. */
  time: number;
  /** All heating, and all that radiation and neutrals take from inside the plasma [W]. */
  heating: number;
  cooling: number;
  wasHMode: boolean;
  isMeanDensityImposed: boolean;
}

export type Confinement = (situation: Situation) => Regime;
