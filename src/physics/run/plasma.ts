import type { ConstrainedEquilibrium } from '../equilibrium/staticEquilibrium.ts';
import type { Pace } from '../transport/advance.ts';
import type { Geometry } from '../transport/geometry.ts';
import type { Profiles } from '../transport/profiles.ts';
import type { Balance } from '../transport/transportStep.ts';

/** Everything about the plasma at one moment. Its current and its toroidal field are taken as positive. */
export interface Plasma {
  equilibrium: ConstrainedEquilibrium;
  geometry: Geometry;
  profiles: Profiles;
  balance: Balance;
  pace?: Pace;
}

/** The poloidal flux [Wb] since the start of a discharge, counted along the plasma current. */
export interface FluxAccount {
  /** The flux that the plasma's resistance has taken, ∫ V_loop dt. */
  consumed: number;
  /** The flux that no coil supplied, and that was added to hold an imposed current. */
  imposed: number;
}
