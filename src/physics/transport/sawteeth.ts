import { clamp } from '../numerics/vectors.ts';
import type { Geometry } from './geometry.ts';
import type { OhmsLaw } from './neoclassical.ts';

/** How far below 1 the safety factor falls before the effect is complete. */
const ONSET = 0.1;

/**
 * Sawteeth, averaged over their period: where q < 1 the resistivity is no lower than just outside.
 * That stops the current from peaking further, and so keeps q on the axis near 1.
 */
export function withSawteeth({ q }: Geometry, law: OhmsLaw): OhmsLaw {
  const resistivity = law.resistivity.slice();
  // The outer third is left alone, because sawteeth do not describe a plasma whose edge is near q =
  // 1.
  for (let k = Math.floor((2 * q.length) / 3); k >= 0; k--) {
    const strength = clamp((1 - q[k]) / ONSET, 0, 1);
    resistivity[k] += strength * Math.max(resistivity[k + 1] - resistivity[k], 0);
  }
  return { ...law, resistivity };
}
