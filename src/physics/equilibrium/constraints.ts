import type { Direction } from '../conductors/conductorField.ts';
import type { Stencil } from '../grid/sampler.ts';

/** A property of the equilibrium that a constraint sets. */
export type Measure =
  /** One coordinate of the magnetic axis [m]. */
  | { kind: 'axis'; direction: Direction }
  /** Any linear measure of ψ, such as the flux at a point, a field, or the difference between two points. */
  | { kind: 'flux'; stencil: Stencil }
  /** A linear measure of one circuit: `weights` · currents + `plasmaWeight` · its coupling to the plasma. */
  | { kind: 'circuit'; circuit: number; weights: Float64Array; plasmaWeight: number };

/** An actuator makes whatever effort brings a measure to target + compliance · effort. */
export interface Constraint {
  measure: Measure;
  /** The value that the measure is to have, in its own unit. */
  target: number;
  /** What a unit of effort adds to the currents, eddy currents included. */
  currents: Float64Array;
  /** What the actuator adds to the currents whatever its effort, because of efforts that were delayed. */
  pending?: Float64Array;
  /** The change of the measure per unit of effort. Without it the measure is exactly on target. */
  compliance?: number;
}

export const axisMeasure = (direction: Direction): Measure => ({ kind: 'axis', direction });

export const constrainsAxis = (constraints: readonly Constraint[], direction: Direction): boolean =>
  constraints.some(({ measure }) => measure.kind === 'axis' && measure.direction === direction);
