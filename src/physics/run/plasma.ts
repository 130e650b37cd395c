import type { ConstrainedEquilibrium } from '../equilibrium/staticEquilibrium.ts';
import type { Geometry } from '../transport/geometry.ts';
import type { Profiles } from '../transport/profiles.ts';
import type { Balance } from '../transport/transportStep.ts';

/** Everything about the plasma at one moment. Its current and its toroidal field are taken as positive. */
export interface Plasma {
  equilibrium: ConstrainedEquilibrium;
  geometry: Geometry;
  profiles: Profiles;
  balance: Balance;
}
