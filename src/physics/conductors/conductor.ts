import type { Ring } from '../kernels/ringFlux.ts';

/** A ring that stands for a piece of conductor. Its size [m] sets its self-inductance. */
export interface Filament extends Ring {
  dr: number;
  dz: number;
}

/** Filaments that carry one current: a coil circuit, or a passive loop. */
export interface Conductor {
  name: string;
  /** [Ω] */
  resistance: number;
  /** Replaces the filaments' own self-inductance, if it is larger [H]. */
  inductance?: number;
  filaments: Filament[];
}
