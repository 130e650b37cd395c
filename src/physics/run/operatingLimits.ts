/** The empirical limits of density, pressure and current. docs/physics.md gives their sources. */
import { MU0 } from '../constants.ts';
import { clamp } from '../numerics/vectors.ts';
import type { Snapshot } from './outputs.ts';

type Scalars = Snapshot['scalars'];

/** A figure of the plasma, with the value at which it is usually limited and the one at which it disrupts. */
export interface Margin {
  kind: 'density' | 'beta' | 'q95' | 'qStar';
  value: number;
  limit: number;
  disruption: number;
}

/** No discharge is known to hold twice the Greenwald density; DIII-D has held 1.8 times. */
const DISRUPTIVE_GREENWALD_FRACTION = 2;
/** A wall and rotation carry a plasma to about this many times the no-wall limit. */
const WALL_GAIN = 1.5;
/** Troyon's limit as experiments find it, in % m T/MA. No plasma disrupts below it, however low its li. */
const TROYON_LIMIT = 3.5;
/** The rule 4 li comes from plasmas with an li of up to about this. */
const MAX_LI = 1.5;
/** A tokamak is spherical below the first aspect ratio, and conventional above the second. */
const ASPECT_RATIO = { spherical: 2, conventional: 2.5 };

/**
 * The Greenwald density limit [m⁻³] (Greenwald et al., Nucl. Fusion 28, 1988).
 *
 *   n_G = 10¹⁴ |I_p| / (π a²)
 */
export const greenwaldDensity = (plasmaCurrent: number, minorRadius: number): number =>
  (1e14 * Math.abs(plasmaCurrent)) / (Math.PI * minorRadius ** 2);

/**
 * The β_N above which a plasma without a wall is unstable. It is 4 li in a conventional tokamak, and
 * Menard's 3.12 + 3.5 (a/R)^1.7 in a spherical one, where 4 li is far too low.
 */
export function noWallLimit({ li, r_geo, minor_radius }: Scalars): number {
  const { spherical, conventional } = ASPECT_RATIO;
  const aspectRatio = r_geo / minor_radius;
  const share = clamp((conventional - aspectRatio) / (conventional - spherical), 0, 1);
  return share * (3.12 + 3.5 / aspectRatio ** 1.7) + (1 - share) * 4 * Math.min(li, MAX_LI);
}

/** @param referenceRadius The major radius [m] at which `b_tor` is given. */
export function marginsOf(scalars: Scalars, referenceRadius: number): Margin[] {
  const { ip, b_tor, r_geo, minor_radius, kappa } = scalars;
  const noWall = noWallLimit(scalars);
  const margins: Margin[] = [
    {
      kind: 'density',
      value: scalars.f_greenwald,
      limit: 1,
      disruption: DISRUPTIVE_GREENWALD_FRACTION,
    },
    {
      kind: 'beta',
      value: scalars.beta_n,
      limit: noWall,
      disruption: Math.max(WALL_GAIN * noWall, TROYON_LIMIT),
    },
    // A round, limited plasma with q = 2 on its boundary has a q95 of about 1.8.
    { kind: 'q95', value: scalars.q95, limit: 2, disruption: 1.7 },
  ];
  if (r_geo / minor_radius > ASPECT_RATIO.spherical) return margins;
  // A spherical tokamak's q95 stays high at any current, so q* = π a² B (1 + κ²)/(μ₀ R I) is tested too.
  const field = (b_tor * referenceRadius) / r_geo;
  const qStar = Math.abs(
    (Math.PI * minor_radius ** 2 * field * (1 + kappa ** 2)) / (MU0 * r_geo * ip),
  );
  return [...margins, { kind: 'qStar', value: qStar, limit: 2, disruption: 1 }];
}

/** Whether a figure is past one of its thresholds. Those of q are lower bounds. */
export const isPast = (margin: Margin, threshold: 'limit' | 'disruption'): boolean =>
  (margin.value - margin[threshold]) * (margin.disruption - margin.limit) > 0;
