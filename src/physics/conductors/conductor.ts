import type { Ring } from '../kernels/ringFlux.ts';

/** A ring that stands for a piece of conductor. Its size [m] sets its self-inductance. */
export interface Filament extends Ring {
  dr: number;
  dz: number;
}

/** Filaments that carry one current: a coil circuit, or a passive loop. */
export interface Conductor {
  name: string;
  /** The conductor's resistance [Ω]. */
  resistance: number;
  /** A stated self-inductance [H], which replaces that of the filaments if it is larger. */
  inductance?: number;
  filaments: Filament[];
}
